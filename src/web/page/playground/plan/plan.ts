// The level from above: the choice of level, storey and tool, and the keys and buttons that work it.

import { find } from "../../player/dom";
import type { Eye } from "../../player/engine";
import { type Draft, START } from "../draft";
import { mend } from "../mending";
import { attempt } from "../notice";
import { baseName } from "../project";
import type { Swatches } from "../side/swatches";
import { areSame } from "../text/outline";
import { Drawing } from "./drawing";
import { bounds, type Point } from "./geometry";
import { Painting } from "./painting";
import { Picture } from "./picture";
import { Moving, PlacingLights, PlacingStart, PlacingThings } from "./placing";
import { Selecting } from "./selecting";
import { Snapper, type Tool } from "./tool";
import { type Drag, Viewport } from "./viewport";

const NEW_STOREY = "new";
/** The units that are shown around the shapes of a level that is otherwise bare. */
const MARGIN = 5;
const STEPS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export type ToolName = keyof Plan["tools"];

export class Plan {
  private readonly canvas = find<HTMLCanvasElement>("chart");
  private readonly storeys = find<HTMLSelectElement>("storeys");
  private readonly levels = find<HTMLSelectElement>("levels");
  private readonly viewport: Viewport;
  private readonly picture: Picture;
  readonly tools;
  chosen: ToolName = "move";
  private eye?: Eye;
  private cursor?: Point;
  /** Where a tool was last used. The arrow keys go on from there. */
  private used?: Point;
  /** The project and the level that it was last fitted to. */
  private fitted: unknown[] = [];
  private isDue = false;

  constructor(
    private readonly draft: Draft,
    swatches: Swatches,
  ) {
    const snapper = new Snapper(draft, () => this.viewport);
    this.tools = {
      select: new Selecting(draft, snapper),
      room: new Drawing("room", draft, snapper),
      pillar: new Drawing("pillar", draft, snapper),
      door: new Drawing("door", draft, snapper),
      thing: new PlacingThings(draft, snapper),
      light: new PlacingLights(draft, snapper),
      start: new PlacingStart(draft, snapper),
      paint: new Painting(draft),
      move: new Moving(draft),
    };
    const hand = {
      hover: (point?: Point) => this.act(() => this.aimAt(point), true),
      tap: (point: Point) => this.act(() => this.tap(point)),
      drag: (from: Point) => this.drag(from),
    };
    this.viewport = new Viewport(this.canvas, hand, () => this.redraw());
    this.picture = new Picture(this.canvas, this.viewport, draft, swatches);
    draft.followers.push(() => this.update());
    this.wire();
  }

  private wire(): void {
    const { draft, viewport } = this;
    const buttons: Record<string, () => unknown> = {
      "zoom-in": () => viewport.zoom(1.5),
      "zoom-out": () => viewport.zoom(1 / 1.5),
      "zoom-fit": () => this.fit(),
      finish: () => this.tool.finish?.(),
      cancel: () => this.tool.cancel?.(),
    };
    for (const [id, deed] of Object.entries(buttons)) find(id).onclick = () => this.act(deed);
    for (const it of this.toolButtons()) it.onclick = () => this.choose(it.value as ToolName);
    this.levels.onchange = () => this.act(() => draft.bench.visit(this.levels.selectedIndex));
    this.storeys.onchange = () => this.act(() => this.chooseStorey(this.storeys.value));
    find("paper").onkeydown = (event) => this.act(() => this.press(event));
    // On a phone the form takes room from the plan, which must not then shrink under the finger.
    let width = 0;
    const resize = () => {
      const isReshaped = width !== this.canvas.clientWidth || !viewport.isFinger;
      width = this.canvas.clientWidth;
      if (isReshaped && !viewport.isMoved) this.fit();
      else viewport.recentre();
    };
    new ResizeObserver(resize).observe(this.canvas);
  }

  private toolButtons(): HTMLButtonElement[] {
    return Array.from(find("tools").querySelectorAll("button"));
  }

  /** Only moving works in a level that is no native map. */
  private get tool(): Tool {
    return this.tools[this.draft.sheet ? this.chosen : "move"];
  }

  choose(name: ToolName): void {
    this.tool.cancel?.();
    this.chosen = name;
    this.draft.tell();
  }

  /** A drag that `goesOn` may pass through levels that cannot be played. */
  private act(deed: () => unknown, goesOn = false): void {
    attempt(deed);
    if (!goesOn) attempt(() => mend(this.draft));
    this.redraw();
  }

  private aimAt(point?: Point): void {
    this.cursor = point;
  }

  private tap(point: Point): void {
    [this.used, this.cursor] = [point, this.viewport.isFinger ? undefined : point];
    if (this.draft.bench.hasGame()) this.tool.tap(point);
  }

  private drag(from: Point): Drag | undefined {
    let own: Drag | undefined;
    this.act(() => {
      own = this.tool.drag?.(from);
    }, true);
    const move = (point: Point, isOnPlan: boolean) => {
      [this.used, this.cursor] = [point, this.viewport.isFinger ? undefined : point];
      this.act(() => own?.move(point, isOnPlan), true);
    };
    return (
      own && { move, end: () => this.act(() => own?.end?.()), cancel: () => this.act(() => own?.cancel?.()) }
    );
  }

  private press(event: KeyboardEvent): void {
    const [{ tool, draft, viewport }, step] = [this, STEPS[event.key]];
    const [x, y] = this.cursor ?? this.used ?? [this.eye?.x ?? 0, this.eye?.y ?? 0];
    const deeds: Record<string, () => unknown> = {
      Enter: () => this.tap([x, y]),
      " ": () => this.tap([x, y]),
      Escape: () => (tool.sketch?.().corners.length ? tool.cancel?.() : draft.select(undefined)),
      Delete: () => this.removeSelected(),
      Backspace: () => this.removeSelected(),
      "+": () => viewport.zoom(1.5),
      "-": () => viewport.zoom(1 / 1.5),
    };
    if (event.ctrlKey || event.metaKey || (!step && !Object.hasOwn(deeds, event.key))) return;
    event.preventDefault();
    if (!step) return void deeds[event.key]?.();
    this.cursor = [x + step[0], y + step[1]];
    viewport.reveal(this.cursor);
  }

  removeSelected(): void {
    const { draft } = this;
    const path = draft.part()?.path;
    if (!path || areSame(path, START)) return;
    draft.edit(({ outline }) => outline.remove(path));
    draft.select(undefined);
    mend(draft);
  }

  /** Takes back the last corner of what is half drawn, and says whether there was one. */
  takeBack(): boolean {
    this.redraw();
    return this.tool.sketch?.().corners.pop() !== undefined;
  }

  private chooseStorey(value: string): void {
    const { draft } = this;
    const highest = Math.max(0, ...(draft.bench.survey?.bases ?? []));
    const given = value === NEW_STOREY ? prompt("The height of its floor:", String(highest + 2)) : value;
    const base = given?.trim() ? Number(given.replace(",", ".")) : null;
    if (given !== null && Number.isFinite(base ?? 0)) draft.base = base;
    this.tool.cancel?.();
    draft.select(undefined);
    if (Number.isNaN(base)) throw new Error("A height is a number, such as 2 or 1.5.");
  }

  private update(): void {
    const { bench, base, sheet } = this.draft;
    const { bases = [], titles = [] } = bench.survey ?? {};
    const fill = (list: HTMLSelectElement, options: [label: string, value: string][], chosen: string) => {
      // Replacing the choices would close a list that is open.
      const old = Array.from(list.options, ({ text, value }) => [text, value]);
      if (String(old) !== String(options)) list.replaceChildren(...options.map((it) => new Option(...it)));
      list.value = chosen;
    };
    const all = [...new Set([...bases, ...(base === null ? [] : [base])])].sort((one, other) => one - other);
    const storeys = all.map((it): [string, string] => [`Storey at ${it}`, String(it)]);
    if (sheet) storeys.push(["New storey…", NEW_STOREY]);
    fill(this.storeys, [["Ground", ""], ...storeys], String(base ?? ""));
    const label = (path: string, place: number) => `${place + 1}. ${titles[place] || baseName(path)}`;
    fill(
      this.levels,
      bench.levels.map((path, place) => [label(path, place), String(place)]),
      String(bench.level),
    );
    for (const it of this.toolButtons()) it.ariaPressed = String(it.value === this.chosen);
    this.canvas.hidden = !bench.hasGame();
    const shown = [bench.entry, bench.levelPath(), bench.hasGame()];
    if (shown.some((fact, place) => fact !== this.fitted[place])) {
      [this.fitted, this.cursor, this.used] = [shown, undefined, undefined];
      this.tool.cancel?.();
      this.fit();
    }
    this.redraw();
  }

  private fit(): void {
    const { bench, parts, sheet } = this.draft;
    const size = bench.survey?.size ?? [1, 1];
    const isBare = sheet?.outline.get(["map", "size"]) && sheet.outline.get(["defaults", "wall"]);
    const [[left, top], [right, bottom]] = bounds(
      isBare ? parts.flatMap(({ points }) => points) : [[0, 0], size],
    );
    const least: Point = [Math.max(0, left - MARGIN), Math.max(0, top - MARGIN)];
    this.viewport.fit(least, [Math.min(size[0], right + MARGIN), Math.min(size[1], bottom + MARGIN)]);
  }

  /** On each frame that is drawn. */
  follow(eye: Eye): void {
    if (this.picture.isOutdated()) this.picture.draw({ tool: this.tool, eye, cursor: this.cursor });
    const old = this.eye;
    if (old?.x === eye.x && old.y === eye.y && old.z === eye.z && old.heading === eye.heading) return;
    this.eye = eye;
    find("place").textContent = `x ${eye.x.toFixed(1)}  y ${eye.y.toFixed(1)}  ${eye.heading.toFixed(0)}°`;
    if (document.activeElement === find("view")) this.viewport.reveal([eye.x, eye.y]);
    this.redraw();
  }

  /** Once before the next frame, however often it is asked. */
  private redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      const { tool, eye, cursor } = this;
      const { corners = [], isClosed = false } = tool.sketch?.() ?? {};
      this.isDue = false;
      find("hint").textContent = tool.hint();
      find("cancel").hidden = !corners.length || isClosed;
      find("finish").hidden = corners.length < 3 || isClosed;
      if (this.draft.bench.hasGame()) attempt(() => this.picture.draw({ tool, eye, cursor }));
    });
  }
}
