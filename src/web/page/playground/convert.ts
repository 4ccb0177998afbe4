// Making the open level one that the page can edit, with no loss of the user's own text.

import type { Bench } from "./bench";
import { withPathChanged } from "./files/references";
import { freePath } from "./project";
import { Outline } from "./text/outline";
import { Sheet } from "./text/sheet";

/** That of a text which is a native map. */
export function sheetOf(text: string): Sheet | undefined {
  const outline = Outline.of(text);
  return outline?.get(["map"]) ? new Sheet(outline) : undefined;
}

/** The level's. One in another format gets a native copy, which takes its place. */
export function nativeSheet(bench: Bench): Sheet {
  return ownSheet(bench) ?? copy(bench);
}

/** As `nativeSheet`, with a grid and a legend. */
export function paintableSheet(bench: Bench): Sheet {
  const own = ownSheet(bench);
  if (own?.symbols.size) return own;
  const changes = own?.addLegend();
  if (changes) {
    bench.change(bench.levelPath(), changes);
    const sheet = sheetOf(bench.editor.text);
    if (sheet?.symbols.size && bench.isPlayable()) return sheet;
    bench.editor.undo();
    bench.isPlayable();
  }
  return copy(bench, true);
}

function ownSheet(bench: Bench): Sheet | undefined {
  if (!bench.isPlayable()) throw new Error("Mend the error in the text first.");
  bench.catchUp();
  if (!bench.project.texts.has(bench.levelPath()))
    throw new Error("A WAD's levels are changed in a Doom editor.");
  return sheetOf(bench.textOf(bench.levelPath()));
}

/** The old file stays as it is. */
function copy(bench: Bench, needsLegend = false): Sheet {
  const [old, { project }] = [bench.levelPath(), bench];
  const text = bench.engine.ask("convert", { level: bench.level });
  const sheet = sheetOf(text);
  if (!sheet || (needsLegend && !sheet.symbols.size)) {
    throw new Error("This level has too many different cells for a legend.");
  }
  const path = freePath(project, old.replace(/(\.[^./]*)?$/, ".toml"));
  const texts = withPathChanged(project, old, path);
  if (old === project.main) project.main = path;
  else if (!texts.has(project.main)) {
    throw new Error(`${project.main} names this level in a way that cannot be changed.`);
  }
  texts.delete(old);
  bench.add(texts.set(path, text), new Map());
  bench.showFile(path);
  return sheet;
}
