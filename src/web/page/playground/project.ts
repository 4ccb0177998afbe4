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

/** A path that a text gives, as the list of files has it. */
export function resolved(text: string, path: string): string {
  const parts: string[] = [];
  for (const part of (folderOf(text) + path).split(/[/\\]/)) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A file's path as a text must give it. */
export function relative(text: string, path: string): string {
  const [from, to] = [folderOf(text).split("/").slice(0, -1), path.split("/")];
  while (from.length && to.length > 1 && from[0] === to[0]) for (const parts of [from, to]) parts.shift();
  return "../".repeat(from.length) + to.join("/");
}

/** The wanted path, or else that with a number before its extension. */
export function freePath({ texts, media }: Project, wanted: string): string {
  const taken = new Set([...texts.keys(), ...media.keys()].map((path) => path.toLowerCase()));
  let path = wanted;
  for (let number = 2; taken.has(path.toLowerCase()); number++)
    path = wanted.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return path;
}

export const PICTURE = /\.(png|jpe?g|bmp|tga|p[bgpn]m|gif|webp|xpm|hdr|dds|exr|ktx2?|x)$/i;
export const SOUND = /\.(wav|ogg|mp3|flac)$/i;

/** What sort of WAD some bytes are, if any. */
export function wadSort(bytes: Bytes): "IWAD" | "PWAD" | undefined {
  return (["IWAD", "PWAD"] as const).find((mark) => String.fromCharCode(...bytes.subarray(0, 4)) === mark);
}
