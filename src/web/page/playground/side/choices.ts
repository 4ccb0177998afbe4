// Rows of pictures to choose from: the legend's symbols, the things, the textures and the skies.

import { find, make } from "../../player/dom";
import type { Bench } from "../bench";
import { read } from "../files/dropped";
import { attempt, button } from "../notice";
import { baseName, folderOf, freePath, PICTURE, relative } from "../project";
import { isTable, type Table, type Value } from "../text/outline";
import type { Sheet } from "../text/sheet";
import { copyOf, pictureName, type Swatches } from "./swatches";

export interface Choice<Meaning> {
  meaning: Meaning;
  label: string;
  swatch: () => HTMLCanvasElement;
  /** It shows in the picture's corner. */
  symbol?: string;
}

/** The sprites that are scenery, and no part of a creature or a weapon. */
const SCENERY = ["tree", "statue", "barrel", "brazier", "lamp", "bones"];

export function gallery<Meaning>(
  choices: Choice<Meaning>[],
  isChosen: (meaning: Meaning) => boolean,
  choose: (meaning: Meaning) => void,
): HTMLElement {
  const card = ({ meaning, label, swatch, symbol }: Choice<Meaning>) => {
    const looks = { title: label, ariaPressed: String(isChosen(meaning)), value: symbol ?? label };
    const own = button(copyOf(swatch()), () => choose(meaning), looks);
    own.append(...(symbol ? [make("kbd", {}, symbol)] : []), make("span", {}, label));
    return own;
  };
  return make("div", { className: "gallery" }, ...choices.map(card));
}

export function symbols(sheet: Sheet, swatches: Swatches): Choice<string>[] {
  const [defaults, list] = [sheet.outline.table(["defaults"]), swatches.list()];
  const named = (value: Value | undefined) => baseName(pictureName(value, list)).replace(/\.\w+$/, "");
  return [...sheet.symbols].map(([symbol, own]) => {
    const keys = { ...defaults, ...own };
    const thing: Table = isTable(keys.thing) ? keys.thing : { kind: keys.thing };
    const solid = ["wall", "door", "pane"].find((key) => keys[key]);
    const texture = solid ? keys[solid] : (keys.floor ?? "flagstone");
    const label = () => {
      if (keys.void || keys.start !== undefined) return keys.void ? "void" : "start";
      if (keys.thing) return String(thing.kind ?? named(thing.sprite));
      if (solid === "wall" && typeof own.top === "number") return `${named(texture)} to ${own.top}`;
      if (solid) return named(texture) === solid ? solid : `${named(texture)} ${solid}`;
      const height =
        typeof keys.floor_height === "number"
          ? ` at ${keys.floor_height}`
          : keys.floor_height
            ? " slope"
            : "";
      return `${named(texture)}${height || (keys.ceiling ? ", roofed" : " floor")}`;
    };
    const swatch = () =>
      keys.thing ? swatches.ofThing(thing) : swatches.ofTexture(keys.void ? "" : texture);
    return { meaning: symbol, symbol, label: label(), swatch };
  });
}

function ownPictures({ project }: Bench, level: string): string[] {
  const paths = [...project.media.keys()].filter((path) => PICTURE.test(path));
  return paths
    .map((path) => relative(level, path))
    .map((path) => (path.startsWith("../") ? path : `./${path}`));
}

export function kinds(bench: Bench, swatches: Swatches): Choice<string>[] {
  return (bench.survey?.kinds ?? []).map((kind) => ({
    meaning: kind,
    label: kind,
    swatch: () => swatches.ofThing({ kind }),
  }));
}

export function things(bench: Bench, swatches: Swatches): Choice<Table>[] {
  const scenery = [
    ...SCENERY.filter((name) => !bench.survey?.kinds.includes(name)),
    ...ownPictures(bench, bench.levelPath()),
  ];
  return [
    ...kinds(bench, swatches).map((choice) => ({ ...choice, meaning: { kind: choice.meaning } })),
    ...scenery.map((sprite) => ({
      meaning: { sprite },
      label: baseName(sprite),
      swatch: () => swatches.ofTexture(sprite),
    })),
  ];
}

/** The project's pictures, and then some that are built in. */
export function pictures(
  bench: Bench,
  builtIn: string[],
  swatch: (name: string) => HTMLCanvasElement,
): Choice<Value>[] {
  const names = [...ownPictures(bench, bench.levelPath()), ...builtIn];
  return names.map((name) => ({ meaning: name, label: baseName(name), swatch: () => swatch(name) }));
}

/** Has the user choose in a dialog. If it `takesFiles`, they may also add a picture of their own, or give a colour. */
export function pick(
  bench: Bench,
  title: string,
  choices: Choice<Value | undefined>[],
  [old, takesFiles]: [Value | undefined, boolean],
  onChoose: (value: Value | undefined) => void,
): void {
  const [dialog, file] = [find<HTMLDialogElement>("picker"), find<HTMLInputElement>("picker-file")];
  const colour = find<HTMLInputElement>("picker-colour");
  const choose = (value: Value | undefined) => {
    dialog.close();
    onChoose(value);
  };
  const add = async (own: File) => {
    const [[name, bytes] = []] = await read([[own.name, own]]);
    if (!name || !bytes) return;
    // This refuses what is no picture.
    if (title !== "Sky") bench.engine.ask("swatch", { name }, bytes);
    const path = freePath(bench.project, folderOf(bench.levelPath()) + name);
    bench.add(new Map(), new Map([[path, bytes]]));
    choose(`./${baseName(path)}`);
  };
  file.onchange = () => {
    const [own] = Array.from(file.files ?? []);
    file.value = "";
    if (own) attempt(() => add(own));
  };
  colour.onchange = () => attempt(() => choose(colour.value));
  find("picker-title").textContent = title;
  find("picker-own").hidden = !takesFiles;
  find("picker-paint").hidden = title === "Sky";
  find("picker-choices").replaceChildren(gallery(choices, (meaning) => meaning === old, choose));
  dialog.showModal();
}
