// Where a native map's text has its grids, its legend and its sky, and the changes that edit them.

import { parse, stringify } from "smol-toml";

export interface Change {
  from: number;
  to: number;
  insert: string;
}

export interface Cell {
  x: number;
  y: number;
  /** That of its storey. The ground has none. */
  base: number | null;
}

interface Grid {
  base: number | null;
  /** The cell of its top left corner, and the characters before each row. */
  at: [number, number];
  indent: number;
  rows: { from: number; text: string }[];
}

interface Tables {
  map?: { grid?: unknown; size?: unknown };
  legend?: Record<string, unknown>;
  storeys?: { base?: number; at?: [number, number] }[];
}

const HEADER = /^[ \t]*\[\[?[ \t]*([\w.-]+)[ \t]*\]\]?[ \t]*(?:#.*)?$/;
const BLOCK = /^[ \t]*([\w-]+)[ \t]*=[ \t]*('''|""")[ \t]*\n([\s\S]*?)\2/;
/** Blocks are matched too, so that a row of a grid is never taken for a header. */
const LANDMARKS = new RegExp(`${BLOCK.source}|${HEADER.source}`, "gm");

export class Sheet {
  /** Each symbol that can be painted, with what it means. */
  readonly symbols = new Map<string, string>();
  private readonly grids: Grid[] = [];
  /** Where each table's header starts and ends. */
  private readonly headers: { name: string; from: number; to: number }[] = [];

  private readonly tables: Tables;

  /** It throws if the text is not TOML. */
  constructor(private readonly text: string) {
    const tables = parse(text) as Tables;
    this.tables = tables;
    for (const { 0: whole, 1: key, 2: quotes, 3: body, 4: name, index } of text.matchAll(LANDMARKS)) {
      if (name) this.headers.push({ name, from: index, to: index + whole.length });
      // An escape would make a row longer than its cells.
      if (key !== "grid" || !body || (quotes === '"""' && body.includes("\\"))) continue;
      this.addGrid(tables, body, index + whole.length - 3 - body.length);
    }
    for (const [symbol, keys] of Object.entries(this.grids.length ? (tables.legend ?? {}) : {})) {
      const lines = stringify({ keys }).replace(/^\[.*\]$/gm, "");
      if ([...symbol].length === 1)
        this.symbols.set(symbol, lines.trim().replace(/\n+/g, ", ") || "the defaults");
    }
  }

  private addGrid({ storeys }: Tables, body: string, start: number): void {
    let from = start;
    const rows = body.split("\n").map((text) => {
      from += text.length + 1;
      return { from: from - text.length - 1, text };
    });
    const isWritten = ({ text }: { text: string }) => text.trim() !== "";
    rows.length = rows.findLastIndex(isWritten) + 1;
    const table = this.headers.at(-1)?.name;
    if (table === "map") {
      const indents = rows.filter(isWritten).map(({ text }) => text.length - text.trimStart().length);
      const indent = indents.reduce((least, own) => Math.min(least, own), Infinity);
      this.grids.unshift({ base: null, at: [0, 0], indent, rows: rows.slice(rows.findIndex(isWritten)) });
    } else if (table === "storeys") {
      const storey = storeys?.[this.headers.filter(({ name }) => name === "storeys").length - 1];
      const indent = this.grids.find(({ base }) => base === null)?.indent ?? 0;
      this.grids.push({ base: storey?.base ?? 0, at: storey?.at ?? [0, 0], indent, rows });
    }
  }

  /** There is nothing to change if the cell has that symbol already, or is in no grid's rows. */
  paint({ x, y, base }: Cell, symbol: string): Change | undefined {
    const places = this.grids.flatMap(({ at: [left, top], indent, rows, ...grid }) => {
      const row = grid.base === base && x >= left ? rows[y - top] : undefined;
      return row ? [{ start: row.from, cells: [...row.text], column: indent + x - left }] : [];
    });
    const place = places.findLast(({ cells, column }) => cells[column]?.trim()) ?? places.at(-1);
    if (!place || place.cells[place.column] === symbol) return undefined;
    const { start, cells, column } = place;
    const from = start + cells.slice(0, column).join("").length;
    const insert = " ".repeat(Math.max(0, column - cells.length)) + symbol;
    return { from, to: from + (cells[column]?.length ?? 0), insert };
  }

  /** Adds a wall to the legend, under the first free symbol. */
  addWall(image: string): [Change, symbol: string] | undefined {
    const header = this.headers.find(({ name }) => name === "legend");
    const spare = Array.from({ length: 64 }, (_, number) => String.fromCodePoint(0xc0 + number));
    const symbol = [..."WXYZ123456789", ...spare].find((symbol) => !this.symbols.has(symbol));
    if (!header || !symbol) return undefined;
    const insert = `\n"${symbol}" = { wall = ${quoted(image)} }`;
    return [{ from: header.to, to: header.to, insert }, symbol];
  }

  /** Whether it is a native map, whose sky `setSky` can reach. */
  isNative(): boolean {
    return this.tables.map !== undefined;
  }

  /** Where the lines of a table, and of those within it, start and end. */
  private spans(table: string): { from: number; to: number }[] {
    return this.headers.flatMap(({ name, from }, number) =>
      name.split(".")[0] === table ? { from, to: this.headers[number + 1]?.from ?? this.text.length } : [],
    );
  }

  private appending(text: string): Change {
    const end = this.text.length;
    return { from: end, to: end, insert: `${this.text.endsWith("\n") ? "" : "\n"}\n${text}` };
  }

  /** The old sky's keys were for the old picture, so they become comments. */
  setSky(image: string): Change[] {
    const key = `image = ${quoted(image)}`;
    const top = this.text.slice(0, this.headers[0]?.from);
    const loose = [...top.matchAll(/^[ \t]*sky[ \t]*[.=].*/gm)].map(({ 0: line, index }) => {
      return { from: index, to: index + line.length };
    });
    const header = this.headers.find(({ name }) => name === "sky");
    const silenced = [...loose, ...this.spans("sky")].map(({ from: start, to }) => {
      const from = start === header?.from ? header.to : start;
      const insert = this.text.slice(from, to).replace(/^(?=[ \t]*[^#\s])/gm, "# ");
      return { from, to, insert: start === header?.from ? `\n${key}${insert}` : insert };
    });
    return header ? silenced : [...silenced, this.appending(`[sky]\n${key}\n`)];
  }

  /** Gives a native map a legend, and a grid if it has only a size. There is nothing if its rows would have to change. */
  addLegend(): Change[] | undefined {
    const { grid, size } = this.tables.map ?? {};
    const [table] = this.spans("map");
    if (!table || this.tables.legend) return undefined;
    if (typeof grid === "string") {
      const rows = grid.split("\n").map((row) => row.trim());
      if (!this.grids.length || !rows.every((row) => /^\d*$/.test(row))) return undefined;
      const digits = [...new Set(`01${rows.join("")}`)].sort();
      return [
        this.appending(`[legend]\n${digits.map((digit) => `"${digit}" = { wall = ${digit} }\n`).join("")}`),
      ];
    }
    const key = /^([ \t]*)size[ \t]*=[ \t]*\[[^\]#]*\]/m.exec(this.text.slice(table.from, table.to));
    if (!key || !Array.isArray(size)) return undefined;
    const from = table.from + key.index;
    const insert = `${key[1]}grid = '''\n${`${".".repeat(size[0])}\n`.repeat(size[1])}'''`;
    return [
      { from, to: from + key[0].length, insert },
      this.appending(`[legend]\n"." = {}\n"#" = { wall = "stone" }\n`),
    ];
  }
}

export function quoted(text: string): string {
  return stringify({ text }).replace("text = ", "").trim();
}

export function readSheet(text: string): Sheet | undefined {
  try {
    return new Sheet(text);
  } catch {
    return undefined;
  }
}
