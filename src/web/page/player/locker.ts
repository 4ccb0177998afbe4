// Finding a packed game's saves, though its page may have moved and other games share its host.

import type { Bytes } from "./engine";
import { type Locker, OWN_PREFIX, prefixAt, stored } from "./saves";

export const GAME = "game.zip";
/** The milliseconds for which the start waits to hear what is at another path. */
const PATIENCE = 5000;

/** A title as it starts the name of a file. */
export function slug(title: string): string {
  return (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

export async function findLocker(title: string, zip: Bytes): Promise<Locker> {
  // itch.io gives each upload a new path on one host, but always frames it in its author's own site.
  const framer = top !== self && document.referrer ? new URL(document.referrer).hostname : "";
  const author = title && framer.endsWith(".itch.io") ? framer : "";
  const locker = { game: title || "game", prefix: author ? prefixAt(author) : OWN_PREFIX };
  const start = [...slug(locker.game)].slice(0, 32).join("");
  const isOwn = (name: string) => name.match(/^(.*)-[0-9a-f]{8}(?:\.\w+)?\.save/)?.[1] === start;
  const savesAt = (prefix: string) => stored(prefix).filter(([name]) => isOwn(name));
  if (savesAt(locker.prefix).length) return locker;

  const paths = stored("skycaster:/").flatMap(
    ([key]) => `/${key}`.match(/^(\/(?:[^/]+\/)*):[^/]*$/)?.[1] ?? [],
  );
  const others = [...new Set(paths)].filter((path) => savesAt(prefixAt(path)).length);
  others.sort((one, other) => other.localeCompare(one, "en", { numeric: true }));
  const found = await Promise.all(others.map((path) => (author ? "same" : look(path, zip))));
  const best = found.findIndex((what) => what === "same" || (what === "nothing" && title));
  const from = prefixAt(others[best] ?? "");
  try {
    for (const [name, text] of best < 0 ? [] : savesAt(from)) {
      localStorage.setItem(locker.prefix + name, text);
      // So the next move finds these saves, and not older ones.
      if (found[best] === "nothing") localStorage.removeItem(from + name);
    }
    return locker;
  } catch {
    return { ...locker, inherits: from };
  }
}

/** What is now at a path of this host: this very game, nothing, or for all we know another. */
async function look(path: string, zip: Bytes): Promise<"same" | "nothing" | "other"> {
  const get = (name: string) =>
    fetch(path + name, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  const isGone = ({ status }: Response) => [403, 404, 410].includes(status);
  try {
    const response = await get(GAME);
    if (isGone(response)) return isGone(await get("")) ? "nothing" : "other";
    const bytes = new Uint8Array(await response.arrayBuffer());
    return bytes.length === zip.length && bytes.every((byte, at) => byte === zip[at]) ? "same" : "other";
  } catch {
    return "other";
  }
}
