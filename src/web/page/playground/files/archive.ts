// A project as a zip, with the user's files just as they are.

import { strToU8, zipSync } from "fflate";
import type { Bytes, Engine } from "../../player/engine";
import { baseName, folderOf, type Project } from "../project";

/** It holds the main file's path, where a zip's reader would not find that unaided. */
export const POINTER = ".skycaster-main";

export function zipOf(files: Iterable<readonly [string, Uint8Array]>): Bytes {
  return zipSync(Object.fromEntries(files), { level: 1, mtime: "1980-01-02T12:00" }).slice();
}

/** Every text, and every picture or sound that the game uses or a text names outside its comments. */
export function worthKeeping(project: Project, used: Project): Project {
  const texts = [...project.texts.values()].map((text) => text.replace(/^\s*#.*/gm, "").toLowerCase());
  const isNamed = (name: string) => name && texts.some((text) => text.includes(name.toLowerCase()));
  // A cube is named by its folder.
  const isWanted = (path: string) =>
    used.media.has(path) || isNamed(baseName(path)) || isNamed(baseName(folderOf(path).slice(0, -1)));
  return { ...project, media: new Map([...project.media].filter(([path]) => isWanted(path))) };
}

export function pack(engine: Engine, { main, texts, media }: Project): Bytes {
  const all = [...media, ...[...texts].map(([path, text]) => [path, strToU8(text)] as const)];
  const folder = folderOf(main);
  const staysInside =
    all.every(([path]) => path.startsWith(folder)) &&
    [...texts.values()].every((text) => !/\.\.[/\\]/.test(text));
  const inner = (path: string) => (staysInside ? path.slice(folder.length) : path);
  const files = all
    .map(([path, bytes]) => [inner(path), bytes] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const zip = zipOf(files);
  if (inner(main) === "game.toml" || unpack(engine, "game.zip", zip).main === inner(main)) return zip;
  return zipOf([...files, [POINTER, strToU8(`${inner(main)}\n`)]]);
}

/** All of a zip's files but the hidden ones, and which is its game if one loads. */
export function unpack(
  engine: Engine,
  path: string,
  zip: Bytes,
): { main: string | null; files: Map<string, Bytes> } {
  const { main, sizes } = engine.ask("unzip", { path }, zip);
  let end = 0;
  const slice = (size: number) => {
    end += size;
    return engine.bytes.slice(end - size, end);
  };
  return { main, files: new Map(sizes.map(([name, size]) => [name, slice(size)])) };
}
