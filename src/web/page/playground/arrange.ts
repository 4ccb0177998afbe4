// Files that were dropped loose, moved to where their map looks for them.

import { baseName, type Project } from "./project";

/** A path cannot lead above the top, so a project whose map does that moves down into this. */
const FOLDER = "maps/";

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
  if (!moves.size) return undefined;
  const lowered = (path: string) => (isAbove(path) ? path.slice("../".length) : FOLDER + path);
  const isLowered = [...moves.values()].some(isAbove);
  const place = (path: string) => (isLowered ? lowered(moves.get(path) ?? path) : (moves.get(path) ?? path));
  const moved = <Content>(all: Map<string, Content>) =>
    new Map([...all].map(([path, it]) => [place(path), it]));
  return { main: place(project.main), texts: moved(project.texts), media: moved(project.media) };
}
