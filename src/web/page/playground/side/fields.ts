// The controls of a form. Each sets one key, and is made from that key's declaration.

import { make } from "../../player/dom";
import type { Bench } from "../bench";
import { sheetOf } from "../convert";
import { attempt, button } from "../notice";
import { baseName } from "../project";
import { namesFor } from "../text/names";
import { isTable, type Value, written } from "../text/outline";
import type { Key } from "../text/vocabulary";
import { type Choice, kinds, pick, pictures } from "./choices";
import { copyOf, pictureName, type Swatches } from "./swatches";

export interface Field {
  key: Key;
  label: string;
  value?: Value;
  /** What holds while it has no value. */
  usual?: Value;
  /** The height of the floor just beyond one of its sides, if it is a floor. */
  beyond?(side: string): number | undefined;
  /** With no value, the key is taken out. */
  set(value: Value | undefined): void;
  showInText(): void;
}

const SLOPES = { "": [], "west to east": ["west", "east"], "north to south": ["north", "south"] };

/** The level's, or else the first that is built in, which is the default. */
function skyOf(bench: Bench): string {
  const own = sheetOf(bench.textOf(bench.levelPath()))?.outline.get(["sky", "image"]);
  return String(own ?? bench.vocabulary.words.skies[0]);
}

function select(options: [label: string, value: string][], chosen: string, deed: (value: string) => void) {
  const list = make(
    "select",
    {},
    ...options.map(([label, value]) => new Option(label, value, false, value === chosen)),
  );
  list.onchange = () => attempt(() => deed(list.value));
  return list;
}

function number(
  key: Key,
  label: string,
  value: Value | undefined,
  usual: Value | undefined,
  set: Field["set"],
): HTMLElement {
  const [least = -Infinity, most = Infinity] = key.range ?? [];
  const isAngle = /heading|rotate|turn/.test(key.name);
  const step = isAngle ? 45 : most <= 1 ? 0.1 : /height|^(top|z|lift|intensity)$/.test(key.name) ? 0.25 : 1;
  const placeholder = typeof usual === "number" ? String(usual) : "";
  const input = make("input", {
    type: "number",
    step: "any",
    value: String(value ?? ""),
    placeholder,
    ariaLabel: label,
  });
  const give = (wanted: number) =>
    set(isAngle ? (wanted + 360) % 360 : Math.max(least, Math.min(most, wanted)));
  input.onchange = async () => {
    const typed = input.value ? input.valueAsNumber : undefined;
    // If the value is taken, the row is made again with it.
    input.value = String(value ?? "");
    await attempt(() => (typed === undefined ? set(undefined) : give(typed)));
  };
  const nudge = (sign: string, by: number) =>
    button(sign, () => give(Number(input.value || placeholder) + by), {
      ariaLabel: `${label} ${by < 0 ? "down" : "up"}`,
    });
  return make("div", { className: "stepper" }, nudge("−", -step), input, nudge("+", step));
}

function captioned(caption: string, control: HTMLElement): HTMLElement {
  control.dataset.caption = caption;
  return control;
}

/** A number, or two for a slope. Any other plane is left to the text. */
function height({ key, label, value, usual, set, beyond }: Field): HTMLElement[] | undefined {
  const plane = isTable(value) ? value : {};
  const found = Object.entries(SLOPES).find(([, sides]) => String(sides) === String(Object.keys(plane)));
  if (!found || Array.isArray(value)) return undefined;
  const [way, sides] = found;
  const first = Number(
    Object.values(plane)[0] ?? (typeof value === "number" ? value : typeof usual === "number" ? usual : 0),
  );
  const tilt = (chosen: string) => {
    const [from, to] = SLOPES[chosen as keyof typeof SLOPES];
    const [start = first, end = first] = [from, to].map((side) => (side ? beyond?.(side) : undefined));
    // A ramp joins the floors at its two ends, unless they are level with each other.
    set(from && to ? { [from]: start, [to]: end === start ? start + 0.5 : end } : first);
  };
  const ways = select(
    Object.keys(SLOPES).map((it) => [it ? `Slope ${it.replace(" to ", "–")}` : "Flat", it]),
    way,
    tilt,
  );
  ways.ariaLabel = `${label} slope`;
  const end = (side: string) =>
    captioned(
      side,
      number(key, `${label} at the ${side}`, plane[side], 0, (it) => set({ ...plane, [side]: it ?? 0 })),
    );
  return [
    ...(way
      ? sides.map(end)
      : [number(key, label, typeof value === "number" ? value : undefined, usual, set)]),
    ways,
  ];
}

function pictured({ key, label, value, usual, set }: Field, bench: Bench, swatches: Swatches): HTMLElement {
  const { words } = bench.vocabulary;
  const sky = () => swatches.ofSky(skyOf(bench));
  const isSky = (it: Value | undefined) => key.name === "ceiling" && (!it || it === "sky");
  const swatchOf = (it: Value | undefined) =>
    key.form === "kind"
      ? swatches.ofThing(isTable(it) ? it : { kind: it })
      : key.form === "sky"
        ? swatches.ofSky(String(it ?? skyOf(bench)))
        : isSky(it)
          ? sky()
          : swatches.ofTexture(it);
  const nameOf = (it: Value | undefined) =>
    isSky(it)
      ? "the sky"
      : baseName(pictureName(isTable(it) ? (it.kind ?? it) : it, swatches.list())) || "none";
  const choices = (): Choice<Value | undefined>[] => {
    const unset = { meaning: undefined, label: "Not set", swatch: () => swatchOf(usual) };
    if (key.form === "kind") return [...kinds(bench, swatches), unset];
    if (key.form === "sky") return pictures(bench, words.skies, (name) => swatches.ofSky(name));
    const none = { meaning: 0, label: "No wall", swatch: () => swatches.ofTexture("") };
    const own =
      key.name === "ceiling"
        ? [{ meaning: "sky", label: "The sky", swatch: sky }]
        : key.name === "wall"
          ? [none]
          : [];
    const builtIn = key.name === "sprite" ? words.sprites : words.surfaces;
    return [...own, ...pictures(bench, builtIn, (name) => swatches.ofTexture(name)), unset];
  };
  const open = () => pick(bench, label, choices(), [value, key.form !== "kind"], set);
  const own = button(copyOf(swatchOf(value ?? usual)), open, { className: "pictured", ariaLabel: label });
  const shown = key.form === "sky" ? (value ?? skyOf(bench)) : (value ?? usual);
  own.append(
    make(
      "span",
      { className: value === undefined ? "unset" : "" },
      shown === undefined && !isSky(shown) ? "not set" : nameOf(shown),
    ),
  );
  return own;
}

export function controls(field: Field, bench: Bench, swatches: Swatches): HTMLElement[] {
  const { key, label: ariaLabel, value, usual, set } = field;
  const input = (
    properties: Partial<HTMLInputElement>,
    read: (input: HTMLInputElement) => Value | undefined,
  ) => {
    const own = make("input", { ariaLabel, ...properties });
    own.onchange = () => attempt(() => set(read(own)));
    return [own];
  };
  const listed = (names: string[]) => {
    const all = [...new Set([...names, ...(value === undefined ? [] : [String(value)])])];
    const own = select(
      [["Not set", ""], ...all.map((it): [string, string] => [it, it])],
      String(value ?? ""),
      (it) => set(it || undefined),
    );
    return [Object.assign(own, { ariaLabel })];
  };
  // The tunes are the last of those that are built in.
  const sounds = () => {
    const [all, { words }] = [
      namesFor("sound", bench.levelPath(), bench.project, bench.vocabulary),
      bench.vocabulary,
    ];
    return key.name === "music"
      ? [...all.filter((it) => !words.sounds.includes(it)), ...words.sounds.toReversed()]
      : all;
  };
  const isPlain = typeof value !== "object";
  const makers: Record<string, () => HTMLElement[] | undefined | false> = {
    flag: () => input({ type: "checkbox", checked: value === true }, ({ checked }) => checked),
    number: () => isPlain && [number(key, ariaLabel, value === false ? undefined : value, usual, set)],
    height: () => height(field),
    pair: () => {
      const pair = Array.isArray(value) ? value : [0, 0];
      return ["x", "y"].map((name, axis) =>
        captioned(
          name,
          number(key, `${ariaLabel} ${name}`, pair[axis], 0, (it) => set(pair.with(axis, it ?? 0))),
        ),
      );
    },
    color: () =>
      input(
        { type: "color", value: String(value ?? "#ffffff").replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3") },
        (it) => it.value,
      ),
    text: () =>
      isPlain &&
      input({ value: value ? String(value) : "", spellcheck: false }, (it) => it.value || undefined),
    choice: () => listed(key.choices ?? []),
    sound: () => isPlain && listed(sounds()),
    texture: () => [pictured(field, bench, swatches)],
    kind: () => [pictured(field, bench, swatches)],
    sky: () => [pictured(field, bench, swatches)],
  };
  const inText = () => [
    button(value === undefined ? "Write it in the text" : written(value), field.showInText, {
      className: "code",
    }),
  ];
  return makers[key.form]?.() || inText();
}
