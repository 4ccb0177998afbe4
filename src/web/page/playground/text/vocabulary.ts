// The format's keys and built-in names, which the engine makes from the declarations that its reader uses.

import type { Engine } from "../../player/engine";
import type { Path } from "./outline";

export interface Key {
  name: string;
  help: string;
  form: string;
  isOptional: boolean;
  choices?: string[];
  range?: [number, number];
}

interface Words {
  tables: Record<string, Key[]>;
  /** The numbers that hold by default, by their keys. */
  usual: Record<"cells" | "things" | "lights", Record<string, number>>;
  textures: string[];
  surfaces: string[];
  sprites: string[];
  skies: string[];
  sounds: string[];
}

export class Vocabulary {
  readonly words: Words;

  constructor(engine: Engine) {
    this.words = JSON.parse(engine.ask("vocabulary", {}));
  }

  /** Those of the table at a path, in a level or else in a game file. */
  keys(path: Path, isGameFile = false): Key[] {
    const { tables } = this.words;
    const names = path.filter((step) => typeof step === "string");
    let table = names.length === 0 && isGameFile ? "(game)" : "";
    for (const name of names) {
      const within = (step: string) => (table && table !== "alone" ? `${table}.${step}` : step);
      const form = tables[table]?.find((key) => key.name === name)?.form;
      // A choice has actions of its own, and a list of textures has tables of them.
      const special = name === "do" ? "triggers.do" : name === "textures" ? "(texture)" : within(name);
      const known = [special, within("*"), `(${form})`].find((it) => Object.hasOwn(tables, it));
      table = known ?? within(name);
    }
    const keys = Object.hasOwn(tables, table) ? (tables[table] ?? []) : [];
    // The reader takes any text as a thing's kind, since a game may define that later.
    const refined = (key: Key) =>
      key.name === "kind" ? "kind" : table === "sky" && key.name === "image" ? "sky" : key.form;
    return keys.map((key) => ({ ...key, form: refined(key) }));
  }

  /** The key that a path ends in. */
  key(path: Path, isGameFile = false): Key | undefined {
    const names = path.filter((step) => typeof step === "string");
    return this.keys(names.slice(0, -1), isGameFile).find(({ name }) => name === names.at(-1));
  }
}
