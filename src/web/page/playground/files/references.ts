// The places where a project's texts name one of its files.

import { baseName, type Project, resolved } from "../project";
import { written } from "../text/outline";

/** The texts that name a file, as they must be once that has another name in the same folder. */
export function withPathChanged(project: Project, old: string, path: string): Map<string, string> {
  const changed = new Map<string, string>();
  for (const [own, text] of project.texts) {
    // An exit names a level as the game's list does.
    const bases = project.texts.has(old) ? [own, project.main] : [own];
    const renamed = (given: string) =>
      given.endsWith(baseName(old)) && bases.some((base) => resolved(base, given) === old)
        ? given.slice(0, -baseName(old).length) + baseName(path)
        : undefined;
    const requoted = (whole: string, _quote: string, given = "") => {
      const name = renamed(given);
      return name === undefined ? whole : written(name);
    };
    // cub3D has a path after two letters, to the end of its line.
    const after = /\.cub$/i.test(own)
      ? text.replace(/(?<=^\s*[A-Z]{1,2}[ \t]+)\S.*?(?=\s*$)/gm, (given) => renamed(given) ?? given)
      : text.replace(/(["'])([^"'\n]*)\1/g, requoted);
    if (after !== text) changed.set(own, after);
  }
  return changed;
}
