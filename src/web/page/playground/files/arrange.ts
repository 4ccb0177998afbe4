// Files that were dropped loose, moved to where their map looks for them.

import { baseName, type Project, relative } from "../project";

/** A path cannot lead above the top, so a project whose map does that moves down into this. */
const FOLDER = "maps/";

/** Each may bring in files that name others, as a tileset does its images. */
export const MOST_ROUNDS = 8;

/** One step, given the paths that loading looked for. There is nothing if no file has to move. */
export function arranged(project: Project, sought: string[]): Project | undefined {
  const isAbove = (path: string) => path.startsWith("../");
  const own = [...project.texts.keys(), ...project.media.keys()];
  const [held, wanted] = [new Set(own), new Set(sought)];
  const spare = own.filter((path) => isAbove(path) || !wanted.has(path));
  const loose = new Map(spare.map((path) => [baseName(path).toLowerCase(), path]));
  const moves = new Map<string, string>();
  for (const path of sought.filter((path) => !path.startsWith("/") && (isAbove(path) || !held.has(path)))) {
    const found = loose.get(baseName(path).toLowerCase());
    if (found) moves.set(found, path);
  }
  if (!moves.size) return madeRelative(project, sought, loose);
  const lowered = (path: string) => (isAbove(path) ? path.slice("../".length) : FOLDER + path);
  const isLowered = [...moves.values()].some(isAbove);
  const place = (path: string) => (isLowered ? lowered(moves.get(path) ?? path) : (moves.get(path) ?? path));
  const moved = <Content>(all: Map<string, Content>) =>
    new Map([...all].map(([path, it]) => [place(path), it]));
  return { main: place(project.main), texts: moved(project.texts), media: moved(project.media) };
}

/** A path from the top of its author's disk leads nowhere here, so the text is given that of the loose file. */
function madeRelative(project: Project, sought: string[], loose: Map<string, string>): Project | undefined {
  const texts = new Map(project.texts);
  for (const name of new Set(sought.map(baseName))) {
    const found = loose.get(name.toLowerCase());
    const ending = name.replace(/[^\w]/g, "\\$&");
    const absolute = new RegExp(`(?<=^|[\\s"'])(?:[A-Za-z]:|~)?[/\\\\][^"'\\n]*?${ending}`, "gm");
    for (const [path, text] of texts) {
      if (found)
        texts.set(
          path,
          text.replace(absolute, () => `./${relative(path, found)}`),
        );
    }
  }
  return [...texts].some(([path, text]) => text !== project.texts.get(path))
    ? { ...project, texts }
    : undefined;
}
