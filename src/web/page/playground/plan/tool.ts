// What all the plan's tools have in common.

import type { Draft } from "../draft";
import { distance, type Point } from "./geometry";
import type { Drag, Viewport } from "./viewport";

export interface Tool {
  /** What to do next with it. */
  hint(): string;
  tap(point: Point): void;
  drag?(from: Point): Drag | undefined;
  /** The corners of what is half drawn, and whether the last leads back to the first. */
  sketch?(): { corners: Point[]; isClosed: boolean };
  finish?(): void;
  cancel?(): void;
  /** Where a tap at a point would land, or the corner of the cell that it would paint. */
  aim?(point: Point): { point: Point; isCell?: boolean };
}

export class Snapper {
  constructor(
    private readonly draft: Draft,
    private readonly viewport: () => Viewport,
  ) {}

  /** In units. It is finer the closer the plan is looked at. */
  step(): number {
    const least = (this.viewport().isFinger ? 16 : 11) / this.viewport().scale;
    return Math.min(1, Math.max(0.125, 2 ** Math.ceil(Math.log2(least))));
  }

  reach(): number {
    return this.viewport().reach();
  }

  /** The nearest point of the lattice that is on the map. */
  toLattice([x, y]: Point, step = this.step()): Point {
    const [columns = 0, rows = 0] = this.draft.bench.survey?.size ?? [];
    const snap = (at: number, most: number) => Math.max(0, Math.min(most, Math.round(at / step) * step));
    return [snap(x, columns), snap(y, rows)];
  }

  /** For a thing, which should be able to stand in the middle of a cell. */
  toSpot(point: Point): Point {
    return this.toLattice(point, Math.min(0.5, this.step()));
  }

  /** A shape's corner if one is near, so that rooms join with no gap, or else the lattice. */
  toCorner(point: Point, ignored?: Point): Point {
    const { parts, base } = this.draft;
    const corners = parts.flatMap((part) =>
      part.sort === "shapes" && part.base === base ? part.points : [],
    );
    const near = corners.filter((it) => distance(it, point) < Math.min(this.reach(), 0.7 * this.step()));
    return near.find((it) => !ignored || distance(it, ignored) > 0) ?? this.toLattice(point);
  }
}
