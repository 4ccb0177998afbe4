// A project of text alone, held in the part of a link that no server is sent.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Project } from "../project";

const MARK = "#level=";
/** The most characters of a link. Deflate can make them 1,000 times as many. */
const LONGEST = 60_000;

export function linkTo({ main, texts }: Project): string {
  const packed = deflateSync(strToU8(JSON.stringify([main, [...texts]])), { level: 9 });
  const code = btoa(strFromU8(packed, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LONGEST) throw new Error("This is too long for a link. Download it as a zip.");
  return new URL(MARK + code, location.href).href;
}

/** Takes the project out of the page's address, so that a reload does not bring it back over changes. */
export function takeFromAddress(): Project | undefined {
  if (!location.hash.startsWith(MARK)) return undefined;
  // A chat may have taken the full stop or the bracket after a link for part of it.
  const [code = ""] = location.hash.slice(MARK.length, MARK.length + LONGEST).match(/^[\w-]*/) ?? [];
  history.replaceState(history.state, "", location.pathname + location.search);
  try {
    const packed = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
    const [main, files]: [unknown, unknown[][]] = JSON.parse(strFromU8(inflateSync(packed)));
    const texts = new Map(files.map(([path, text]) => [String(path), String(text)]));
    if (typeof main === "string" && texts.has(main)) return { main, texts, media: new Map() };
  } catch {
    // It is told below.
  }
  throw new Error("That link is cut off or damaged.");
}
