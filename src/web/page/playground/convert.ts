// Making the open level one that the page can edit, with no loss of the user's own text.

import type { Bench } from "./bench";
import { folderOf } from "./project";
import { quoted, readSheet, type Sheet } from "./sheet";

/** The level's text, shown in the editor. One in another format gets a native copy, which takes its place. */
export function nativeSheet(bench: Bench): Sheet {
  const own = ownSheet(bench);
  return own?.isNative() ? own : copy(bench);
}

/** As `nativeSheet`, with a grid and a legend. */
export function paintableSheet(bench: Bench): Sheet {
  const own = ownSheet(bench);
  if (own?.symbols.size) return own;
  const changes = own?.addLegend();
  if (changes) {
    bench.editor.change(changes);
    const sheet = readSheet(bench.editor.text);
    if (sheet?.symbols.size && bench.isPlayable()) return sheet;
    bench.editor.undo();
    bench.isPlayable();
  }
  return copy(bench, true);
}

function ownSheet(bench: Bench): Sheet | undefined {
  if (!bench.isPlayable()) throw new Error("Mend the error in the text first.");
  bench.catchUp();
  bench.showFile(bench.levelPath());
  return readSheet(bench.editor.text);
}

/** The old file stays as it is. */
function copy(bench: Bench, needsLegend = false): Sheet {
  const [old, { project }] = [bench.levelPath(), bench];
  const text = bench.engine.ask("convert", { level: bench.level });
  const sheet = readSheet(text);
  if (!sheet || (needsLegend && !sheet.symbols.size)) {
    throw new Error("This level has too many different cells for a legend.");
  }
  const extension = old.match(/\.[^./]*$/)?.[0] ?? "";
  const stem = old.slice(0, old.length - extension.length);
  let ending = ".toml";
  for (let number = 2; project.texts.has(stem + ending); number++) ending = `-${number}.toml`;
  const texts = new Map<string, string>();
  if (old === project.main) project.main = stem + ending;
  else {
    // The game's list names it, and so may an exit in any level.
    const place = (path: string, from: string) => new URL(`./${path}`, `file:///${from}`).href;
    const rename = (whole: string, _quote: string, path: string) =>
      place(path, folderOf(project.main)) === place(old, "")
        ? quoted(path.slice(0, path.length - extension.length) + ending)
        : whole;
    const renamed = (text: string) => text.replace(/(["'])([^"'\n]+)\1/g, rename);
    for (const path of [project.main, ...bench.report.levels].filter((path) => path !== old)) {
      const before = project.texts.get(path) ?? "";
      if (renamed(before) !== before) texts.set(path, renamed(before));
    }
    if (!texts.has(project.main))
      throw new Error(`${project.main} names this level in a way that cannot be changed.`);
  }
  bench.add(texts.set(stem + ending, text), new Map());
  return sheet;
}
