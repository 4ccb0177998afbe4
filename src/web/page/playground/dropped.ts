// Files that are dropped or opened: a zip or a map starts a project, and pictures join the open one.

import type { Bytes } from "../player/engine";
import { unpack } from "./archive";
import type { Bench } from "./bench";
import { decorate, PICTURE, SOUND } from "./decorate";
import { notify } from "./notice";
import { baseName, folderOf, type Project } from "./project";

/** Each by its path, which has folders only if a folder was dropped. */
export type Files = Map<string, Bytes>;

const MOST_BYTES = 256 << 20;
const MOST_FILES = 4096;
/** The best sign of the main file comes first. */
const MAIN = [
  /(^|\/)game\.toml$/,
  /\.(toml|tmx|tmj|cub)$/i,
  /^(?!.*(readme|licen[cs]e|\.(ts[xj]|t[xj]|md)$))/i,
];

export async function read(files: [path: string, File][]): Promise<Files> {
  const shown = files.filter(([path]) => !baseName(path).startsWith("."));
  if (shown.length > MOST_FILES || shown.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`The playground takes up to ${MOST_FILES} files and ${MOST_BYTES >> 20} MiB at once.`);
  }
  const entry = async ([path, file]: [string, File]) =>
    [path, new Uint8Array(await file.arrayBuffer())] as const;
  return new Map(await Promise.all(shown.map(entry)));
}

/** The files of a drop, with those in its folders. It must be called as the drop happens. */
export async function gather({ items }: DataTransfer): Promise<[string, File][]> {
  const found: [string, File][] = [];
  const queue: FileSystemEntry[] = [];
  for (const item of Array.from(items)) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) queue.push(entry);
    else if (file) found.push([file.name, file]);
  }
  for (const entry of queue) {
    if (queue.length > 2 * MOST_FILES) throw new Error("That folder holds too many files.");
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      found.push([entry.fullPath.slice(1), file]);
    } else if (!entry.name.startsWith(".")) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
      for (let some = await next(); some.length; some = await next()) queue.push(...some);
    }
  }
  return found;
}

function sort(files: Files): Omit<Project, "main"> {
  const sorted = { texts: new Map<string, string>(), media: new Map<string, Bytes>() };
  for (const [path, bytes] of files) {
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
    const text = PICTURE.test(path) || SOUND.test(path) ? "\0" : new TextDecoder(encoding).decode(bytes);
    if (text.includes("\0")) sorted.media.set(path, bytes);
    else sorted.texts.set(path, text);
  }
  return sorted;
}

/** Gives the project that they start, or else adds them to the open one. */
export async function take(files: Files, bench: Bench): Promise<[name: string, Project] | undefined> {
  const zip = [...files].find(([path]) => /\.zip$/i.test(path));
  if (zip && files.size === 1) {
    const { main, files } = unpack(bench.engine, ...zip);
    return [zip[0], { main, ...sort(files) }];
  }

  const { texts, media } = sort(files);
  const { project, report } = bench;
  // A picture of a known name is a new version. A map of one is not, unless the game lacks it.
  const wanted = (path: string) =>
    report.files.find((own) => baseName(own) === baseName(path) && !project.texts.has(own));
  const placed = <Content>(all: Map<string, Content>) =>
    new Map([...all].map(([path, content]) => [wanted(path) ?? folderOf(bench.levelPath()) + path, content]));
  if ([...texts.keys()].every(wanted) && [...files.keys()].some(wanted)) {
    bench.add(placed(texts), placed(media));
    bench.arrange();
    notify(`Added ${[...files.keys()].map(baseName).join(", ")}.`);
    return undefined;
  }
  const paths = [...texts.keys()].sort((one, other) => one.split("/").length - other.split("/").length);
  const game = paths.find((path) => /^\s*\[game\]/m.test(texts.get(path) ?? ""));
  const main = game ?? MAIN.flatMap((sign) => paths.filter((path) => sign.test(path)))[0];
  if (main) return [main, { main, texts, media }];
  await decorate(media, bench);
  return undefined;
}
