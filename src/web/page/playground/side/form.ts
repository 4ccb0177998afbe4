// The form of what is selected, or else of the level. Each change is a small edit of the text.

import { make } from "../../player/dom";
import { type Draft, START } from "../draft";
import { mend } from "../mending";
import { attempt, button } from "../notice";
import { between, bounds } from "../plan/geometry";
import { movingStart } from "../plan/placing";
import { explained } from "../text/hints";
import { areSame, type Change, isTable, type Outline, type Path, type Value } from "../text/outline";
import { controls, type Field } from "./fields";
import type { Swatches } from "./swatches";

const SURFACES = ["floor", "floor_height", "ceiling", "ceiling_height", "light"];
/** Those that the plan changes, and those that the labels would not make clear. */
const DRAWN = ["points", "circle", "x", "y"];
const LABELS: Record<string, string> = {
  outline: "Walls",
  z: "Height, z",
  color: "Colour",
  top: "Top height",
  light: "Brightness",
  image: "Sky",
};

/** A title, and the keys that always show. */
function layoutOf(outline: Outline, path: Path): [string, string[]] {
  const keys = outline.table(path);
  const [list, symbol] = path;
  if (list === "things")
    return ["Thing", [keys.sprite && !keys.kind ? "sprite" : "kind", "name", "heading", "z"]];
  if (list === "lights") return ["Light", ["color", "radius", "intensity", "flicker", "name"]];
  if (list === "map") return ["Start", ["heading"]];
  const cell = keys.wall ? ["wall", "top"] : SURFACES;
  if (list !== "shapes")
    return [list === "legend" ? `Every “${symbol}” cell` : "Wherever nothing is drawn", cell];
  if (keys.door || keys.pane)
    return keys.door ? ["Door", ["door", "lock", "name"]] : ["Pane", ["pane", "name"]];
  if (keys.wall) return ["Pillar", [...cell, "name"]];
  return [
    "Room",
    [...SURFACES.slice(0, -1), ...(keys.base === undefined ? ["outline"] : []), "light", "name"],
  ];
}

export class Form {
  private readonly title = make("h2");
  private readonly rows = make("div", { className: "fields" });
  private readonly more = make("select", { ariaLabel: "More settings" });
  private readonly remove: HTMLButtonElement;
  private readonly close: HTMLButtonElement;
  readonly element: HTMLElement;
  /** The keys that were asked for and have no value yet. */
  private asked: string[] = [];
  private shown?: Path;

  constructor(
    private readonly draft: Draft,
    private readonly swatches: Swatches,
    removeSelected: () => void,
  ) {
    this.remove = button("Delete", removeSelected);
    this.close = button("✕", () => draft.select(undefined), {
      ariaLabel: "Select nothing",
      title: "Select nothing",
    });
    this.more.onchange = () => {
      this.asked.push(this.more.value);
      attempt(() => this.update());
    };
    const heading = make("div", { className: "row" }, this.title, this.remove, this.close);
    this.element = make("div", { id: "form" }, heading, this.rows, this.more);
  }

  update(): void {
    const { selected, sheet, bench } = this.draft;
    if (!sheet) return;
    const { outline } = sheet;
    if (!areSame(selected, this.shown)) [this.shown, this.asked] = [selected, []];
    const [title, chief] = selected ? layoutOf(outline, selected) : ["This level", []];
    const given = Object.keys(outline.table(selected ?? [])).filter((it) => !DRAWN.includes(it));
    const isCarving = (name: string) => name === "wall" && title === "Room";
    const names = [...new Set([...chief, ...given.filter((it) => !isCarving(it)), ...this.asked])];
    const ofLevel = [
      ["map", "name"],
      ["sky", "image"],
      ["map", "music"],
      ["map", "size"],
      ["defaults", "light"],
    ];
    const paths = selected
      ? names.map((name) => [...selected, name])
      : ofLevel.filter((path) => path[1] !== "size" || outline.get(path));
    this.title.textContent = title;
    this.close.hidden = this.more.hidden = !selected;
    this.remove.hidden = !this.draft.part() || areSame(selected, START);
    const others = bench.vocabulary
      .keys(selected ?? [])
      .filter(({ name }) => ![...names, ...DRAWN].includes(name));
    this.more.replaceChildren(
      new Option("More settings…", ""),
      ...others.map((key) => new Option(`${key.name}: ${explained(key).slice(0, 60)}`, key.name)),
    );
    this.showRows(
      paths.flatMap((path) => this.field(outline, path) ?? []),
      paths,
    );
  }

  /** Only the rows that have changed are made again, and the focus stays on its control. */
  private showRows(fields: Field[], paths: Path[]): void {
    const { rows } = this;
    const focusable = () => Array.from(rows.querySelectorAll<HTMLElement>("input, select, button"));
    const focused = focusable().indexOf(document.activeElement as HTMLElement);
    const { entry, level } = this.draft.bench;
    for (const [place, field] of fields.entries()) {
      const facts = JSON.stringify([
        entry.name,
        level,
        paths[place],
        field.key.name,
        field.value,
        field.usual,
      ]);
      const old = rows.children[place] as HTMLElement | undefined;
      if (old?.dataset.facts === facts) continue;
      const label = make("span", { title: `${field.key.name}: ${explained(field.key)}` }, field.label);
      const row = make(
        "div",
        {},
        label,
        make("div", {}, ...controls(field, this.draft.bench, this.swatches)),
      );
      row.dataset.facts = facts;
      // An input that is removed with the focus would report a change again.
      for (const input of Array.from(old?.querySelectorAll("input") ?? [])) input.onchange = null;
      if (old) old.replaceWith(row);
      else rows.append(row);
    }
    while (rows.children.length > fields.length) rows.lastChild?.remove();
    if (focused >= 0 && !rows.contains(document.activeElement))
      focusable()[focused]?.focus({ preventScroll: true });
  }

  private field(outline: Outline, path: Path): Field | undefined {
    const { draft } = this;
    const key = draft.bench.vocabulary.key(path);
    if (!key) return undefined;
    const isStart = areSame(path.slice(0, -1), START);
    const label = LABELS[key.name] ?? key.name.replace(/^./, (it) => it.toUpperCase()).replaceAll("_", " ");
    const inherits =
      ["shapes", "legend"].includes(String(path[0])) &&
      !(draft.base !== null && /height|top|wall/.test(key.name));
    const beneath = inherits
      ? outline.get(["defaults", key.name === "outline" ? "wall" : key.name])
      : undefined;
    const [list] = path;
    const plain = draft.bench.vocabulary.words.usual[list === "things" || list === "lights" ? list : "cells"];
    const usual = isStart
      ? draft.part()?.keys[key.name]
      : (beneath ?? (key.name === "floor" ? "flagstone" : plain[key.name]));
    const showInText = () => {
      dispatchEvent(new Event("textwanted"));
      draft.bench.showFile(draft.bench.levelPath());
      draft.bench.editor.reveal((outline.node(path) ?? outline.node(path.slice(0, -1)))?.range[0] ?? 0, true);
    };
    const beyond = key.name === "floor_height" ? (side: string) => this.floorBeyond(side) : undefined;
    return {
      key,
      label,
      value: outline.get(path),
      usual,
      beyond,
      set: (value) => this.set(path, value),
      showInText,
    };
  }

  /** That just outside the middle of one side of the selected shape, counted from its storey's base. */
  private floorBeyond(side: string): number | undefined {
    const { bench, base } = this.draft;
    const [least, most] = bounds(this.draft.part()?.points ?? []);
    const [x, y] = between(least, most);
    const outside = {
      west: { x: least[0] - 0.1 },
      east: { x: most[0] + 0.1 },
      north: { y: least[1] - 0.1 },
      south: { y: most[1] + 0.1 },
    };
    const places = [base ?? -1e6, 1e6].map((z) =>
      bench.engine.ask("place", { x, y, z, ...outside[side as keyof typeof outside] }),
    );
    // Where the storey has a wall, a ramp may lead up to a storey over that.
    const found = this.draft.part() && places.find((place) => place && !place.isWall);
    return found ? found.floor - (base ?? 0) : undefined;
  }

  /** A new lock takes a key that has no name yet. */
  private namingKey(outline: Outline, lock: Value | undefined): Change[] {
    const keys = this.draft.parts.filter(({ keys }) => keys.kind === "key");
    const spare = keys.some(({ keys }) => keys.name === lock)
      ? undefined
      : keys.find(({ keys }) => !keys.name);
    return spare && lock ? outline.set([...spare.path, "name"], lock) : [];
  }

  private set(path: Path, value: Value | undefined): void {
    const { draft } = this;
    const start =
      areSame(path.slice(0, -1), START) && !draft.sheet?.outline.get(START) ? draft.part() : undefined;
    // A start in a cell has to have a table of its own first.
    const z = start?.base === null ? undefined : Number(start?.keys.z);
    const isMoved = start?.points[0]
      ? draft.edit((sheet) => movingStart(draft, sheet, start.points[0] ?? [0, 0], z))
      : false;
    draft.edit(({ outline }) => {
      // The rock around a room must reach its ceiling.
      const [top, heights] = [
        outline.get(["defaults", "top"]),
        (isTable(value) ? Object.values(value) : [value]).map(Number),
      ];
      const isHigher =
        path.at(-1) === "ceiling_height" &&
        draft.base === null &&
        typeof top === "number" &&
        Math.max(...heights) > top;
      return [
        ...outline.set(path, value),
        ...(path.at(-1) === "lock" ? this.namingKey(outline, value) : []),
        ...(isHigher ? outline.set(["defaults", "top"], Math.max(...heights)) : []),
      ];
    }, isMoved);
    mend(draft);
  }
}
