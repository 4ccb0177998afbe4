// Joining two tabs' changes to one project.

import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";
import type { Project } from "./project";

/** Past so many characters of difference, a comparison gets coarser and stays quick. */
const SCAN_LIMIT = 5000;

/** The least changes that make one text into another. */
export function changesBetween(old: string, text: string): ChangeSet {
  const changes = diff(old, text, { scanLimit: SCAN_LIMIT }).map(({ fromA, toA, fromB, toB }) => {
    return { from: fromA, to: toA, insert: text.slice(fromB, toB) };
  });
  return ChangeSet.of(changes, old.length, "\n");
}

/** With the changes of both. Where they meet, what each typed is there. */
export function mergedText(base: string, own: string, theirs: string): string {
  if (own === base || own === theirs) return theirs;
  if (theirs === base) return own;
  const changes = changesBetween(base, own).map(changesBetween(base, theirs));
  return changes.apply(Text.of(theirs.split("\n"))).toString();
}

/** A file that one has changed stays, even if the other has removed it. */
function mergedFiles<Content>(
  [base, own, theirs]: [Map<string, Content>, Map<string, Content>, Map<string, Content>],
  join: (base: Content | undefined, own: Content, theirs: Content) => Content,
): Map<string, Content> {
  const merged = new Map<string, Content>();
  for (const path of new Set([...own.keys(), ...theirs.keys()])) {
    const [old, mine, other] = [base.get(path), own.get(path), theirs.get(path)];
    const either = mine === undefined || other === undefined ? (mine ?? other) : join(old, mine, other);
    const content = mine === old ? other : other === old ? mine : either;
    if (content !== undefined) merged.set(path, content);
  }
  return merged;
}

export function mergedProject(base: Project, own: Project, theirs: Project): Project {
  return {
    main: own.main === base.main ? theirs.main : own.main,
    texts: mergedFiles([base.texts, own.texts, theirs.texts], (old, mine, other) =>
      mergedText(old ?? "", mine, other),
    ),
    media: mergedFiles([base.media, own.media, theirs.media], (_, mine) => mine),
  };
}

/** A picture is the same only as itself, since its bytes are never changed. */
export function areAlike(one: Project, other: Project): boolean {
  const match = (files: Map<string, unknown>, others: Map<string, unknown>) =>
    files.size === others.size && [...files].every(([path, content]) => others.get(path) === content);
  return one.main === other.main && match(one.texts, other.texts) && match(one.media, other.media);
}
