// The tool that paints the grid with a symbol of the legend.

import { type Draft, START } from "../draft";
import { notify } from "../notice";
import type { Table } from "../text/outline";
import type { Cell } from "../text/sheet";
import { between, type Point } from "./geometry";
import type { Tool } from "./tool";
import type { Drag } from "./viewport";

export class Painting implements Tool {
  symbol = "";
  /** Whether the stroke under way has changed anything yet. */
  private hasChanged = false;

  constructor(private readonly draft: Draft) {}

  hint(): string {
    return this.draft.sheet?.symbols.size
      ? "Choose a symbol, and paint cells with it."
      : "Painting needs a grid and a legend.";
  }

  aim([x, y]: Point) {
    return { point: [Math.floor(x), Math.floor(y)] as Point, isCell: true };
  }

  tap(point: Point): void {
    this.hasChanged = false;
    this.paint(point);
  }

  drag(from: Point): Drag | undefined {
    if (!this.draft.sheet?.symbols.has(this.symbol)) return undefined;
    this.tap(from);
    let last: Point | undefined = from;
    // A quick stroke skips no cell.
    const move = (point: Point, isOnPlan: boolean) => {
      const steps = last
        ? Math.ceil(Math.max(Math.abs(point[0] - last[0]), Math.abs(point[1] - last[1])))
        : 1;
      for (let step = 1; isOnPlan && step <= steps; step++)
        this.paint(between(last ?? point, point, step / steps));
      last = isOnPlan ? point : undefined;
    };
    return { move };
  }

  private paint(point: Point): void {
    const { draft, symbol } = this;
    const [[x, y], keys] = [this.aim(point).point, draft.sheet?.symbols.get(symbol)];
    const [cell, [columns = 0, rows = 0] = []] = [{ x, y, base: draft.base }, draft.bench.survey?.size];
    if (!keys || x < 0 || y < 0 || x >= columns || y >= rows) return;
    if (draft.sheet?.symbolAt(cell) === undefined) {
      notify("This storey has no grid there. Draw a room or a pillar on it instead.");
      return;
    }
    const isChanged = draft.edit((sheet) => {
      const others =
        keys.start === undefined ? [] : [...sheet.clearStarts(cell), ...sheet.outline.remove(START)];
      return [...sheet.paint(cell, symbol), ...others];
    }, this.hasChanged);
    this.hasChanged ||= isChanged;
    this.tellWhatCovers(cell, { wall: draft.sheet?.outline.get(["defaults", "wall"]), ...keys });
  }

  private tellWhatCovers({ x, y, base }: Cell, keys: Table): void {
    const { draft } = this;
    const own = keys.wall ? ["wall"] : ["wall", ...Object.keys(keys)];
    const hides = (over: Table) =>
      over.void || own.some((key) => over[key] !== undefined && over[key] !== (keys[key] ?? 0));
    const shape = draft.shapesAt([x + 0.5, y + 0.5], base).find((part) => !part.isLine && hides(part.keys));
    const above =
      draft.bench.engine.ask("place", { x: x + 0.5, y: y + 0.5, z: (base ?? 0) + 0.5 })?.base ?? null;
    if (shape)
      notify("A shape lies over that cell, and hides what is painted.", [
        "Select it",
        () => draft.select(shape.path),
      ]);
    else if (above !== null && above !== base)
      notify(`The storey at ${above} lies over that cell, and hides what is painted.`);
    else if (base === null && hides(draft.sheet?.outline.table(["layers"]) ?? {})) {
      notify("The text's [layers] lie over that cell, and may hide what is painted.");
    }
  }
}
