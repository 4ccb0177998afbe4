// Where a native map's text has its grids, its legend and its sky, and the changes that edit them.

import { type Change, isTable, type Outline, type Path, type Table, written } from "./outline";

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

export class Sheet {
  /** Each symbol that can be painted, with its keys. */
  readonly symbols = new Map<string, Table>();
  private readonly grids: Grid[] = [];

  constructor(readonly outline: Outline) {
    const ground = this.rows(["map", "grid"]);
    const isWritten = ({ text }: { text: string }) => text.trim() !== "";
    const indents = ground.filter(isWritten).map(({ text }) => text.length - text.trimStart().length);
    const indent = indents.reduce((least, own) => Math.min(least, own), indents[0] ?? 0);
    const rows = ground.slice(ground.findIndex(isWritten));
    if (indents.length) this.grids.push({ base: null, at: [0, 0], indent, rows });
    for (const number of outline.list(["storeys"]).keys()) {
      const { base = 0, at = [0, 0] } = outline.table(["storeys", number]) as Partial<Grid>;
      this.grids.push({ base, at, indent, rows: this.rows(["storeys", number, "grid"]) });
    }
    // An object has its digits first, whatever the text's order.
    const place = ([symbol]: [string, unknown]) => outline.node(["legend", symbol])?.range[0] ?? 0;
    const legend = Object.entries(this.grids.length ? outline.table(["legend"]) : {});
    for (const [symbol, keys] of legend.sort((one, other) => place(one) - place(other))) {
      if ([...symbol].length === 1 && isTable(keys)) this.symbols.set(symbol, keys);
    }
  }

  /** A grid has none if an escape makes any row longer than its cells. */
  private rows(path: Path): Grid["rows"] {
    const [start, end] = this.outline.node(path)?.range ?? [0, 0];
    const [, opening = "", body = ""] =
      this.outline.text.slice(start, end).match(/^((?:'''|""")[ \t]*\n)(.*)...$/s) ?? [];
    if (opening.startsWith('"') && body.includes("\\")) return [];
    let from = start + opening.length;
    const rows = body.split("\n").map((text) => {
      from += text.length + 1;
      return { from: from - text.length - 1, text };
    });
    return rows.slice(0, rows.findLastIndex(({ text }) => text.trim()) + 1);
  }

  private locate({ x, y, base }: Cell) {
    const places = this.grids.flatMap(({ at: [left, top], indent, rows, ...grid }) => {
      const row = grid.base === base && x >= left ? rows[y - top] : undefined;
      return row ? [{ start: row.from, cells: [...row.text], column: indent + x - left }] : [];
    });
    return places.findLast(({ cells, column }) => cells[column]?.trim()) ?? places.at(-1);
  }

  /** There is none for a cell that is in no grid's rows. */
  symbolAt(cell: Cell): string | undefined {
    const place = this.locate(cell);
    return place && (place.cells[place.column] ?? " ");
  }

  paint(cell: Cell, symbol: string): Change[] {
    const place = this.locate(cell);
    if (!place || place.cells[place.column] === symbol) return [];
    const { start, cells, column } = place;
    const from = start + cells.slice(0, column).join("").length;
    const insert = " ".repeat(Math.max(0, column - cells.length)) + symbol;
    return [{ from, to: from + (cells[column]?.length ?? 0), insert }];
  }

  /** Takes the start out of every cell but one, and out of every shape. A cell becomes like its plainest neighbour. */
  clearStarts(kept?: Cell): Change[] {
    const isPlain = (symbol = "") => {
      const keys = this.symbols.get(symbol);
      return (
        keys &&
        ["start", "thing", "door", "pane", "lift", "half", "void"].every((key) => !(key in keys)) &&
        !keys.wall
      );
    };
    const cells = this.grids.flatMap(({ base, at: [left, top], indent, rows }) =>
      rows.flatMap(({ text }, row) =>
        [...text].flatMap((symbol, column) =>
          this.symbols.get(symbol)?.start === undefined
            ? []
            : { x: left + column - indent, y: top + row, base },
        ),
      ),
    );
    const others = cells.filter(({ x, y, base }) => x !== kept?.x || y !== kept.y || base !== kept.base);
    const cleared = others.flatMap((cell) => {
      const beside = [-1, 1].flatMap((step) => [{ x: cell.x + step }, { y: cell.y + step }]);
      const plain = [...beside.map((it) => this.symbolAt({ ...cell, ...it })), ...this.symbols.keys()].find(
        isPlain,
      );
      if (!plain) throw new Error("The legend has no plain floor to put where the start is now.");
      return this.paint(cell, plain);
    });
    const shapes = this.outline
      .list(["shapes"])
      .flatMap((_, number) => this.outline.remove(["shapes", number, "start"]));
    return [...cleared, ...shapes];
  }

  /** Adds a wall to the legend, under the first free symbol. */
  addWall(image: string): [Change[], symbol: string] | undefined {
    const spare = Array.from({ length: 64 }, (_, number) => String.fromCodePoint(0xc0 + number));
    const symbol = [..."WXYZ123456789", ...spare].find((symbol) => !this.symbols.has(symbol));
    return symbol ? [this.outline.set(["legend", symbol], { wall: image }), symbol] : undefined;
  }

  /** The old sky's keys were for the old picture, so they become comments. */
  setSky(image: string): Change[] {
    const { outline } = this;
    const silenced = (from: number, to: number) =>
      outline.text.slice(from, to).replace(/^(?=[ \t]*[^#\s])/gm, "# ");
    const top = outline.text.slice(0, outline.sections[0]?.range[0]);
    const loose = [...top.matchAll(/^[ \t]*sky[ \t]*[.=].*/gm)].map(({ 0: line, index }) => {
      return { from: index, to: index + line.length, insert: `# ${line}` };
    });
    const [key, own] = [`image = ${written(image)}`, outline.node(["sky"])];
    const sections = outline.sectionsOf(["sky"]).map((section) => {
      const [start, to] = section.range;
      if (section !== own) return { from: start, to, insert: silenced(start, to) };
      const from = start + (outline.text.slice(start).match(/.*/)?.[0].length ?? 0);
      return { from, to: Math.max(from, to), insert: `\n${key}${silenced(from, to)}` };
    });
    const header = own?.type === "TOMLTable" ? [] : [outline.appending(`[sky]\n${key}`)];
    return [...loose, ...sections, ...header, ...this.openToSky()];
  }

  /** Takes off a ceiling of one plain colour that lies over all of a level, as cub3D's does. */
  private openToSky(): Change[] {
    const floors = [...this.symbols].filter(([, keys]) => !keys.wall && !keys.void);
    const usual = this.outline.get(["defaults", "ceiling"]);
    const ceilings = new Set(floors.length ? floors.map(([, keys]) => keys.ceiling ?? usual) : [usual]);
    const [only] = ceilings;
    if (ceilings.size > 1 || typeof only !== "string" || !only.startsWith("#")) return [];
    const tables = [["defaults"], ...[...this.symbols.keys()].map((symbol) => ["legend", symbol])];
    const paths = tables
      .map((table) => [...table, "ceiling"])
      .filter((path) => this.outline.get(path) === only);
    return paths.flatMap((path) => this.outline.remove(path));
  }

  /** Gives a native map a legend, and a grid if it has only a size. There is nothing if its rows would have to change. */
  addLegend(): Change[] | undefined {
    const { outline } = this;
    const [grid, size] = [outline.get(["map", "grid"]), outline.node(["map", "size"])?.parent];
    if (outline.get(["legend"])) return undefined;
    if (typeof grid === "string") {
      const rows = grid.split("\n").map((row) => row.trim());
      if (!this.grids.length || !rows.every((row) => /^\d*$/.test(row))) return undefined;
      const digits = [...new Set(`01${rows.join("")}`)].sort();
      return [outline.appending(`[legend]\n${digits.map((it) => `"${it}" = { wall = ${it} }`).join("\n")}`)];
    }
    if (size?.type !== "TOMLKeyValue") return undefined;
    const [columns = 0, rows = 0] = outline.list(["map", "size"]).map(Number);
    const insert = `grid = '''\n${`${".".repeat(columns)}\n`.repeat(rows)}'''`;
    // Where every cell starts as a wall, it is floor that there is to paint.
    const other = outline.get(["defaults", "wall"]) ? '"_" = { wall = 0 }' : '"#" = { wall = "stone" }';
    return [
      { from: size.key.keys.at(-1)?.range[0] ?? size.range[0], to: size.range[1], insert },
      outline.appending(`[legend]\n"." = {}\n${other}`),
    ];
  }
}
