// The tools that put down a thing, a light, the start or the player.

import { type Draft, START } from "../draft";
import { type Change, isTable, type Table } from "../text/outline";
import type { Sheet } from "../text/sheet";
import type { Point } from "./geometry";
import type { Snapper, Tool } from "./tool";

/** The height of the floor in the storey in hand, unless that is the ground, where none need be written. */
function floorAt(draft: Draft, [x, y]: Point): number | undefined {
  draft.bench.isPlayable();
  const place = draft.bench.engine.ask("place", { x, y, z: draft.base ?? -1e6 });
  if (!place || place.isWall || place.base !== draft.base)
    throw new Error("There is no floor there. Put it in a room.");
  return draft.base === null ? undefined : place.floor;
}

/** The changes that have the player start at a point, wherever the text had the start. */
export function movingStart(draft: Draft, sheet: Sheet, [x, y]: Point, z: number | undefined): Change[] {
  const old = sheet.outline.get(START);
  const heading = isTable(old) ? old.heading : draft.bench.survey?.start.heading;
  const keys = Object.entries({ x, y, z });
  const isWhole = sheet.outline.node(START)?.type === "TOMLInlineTable" || !old;
  const own = isWhole
    ? sheet.outline.set(START, { x, y, z, heading })
    : keys.flatMap(([key, value]) => sheet.outline.set([...START, key], value));
  return [...sheet.clearStarts(), ...own];
}

abstract class Placing implements Tool {
  constructor(
    protected readonly draft: Draft,
    private readonly snapper: Snapper,
  ) {}

  abstract hint(): string;
  abstract tap(point: Point): void;

  aim(point: Point) {
    return { point: this.snapper.toSpot(point) };
  }
}

export class PlacingThings extends Placing {
  /** A `kind`, or the `sprite` of something that is only scenery. */
  keys: Table = { kind: "enemy" };

  hint = () => "Choose a thing, and put it in a room.";

  tap(point: Point): void {
    const [x, y] = this.aim(point).point;
    const [name] = this.keys.kind === "key" ? this.draft.keylessLocks() : [];
    this.draft.add("things", { ...this.keys, name, x, y, z: floorAt(this.draft, [x, y]) });
  }
}

export class PlacingLights extends Placing {
  hint = () => "Put a light in a room. It shows best where the room's own light is low.";

  tap(point: Point): void {
    const [x, y] = this.aim(point).point;
    const floor = floorAt(this.draft, [x, y]);
    this.draft.add("lights", { x, y, z: floor === undefined ? undefined : floor + 0.7, color: "#ffc080" });
  }
}

export class PlacingStart extends Placing {
  hint = () => "Choose where the level starts. The white arrow is the start, and the green one is you.";

  tap(point: Point): void {
    const { draft } = this;
    const spot = this.aim(point).point;
    const z = floorAt(draft, spot);
    draft.edit((sheet) => movingStart(draft, sheet, spot, z));
    draft.select(START);
    if (!draft.bench.isPlayable()) return;
    draft.bench.engine.ask("visit", { level: draft.bench.level, x: spot[0], y: spot[1], base: z ?? 0 });
  }
}

export class Moving implements Tool {
  constructor(private readonly draft: Draft) {}

  hint = () => "Choose where to stand. The level stays as it is.";

  tap([x, y]: Point): void {
    const { bench, base } = this.draft;
    bench.catchUp();
    bench.engine.ask("visit", {
      level: bench.level,
      x: Math.round(x * 4) / 4,
      y: Math.round(y * 4) / 4,
      base: base ?? 0,
    });
    bench.stage.refresh();
  }
}
