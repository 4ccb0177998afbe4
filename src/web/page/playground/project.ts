// A game's files, and the examples.

import type { Bytes } from "../player/engine";

export interface Project {
  /** The game file, or the lone map. */
  main: string;
  texts: Map<string, string>;
  /** Pictures and sounds. */
  media: Map<string, Bytes>;
}

/** Each has its main file first. */
const EXAMPLES: Record<string, string[]> = {
  "The demo": ["episode/game.toml", "demo.toml", "episode/harbour.toml", "episode/spire.toml"],
  "A first room": ["tiny.toml"],
  "A small game": ["starter/game.toml", "starter/yard.toml", "starter/cellar.toml"],
  "Shapes and storeys": ["keep.toml"],
  "A museum": ["museum/game.toml", "museum/halls.toml"],
  "By day": ["day.toml"],
  "By night": ["night.toml"],
};
export const DEMO = "The demo";
export const EXAMPLE_NAMES = Object.keys(EXAMPLES);

export function example(name: string): Project | undefined {
  const paths = Object.hasOwn(EXAMPLES, name) ? EXAMPLES[name] : undefined;
  const texts = new Map(paths?.map((path) => [path, MAPS[path] ?? ""]));
  return paths?.[0] ? { main: paths[0], texts, media: new Map() } : undefined;
}

export function copyOf({ main, texts, media }: Project): Project {
  return { main, texts: new Map(texts), media: new Map(media) };
}

/** With only the files that loading read. A path may lead into a zip. */
export function usedPart({ main, texts, media }: Project, read: string[]): Project {
  const paths = new Set([main, ...read]);
  const isUsed = ([path]: [string, unknown]) =>
    paths.has(path) || (/\.zip$/i.test(path) && read.some((inner) => inner.startsWith(`${path}/`)));
  return { main, texts: new Map([...texts].filter(isUsed)), media: new Map([...media].filter(isUsed)) };
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
