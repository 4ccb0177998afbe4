// The level that is being drawn: the parts that its text has, the one that is selected, and the storey in hand.

import type { Bench } from "./bench";
import { sheetOf } from "./convert";
import { attempt, notify } from "./notice";
import { circle, contains, distanceToEdge, edges, type Point } from "./plan/geometry";
import { areSame, type Change, isTable, type Path, type Table } from "./text/outline";
import type { Sheet } from "./text/sheet";

export const START: Path = ["map", "start"];
/** More than the plan can show apart. */
const MOST_SIDES = 256;

/** A shape, or else a thing, a light or the start, whose one point is its place. */
export interface Part {
  sort: "shapes" | "things" | "lights" | "start";
  path: Path;
  keys: Table;
  points: Point[];
  isLine: boolean;
  /** That of its storey. The ground has none. */
  base: number | null;
}

export class Draft {
  /** That of the level's text, or of the last that could be played if that is no TOML. Only a native map has one. */
  sheet?: Sheet;
  parts: Part[] = [];
  /** A part's, a legend symbol's or that of the defaults. */
  selected?: Path;
  base: number | null = null;
  /** Each is told of any change to those. */
  readonly followers: (() => void)[] = [];
  /** The project and the level, and the text that the parts are of. */
  private level?: [object, string];
  private text?: string;
  private isSelectionNew = false;
  /** Whether the history's last step is an edit of a level that could be played, which `mend` has yet to look at. */
  isUnproven = false;

  constructor(readonly bench: Bench) {
    bench.followers.push(() => this.refresh());
  }

  /** Reading a long text takes a while, so after an edit the view is drawn first. */
  private refresh(): void {
    const { bench } = this;
    const [path, isOld] = [bench.levelPath(), bench.hasGame() && this.sheet !== undefined];
    const catchUp = () => {
      this.text = undefined;
      this.read();
      this.showSelected();
      this.tell();
    };
    if (this.level?.[0] !== bench.entry || this.level[1] !== path) {
      [this.level, this.selected, this.base] = [[bench.entry, path], undefined, null];
      catchUp();
    } else if (isOld) requestAnimationFrame(() => setTimeout(() => attempt(catchUp)));
    else catchUp();
  }

  /** Has the parts agree with the text. */
  read(): void {
    const { bench } = this;
    const text = bench.textOf(bench.levelPath());
    if (text === this.text) return;
    const lastGood = () => (bench.entry.lastGood?.texts.get(bench.levelPath()) ?? "").replace(/\r\n?/g, "\n");
    [this.text, this.sheet] = [text, bench.hasGame() ? (sheetOf(text) ?? sheetOf(lastGood())) : undefined];
    this.parts = [...this.shapes(), ...this.spots("lights"), ...this.spots("things"), ...this.start()];
    if (
      this.selected &&
      !this.part() &&
      !this.sheet?.outline.get(this.selected) &&
      this.selected[0] !== "defaults"
    ) {
      this.selected = undefined;
    }
  }

  private tables(list: string): [Path, Table][] {
    return (this.sheet?.outline.list([list]) ?? []).flatMap((keys, place) =>
      isTable(keys) ? [[[list, place], keys]] : [],
    );
  }

  private shapes(): Part[] {
    const isPoint = (it: unknown): it is Point =>
      Array.isArray(it) && it.length === 2 && it.every(Number.isFinite);
    return this.tables("shapes").flatMap(([path, keys]) => {
      const { x, y, radius, sides = 24 } = isTable(keys.circle) ? keys.circle : ({} as Table);
      const round = () => circle([Number(x), Number(y)], Number(radius), Math.min(Number(sides), MOST_SIDES));
      const points = Array.isArray(keys.points) ? keys.points : round();
      if (points.length < 2 || !points.every(isPoint)) return [];
      const isLine =
        points.length === 2 ||
        ["pane", "door", "front", "back", "blocks", "muffles"].some((key) => keys[key]);
      return {
        sort: "shapes",
        path,
        keys,
        points,
        isLine,
        base: typeof keys.base === "number" ? keys.base : null,
      };
    });
  }

  private spots(sort: "things" | "lights"): Part[] {
    return this.tables(sort).flatMap(([path, keys]) => this.spot(sort, path, keys));
  }

  private start(): Part[] {
    const own = this.sheet?.outline.get(START);
    if (isTable(own)) return this.spot("start", START, own);
    return this.sheet && this.bench.survey ? this.spot("start", START, { ...this.bench.survey.start }) : [];
  }

  private spot(sort: Part["sort"], path: Path, keys: Table): Part[] {
    const { x, y, z } = keys;
    if (typeof x !== "number" || typeof y !== "number") return [];
    const place = typeof z === "number" ? this.bench.engine.ask("place", { x, y, z: z + 0.01 }) : null;
    return [{ sort, path, keys, points: [[x, y]], isLine: false, base: place?.base ?? null }];
  }

  tell(): void {
    for (const follower of this.followers) follower();
  }

  /** The one that is selected. */
  part(): Part | undefined {
    return this.parts.find(({ path }) => areSame(path, this.selected));
  }

  select(path: Path | undefined): void {
    [this.selected, this.isSelectionNew] = [path, true];
    if (this.text !== this.bench.textOf(this.bench.levelPath())) return;
    this.showSelected();
    this.tell();
  }

  /** Turns to the storey and the text of what has just been selected. */
  private showSelected(): void {
    const { bench, selected, sheet } = this;
    if (!this.isSelectionNew || !selected) return;
    [this.isSelectionNew, this.base] = [false, (this.part() ?? this).base];
    const [from] = sheet?.outline.node(selected)?.range ?? [];
    if (from === undefined || sheet?.outline.text !== this.text) return;
    bench.showFile(bench.levelPath());
    bench.editor.reveal(from);
  }

  /** Adds a part at the end of a list, and selects it. */
  add(list: string, keys: Table): void {
    this.edit(({ outline }) => outline.insert([list], keys));
    // The outline is still that of the text before.
    this.select([list, this.sheet?.outline.list([list]).length ?? 0]);
  }

  /** Changes the level's text. If it `joins`, that is part of the history's last step. It says whether anything changed. */
  edit(changesOf: (sheet: Sheet) => Change[], joins = false): boolean {
    this.bench.catchUp();
    this.read();
    if (!this.sheet || this.sheet.outline.text !== this.text)
      throw new Error("Mend the error in the text first.");
    const changes = changesOf(this.sheet);
    if (!joins && changes.length) {
      this.isUnproven = this.bench.isPlayable();
      notify("");
    }
    this.bench.change(this.bench.levelPath(), changes, joins);
    return changes.length > 0;
  }

  /** The locks that no key in the level opens. */
  keylessLocks(): string[] {
    const names = this.parts.map(({ keys }) => keys.name);
    return this.parts.flatMap(({ keys: { lock } }) =>
      typeof lock === "string" && !names.includes(lock) ? lock : [],
    );
  }

  /** The shapes of a storey that hold a point, or that are lines and pass within some units of it. The top one is first. */
  shapesAt(point: Point, base: number | null, reach = 0): Part[] {
    const isNear = ({ points }: Part) =>
      edges(points, true).some((edge) => distanceToEdge(point, edge) <= reach);
    const own = this.parts.filter((part) => part.sort === "shapes" && part.base === base).reverse();
    return [
      ...own.filter((it) => it.isLine && isNear(it)),
      ...own.filter((it) => !it.isLine && contains(it.points, point)),
    ];
  }

  /** What gives a cell its keys: its symbol's entry in the legend, or else the defaults. */
  groundAt([x, y]: Point, base: number | null): Path | undefined {
    const [columns = 0, rows = 0] = this.bench.survey?.size ?? [];
    const symbol = this.sheet?.symbolAt({ x: Math.floor(x), y: Math.floor(y), base });
    if (symbol && this.sheet?.symbols.has(symbol)) return ["legend", symbol];
    const isOnGrid = x >= 0 && y >= 0 && x < columns && y < rows;
    return isOnGrid && base === null && this.sheet && symbol !== " " ? ["defaults"] : undefined;
  }
}
