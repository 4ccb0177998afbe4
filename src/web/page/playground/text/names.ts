// The names that a value may be: the built-in ones, and those that the project gives.

import type { Survey } from "../../player/engine";
import { PICTURE, type Project, relative, SOUND } from "../project";
import type { Vocabulary } from "./vocabulary";

/** For a value of some form in the text at `path`. The texts are searched, since they may be half typed. */
export function namesFor(
  form: string,
  path: string,
  project: Project,
  { words }: Vocabulary,
  survey?: Survey,
): string[] {
  const own = (sort: RegExp) =>
    [...project.media.keys()].filter((it) => sort.test(it)).map((it) => relative(path, it));
  const texts = [path, project.main].map((it) => project.texts.get(it) ?? "").join("\n");
  const found = (pattern: RegExp) => [...texts.matchAll(pattern)].flatMap(([, name]) => name ?? []);
  const weapons = () => [...found(/\[weapons\.([\w-]+)\]/g), "staff", "fireball"];
  const levels = [...project.texts.keys()].filter((it) => it !== project.main);
  const lists: Record<string, () => string[]> = {
    texture: () => [...own(PICTURE), ...words.textures],
    sky: () => [...words.skies, ...own(PICTURE)],
    sound: () => [...own(SOUND), ...words.sounds],
    kind: () => [...(survey?.kinds ?? []), ...found(/\[kinds\.([\w-]+)\]/g)],
    weapon: weapons,
    items: () => ["health", "ammo", ...weapons(), ...found(/\bammo\s*=\s*["']([^"'\n]+)/g)],
    place: () => found(/\bname\s*=\s*["']([^"'\n]+)/g).filter((name) => !survey?.titles.includes(name)),
    level: () => levels.map((it) => relative(project.main, it)),
  };
  return [...new Set(lists[form]?.())];
}
