// The tool that selects a part, and drags it or its corners.

import type { Draft, Part } from "../draft";
import { areSame, type Change, isTable, type Outline, type Path } from "../text/outline";
import { between, bounds, contains, distance, distanceToEdge, edges, isFlat, type Point } from "./geometry";
import { movingStart } from "./placing";
import type { Snapper, Tool } from "./tool";
import type { Drag } from "./viewport";

/** A place to drag a shape by. The middle of an edge makes a new corner, before the one of that number. */
export interface Handle {
  point: Point;
  number: number;
  isCorner: boolean;
}

/** An edge has none in its middle if that would be within `reach` of a corner, or nearly. */
export function handles({ sort, keys, points, isLine }: Part, reach: number): Handle[] {
  if (sort !== "shapes") return [];
  const corners = points.map((point, number) => ({ point, number, isCorner: true }));
  if (keys.circle) return corners.slice(0, 1);
  const middles = edges(points, isLine).flatMap((edge, number) =>
    keys.door || Array.isArray(keys.outline) || distance(...edge) < 3.5 * reach
      ? []
      : { point: between(...edge), number: number + 1, isCorner: false },
  );
  return [...corners, ...middles];
}

function nearest<Item>(items: Item[], measure: (item: Item) => number, reach: number): Item[] {
  return items.filter((it) => measure(it) <= reach).sort((one, other) => measure(one) - measure(other));
}

function placing(outline: Outline, path: Path, [x, y]: Point): Change[] {
  return [...outline.set([...path, "x"], x), ...outline.set([...path, "y"], y)];
}

export class Selecting implements Tool {
  constructor(
    private readonly draft: Draft,
    private readonly snapper: Snapper,
  ) {}

  hint(): string {
    if (this.draft.part()?.sort === "shapes") return "Drag it, a corner, or the middle of an edge.";
    return "Pick a room, a pillar, a thing or a light, here or in the view.";
  }

  private spotsAt(point: Point): Part[] {
    const spots = this.draft.parts.filter(({ sort, base }) => sort !== "shapes" && base === this.draft.base);
    return nearest(
      spots.reverse(),
      ({ points }) => distance(points[0] ?? point, point),
      this.snapper.reach(),
    );
  }

  /** Tapping again takes what lies beneath. */
  tap(point: Point): void {
    const { draft } = this;
    draft.read();
    const parts = [...this.spotsAt(point), ...draft.shapesAt(point, draft.base, this.snapper.reach())];
    const ground = draft.groundAt(point, draft.base);
    const paths = [...parts.map(({ path }) => path), ...(ground ? [ground] : [])];
    const isAgain = this.tapped && distance(this.tapped, point) <= this.snapper.reach();
    const next = isAgain ? paths.findIndex((path) => areSame(path, draft.selected)) + 1 : 0;
    this.tapped = point;
    draft.select(paths[next % paths.length]);
  }

  private tapped?: Point;

  drag(from: Point): Drag | undefined {
    const [{ draft }, reach] = [this, this.snapper.reach()];
    draft.read();
    const [own, spots] = [draft.part(), this.spotsAt(from)];
    const handlesOf = (part: Part) => handles(part, reach).map((handle) => ({ part, handle }));
    const grab = (parts: Part[], isAny: boolean) => {
      const all = parts.filter(({ base }) => base === draft.base).flatMap(handlesOf);
      return nearest(
        all,
        ({ handle }) => (isAny || handle.isCorner ? distance(handle.point, from) : Infinity),
        reach,
      )[0];
    };
    const spot = spots.find((part) => part === own) ?? spots[0];
    const held = grab(own ? [own] : [], true) ?? (spot ? undefined : grab(draft.parts.toReversed(), false));
    const isOnOwn = own?.isLine
      ? edges(own.points, true).some((edge) => distanceToEdge(from, edge) <= reach)
      : own?.base === draft.base && contains(own.points, from);
    const part = held?.part ?? spot ?? (isOnOwn ? own : undefined);
    if (!part) return undefined;
    draft.select(part.path);
    this.hasChanged = false;
    if (held) return part.keys.circle ? this.resizing(part) : this.reshaping(part, held.handle);
    return part.sort === "shapes" ? this.shifting(part, from) : this.carrying(part);
  }

  /** Whether the drag under way has changed anything yet. All that it does is one step of the history. */
  private hasChanged = false;

  private edit(changesOf: Parameters<Draft["edit"]>[0]): void {
    this.hasChanged = this.draft.edit(changesOf, this.hasChanged) || this.hasChanged;
  }

  /** It does not go into a wall. */
  private carrying({ sort, path, keys }: Part): Drag {
    const { draft } = this;
    const move = (point: Point) => {
      const [x, y] = this.snapper.toSpot(point);
      const place = draft.bench.engine.ask("place", { x, y, z: draft.base ?? -1e6 });
      if (!place || place.isWall) return;
      const z = draft.base === null || typeof keys.z !== "number" ? undefined : place.floor;
      this.edit((sheet) =>
        sort === "start" ? movingStart(draft, sheet, [x, y], z) : placing(sheet.outline, path, [x, y]),
      );
    };
    return { move };
  }

  private shifting({ path, points, keys }: Part, from: Point): Drag {
    const [least, most] = bounds(points);
    const size: Point = this.draft.bench.survey?.size ?? [0, 0];
    // A room takes along what is in it.
    const isCarried = ({ sort, base, points: [at], path }: Part) =>
      sort !== "shapes" &&
      base === this.draft.base &&
      at &&
      contains(points, at) &&
      this.draft.sheet?.outline.get(path);
    const carried = keys.wall || points.length < 3 ? [] : this.draft.parts.filter(isCarried);
    const move = (point: Point) => {
      const step = this.snapper.step();
      const along = (axis: 0 | 1) =>
        Math.max(
          -least[axis],
          Math.min(size[axis] - most[axis], Math.round((point[axis] - from[axis]) / step) * step),
        );
      const moved = ([x, y]: Point): Point => [x + along(0), y + along(1)];
      this.edit(({ outline }) => [
        ...carried.flatMap((part) => placing(outline, part.path, moved(part.points[0] ?? from))),
        ...(isTable(keys.circle)
          ? placing(outline, [...path, "circle"], moved([Number(keys.circle.x), Number(keys.circle.y)]))
          : points.flatMap((corner, number) => outline.set([...path, "points", number], moved(corner)))),
      ]);
    };
    return { move };
  }

  private resizing({ path, keys }: Part): Drag {
    const centre: Point = isTable(keys.circle) ? [Number(keys.circle.x), Number(keys.circle.y)] : [0, 0];
    const move = (point: Point) => {
      const step = this.snapper.step() / 2;
      const radius = Math.max(1, Math.round(distance(centre, point) / step)) * step;
      this.edit(({ outline }) => outline.set([...path, "circle", "radius"], radius));
    };
    return { move };
  }

  /** Shapes that share a corner keep sharing it. One that is dragged onto its neighbour goes. */
  private reshaping({ path, base }: Part, { point: start, number, isCorner }: Handle): Drag {
    const { draft } = this;
    const sharing = ({ sort, keys, points, path, base: own }: Part) =>
      points.flatMap((it, place) =>
        sort === "shapes" && !keys.circle && own === base && !distance(it, start)
          ? [[...path, "points", place]]
          : [],
      );
    const corners = isCorner ? draft.parts.flatMap(sharing) : [[...path, "points", number]];
    if (!isCorner) this.edit(({ outline }) => outline.insert([...path, "points"], start, number));
    let last = start;
    const move = (point: Point) => {
      last = this.snapper.toCorner(point, last);
      this.edit(({ outline }) => corners.flatMap((corner) => outline.set(corner, last)));
    };
    const end = () => {
      draft.read();
      const { points = [], isLine, keys } = draft.part() ?? {};
      const rest = points.toSpliced(number, 1);
      const isDoubled = [points.at(number - 1), points[(number + 1) % points.length]].some(
        (it) => it && !distance(it, last),
      );
      const canGo = (isLine ? rest.length > 1 : !isFlat(rest)) && !Array.isArray(keys?.outline);
      if (isDoubled && canGo) this.edit(({ outline }) => outline.remove([...path, "points", number]));
    };
    return { move, end };
  }
}
