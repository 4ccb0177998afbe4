// Reading the files that are dropped or opened.

import type { Bytes } from "../../player/engine";
import { baseName, PICTURE, type Project, SOUND, wadSort } from "../project";

/** Each by its path, which has folders only if a folder was dropped. */
export type Files = Map<string, Bytes>;

const MOST_BYTES = 256 << 20;
const MOST_FILES = 4096;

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

export function sort(files: Files): Omit<Project, "main"> {
  const sorted = { texts: new Map<string, string>(), media: new Map<string, Bytes>() };
  for (const [path, bytes] of files) {
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
    const text =
      PICTURE.test(path) || SOUND.test(path) || wadSort(bytes)
        ? "\0"
        : new TextDecoder(encoding).decode(bytes);
    if (text.includes("\0")) sorted.media.set(path, bytes);
    else sorted.texts.set(path, text);
  }
  return sorted;
}
