// A game's files, the examples, and keeping them in the browser.

import { delMany, get, keys, set } from "idb-keyval";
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

const TEXTS = "skycaster texts of ";
const MEDIA = "skycaster media of ";
const LAST = "skycaster last project";

export function isExample(name: string): boolean {
  return Object.hasOwn(EXAMPLES, name);
}

/** Where storage is switched off nothing was kept, and the first change says so. */
async function read<Value>(key: string): Promise<Value | undefined> {
  try {
    return await get<Value>(key);
  } catch {
    return undefined;
  }
}

export async function names(): Promise<string[]> {
  const all = await (async () => keys())().catch(() => []);
  const kept = all.map(String).flatMap((key) => (key.startsWith(TEXTS) ? key.slice(TEXTS.length) : []));
  return [...new Set([...Object.keys(EXAMPLES), ...kept])];
}

/** As it was left. An example that has not been changed is not kept, so it is always the latest. */
export async function load(name: string): Promise<Project | undefined> {
  const kept = await read<Omit<Project, "media">>(TEXTS + name);
  if (kept) return { ...kept, media: (await read(MEDIA + name)) ?? new Map() };
  const paths = isExample(name) ? EXAMPLES[name] : undefined;
  const texts = new Map(paths?.map((path) => [path, MAPS[path] ?? ""]));
  return paths?.[0] ? { main: paths[0], texts, media: new Map() } : undefined;
}

/** The texts are kept apart from the media, since they are written on each key. */
export async function keepTexts(name: string, { main, texts }: Project): Promise<void> {
  await set(TEXTS + name, { main, texts });
}

export async function keepWhole(name: string, project: Project): Promise<void> {
  await Promise.all([set(MEDIA + name, project.media), keepTexts(name, project)]);
}

export async function forget(name: string): Promise<void> {
  await delMany([TEXTS + name, MEDIA + name]);
}

export function last(): Promise<string | undefined> {
  return read(LAST);
}

export async function keepLast(name: string): Promise<void> {
  await set(LAST, name);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
