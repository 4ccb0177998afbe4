// A TOML text with the place of each of its values, and the smallest changes that set, add or remove one.

import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

export interface Change {
  from: number;
  to: number;
  insert: string;
}

export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}
/** The keys and the places in lists that lead to a value. */
export type Path = (string | number)[];

type Holder = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;
type Node = Holder | AST.TOMLContentNode;

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && !Array.isArray(value);
}

export function areSame(one: Path | undefined, other: Path | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function writtenKey(key: string | number): string {
  return /^[\w-]+$/.test(String(key)) ? String(key) : written(String(key));
}

function pairs(table: Table): string[] {
  const given = Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : { key, value }));
  return given.map(({ key, value }) => `${writtenKey(key)} = ${written(value)}`);
}

/** As TOML, on one line. */
export function written(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (isTable(value)) return pairs(value).length ? `{ ${pairs(value).join(", ")} }` : "{}";
  if (typeof value === "number") return String(Number(value.toFixed(6)));
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

function insertion(at: number, insert: string): Change {
  return { from: at, to: at, insert };
}

export class Outline {
  private readonly values: Table;
  private readonly nodes = new Map<string, Node>();
  /** The tables that have headers, in the text's order. */
  readonly sections: AST.TOMLTable[];

  /** It throws if the text is not TOML. */
  private constructor(readonly text: string) {
    const [top] = parseTOML(text, { tomlVersion: "1.1" }).body;
    this.values = getStaticTOMLValue(top) as Table;
    this.sections = top.body.filter((node) => node.type === "TOMLTable");
    this.index([], top);
    for (const section of this.sections) this.index(section.resolvedKey, section);
  }

  private static last?: { text: string; outline?: Outline };

  /** There is none of a text that is not TOML. */
  static of(text: string): Outline | undefined {
    if (Outline.last?.text !== text) {
      try {
        Outline.last = { text, outline: new Outline(text) };
      } catch {
        Outline.last = { text };
      }
    }
    return Outline.last.outline;
  }

  private index(path: Path, node: Node): void {
    this.nodes.set(JSON.stringify(path), node);
    if (node.type === "TOMLArray") {
      for (const [place, element] of node.elements.entries()) this.index([...path, place], element);
    } else if (node.type !== "TOMLValue") {
      for (const { key, value } of entriesOf(node)) this.index([...path, ...getStaticTOMLValue(key)], value);
    }
  }

  node(path: Path): Node | undefined {
    return this.nodes.get(JSON.stringify(path));
  }

  get(path: Path): Value | undefined {
    const inner = (value: Value | undefined, key: string | number) =>
      typeof value === "object" && Object.hasOwn(value, key) ? (value as Table)[key] : undefined;
    return path.reduce<Value | undefined>(inner, this.values);
  }

  table(path: Path): Table {
    const value = this.get(path);
    return isTable(value) ? value : {};
  }

  list(path: Path): Value[] {
    const value = this.get(path);
    return Array.isArray(value) ? value : [];
  }

  private lineStart(at: number): number {
    return at ? this.text.lastIndexOf("\n", at - 1) + 1 : 0;
  }

  private lineEnd(at: number): number {
    const end = this.text.indexOf("\n", at);
    return end < 0 ? this.text.length : end;
  }

  private indent(at: number): string {
    return this.text.slice(this.lineStart(at), at).match(/^[ \t]*/)?.[0] ?? "";
  }

  /** Adds some lines at the end, after a blank one. */
  appending(lines: string): Change {
    const gap = this.text.endsWith("\n\n") || !this.text ? "" : this.text.endsWith("\n") ? "\n" : "\n\n";
    return insertion(this.text.length, `${gap}${lines}\n`);
  }

  /** With no value, the key goes. */
  set(path: Path, value: Value | undefined): Change[] {
    if (value === undefined) return this.remove(path);
    const [node, old] = [this.node(path), this.get(path)];
    if (old !== undefined && written(old) === written(value)) return [];
    if (node?.parent.type === "TOMLKeyValue" || node?.parent.type === "TOMLArray") {
      return [{ from: node.range[0], to: node.range[1], insert: written(value) }];
    }
    if (old !== undefined)
      throw new Error(`Change ${path.at(-1)} in the text, where it is a table of its own.`);
    let depth = path.length - 1;
    while (!this.node(path.slice(0, depth))) depth--;
    const [holder, keys] = [this.node(path.slice(0, depth)), path.slice(depth).map(writtenKey)];
    if (!holder || holder.type === "TOMLValue" || holder.type === "TOMLArray") {
      throw new Error(`Mend ${path[depth - 1]} in the text first.`);
    }
    return [this.adding(holder, keys, written(value))];
  }

  private adding(holder: Holder, keys: string[], value: string): Change {
    const [entries, entry] = [entriesOf(holder), `${keys.join(".")} = ${value}`];
    const last = entries.at(-1);
    if (holder.type === "TOMLInlineTable") {
      return last ? insertion(last.range[1], `, ${entry}`) : insertion(holder.range[0] + 1, ` ${entry} `);
    }
    const isDotted = entries.some(({ key }) => getStaticTOMLValue(key)[0] === keys[0]);
    if (holder.type === "TOMLTopLevelTable" && keys.length > 1 && !isDotted) {
      return this.appending(`[${keys.slice(0, -1).join(".")}]\n${keys.at(-1)} = ${value}`);
    }
    const before = last ?? (holder.type === "TOMLTable" ? holder : undefined);
    if (!before) return insertion(0, `${entry}\n`);
    return insertion(this.lineEnd(before.range[1]), `\n${this.indent(before.range[0])}${entry}`);
  }

  /** The sections of a table, and of those within it. */
  sectionsOf(path: Path): AST.TOMLTable[] {
    return this.sections.filter(({ resolvedKey }) => areSame(resolvedKey.slice(0, path.length), path));
  }

  /** The comments on its own lines go with it. */
  remove(path: Path): Change[] {
    const node = this.node(path);
    if (!node || node.type === "TOMLTable") {
      const dotted = node
        ? []
        : Object.keys(this.table(path)).filter((key) => this.node([...path, key])?.type !== "TOMLTable");
      const cuts = this.sectionsOf(path).map(({ range }) => this.cuttingLines(range, true));
      return [...cuts, ...dotted.flatMap((key) => this.remove([...path, key]))];
    }
    const item = node.parent.type === "TOMLKeyValue" ? node.parent : node;
    const [from, end] = item.range;
    const to = end + (this.text.slice(end, this.lineEnd(end)).match(/^[ \t]*,[ \t]*/)?.[0].length ?? 0);
    const [before, after] = [
      this.text.slice(this.lineStart(from), from),
      this.text.slice(to, this.lineEnd(to)),
    ];
    if (!before.trim() && /^\s*(#|$)/.test(after)) return [this.cuttingLines([from, to], false)];
    // The last of its line takes the comma before it.
    const lead = to === end ? (before.match(/,[ \t]*$/)?.[0].length ?? 0) : 0;
    return [{ from: from - lead, to, insert: "" }];
  }

  private cuttingLines([from, to]: [number, number], takesGap: boolean): Change {
    const [start, end] = [this.lineStart(from), Math.min(this.text.length, this.lineEnd(to) + 1)];
    const hasGap = takesGap && this.text.slice(start - 2, start) === "\n\n";
    return { from: start - Number(hasGap), to: end, insert: "" };
  }

  /** Puts a value into a list, by default at its end, in the way that the list is written. */
  insert(path: Path, value: Value, place = this.list(path).length): Change[] {
    const node = this.node(path);
    if (node?.type !== "TOMLArray") {
      if (!isTable(value)) return this.set(path, [value]);
      const [lines, last] = [
        `[[${path.join(".")}]]\n${pairs(value).join("\n")}`,
        this.sectionsOf(path).at(-1),
      ];
      return [last ? insertion(this.lineEnd(last.range[1]), `\n\n${lines}`) : this.appending(lines)];
    }
    const [before, next] = [node.elements[place - 1], node.elements[place]];
    if (next) return [insertion(next.range[0], `${written(value)}, `)];
    if (!before) return [insertion(node.range[0] + 1, written(value))];
    const [end, lineEnd] = [before.range[1], this.lineEnd(before.range[1])];
    if (lineEnd >= node.range[1]) return [insertion(end, `, ${written(value)}`)];
    const hasComma = /^\s*,/.test(this.text.slice(end, lineEnd));
    const isLater = !hasComma && /^(\s|#.*\n)*,/.test(this.text.slice(end, node.range[1]));
    const line = `\n${this.indent(before.range[0])}${written(value)}${isLater ? "" : ","}`;
    return [...(hasComma ? [] : [insertion(end, ",")]), insertion(lineEnd, line)];
  }
}

function entriesOf(holder: Holder): AST.TOMLKeyValue[] {
  return holder.body.flatMap((node) => (node.type === "TOMLKeyValue" ? node : []));
}
