// The tools that draw a room, a pillar or a door.

import type { Draft } from "../draft";
import { notify } from "../notice";
import type { Table } from "../text/outline";
import { distance, isFlat, type Point, rectangle } from "./geometry";
import type { Snapper, Tool } from "./tool";
import type { Drag } from "./viewport";

const KEYS: Record<"room" | "pillar" | "door", Table> = {
  room: { wall: 0, floor: "cobble" },
  pillar: { wall: "brick" },
  door: { door: "door" },
};

export class Drawing implements Tool {
  private corners: Point[] = [];
  private isDragged = false;

  constructor(
    private readonly sort: keyof typeof KEYS,
    private readonly draft: Draft,
    private readonly snapper: Snapper,
  ) {}

  hint(): string {
    if (this.sort === "door") return "Drag across a passage, from wall to wall.";
    if (this.corners.length > 2 && !this.isDragged) return "Go on, or end on the first corner.";
    if (this.sort === "room" && this.draft.base !== null) {
      return "Drag a box, or mark corners. On a storey that is a floor alone, so build its walls with Pillar.";
    }
    const use = this.sort === "room" ? " Rooms that touch are joined." : "";
    return `Drag a box, or mark one corner after another.${use}`;
  }

  aim(point: Point) {
    return { point: this.snapper.toCorner(point) };
  }

  sketch() {
    return { corners: this.corners, isClosed: this.isDragged };
  }

  tap(point: Point): void {
    const [corner, ends] = [this.aim(point).point, [this.corners[0], this.corners.at(-1)]];
    const isAt = (end?: Point) =>
      end && (distance(end, corner) === 0 || distance(end, point) < this.snapper.reach() / 2);
    if (!ends.some(isAt)) this.corners.push(corner);
    if (this.sort === "door" ? this.corners.length === 2 : ends.some(isAt) && this.corners.length > 2)
      this.finish();
  }

  drag(from: Point): Drag | undefined {
    if (this.corners.length) return undefined;
    const first = this.aim(from).point;
    this.isDragged = true;
    const move = (point: Point) => {
      const last = this.aim(point).point;
      this.corners = this.sort === "door" ? [first, last] : rectangle(first, last);
    };
    return { move, end: () => this.finish(), cancel: () => this.cancel() };
  }

  cancel(): void {
    [this.corners, this.isDragged] = [[], false];
  }

  finish(): void {
    const { draft, corners: points, sort } = this;
    const [first, last] = points;
    this.cancel();
    if (!first || !last) return;
    if (sort === "door" ? distance(first, last) === 0 : isFlat(points)) {
      throw new Error(`That is too thin for a ${sort}. Zoom in to draw something small.`);
    }
    draft.add("shapes", { points, ...KEYS[sort], base: draft.base ?? undefined });
    const size = draft.bench.survey?.size ?? [];
    if (points.some((point) => point.some((at, axis) => at === 0 || at === size[axis]))) {
      notify(`That reaches the edge of the level, which is ${size.join(" by ")} cells.`);
    }
  }
}
