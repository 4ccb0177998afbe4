// Small pictures of textures, things and skies.

import { context, make, show } from "../../player/dom";
import type { Sample } from "../../player/engine";
import type { Bench } from "../bench";
import { sheetOf } from "../convert";
import { resolved } from "../project";
import { isTable, type Table, type Value } from "../text/outline";

const SIDE = 64;

/** The name, the path or the colour that a texture's value comes to. A number counts in the level's list. */
export function pictureName(value: Value | undefined, list: Value[]): string {
  if (typeof value === "number") return pictureName(list[value - 1], []);
  if (Array.isArray(value)) return pictureName(value[0], list);
  if (isTable(value)) return pictureName(value.image ?? value.frames ?? value.north ?? value.or, list);
  return typeof value === "string" ? value : "";
}

export function copyOf(swatch: HTMLCanvasElement): HTMLCanvasElement {
  const copy = make("canvas", { width: SIDE, height: SIDE, className: "swatch", ariaHidden: "true" });
  context(copy).drawImage(swatch, 0, 0);
  return copy;
}

export class Swatches {
  /** Each with what it was made from, if that can change. */
  private readonly made = new Map<string, [HTMLCanvasElement, unknown]>();

  constructor(private readonly bench: Bench) {}

  private kept(key: string, source: unknown, draw: (canvas: HTMLCanvasElement) => void): HTMLCanvasElement {
    const [known, old] = this.made.get(key) ?? [];
    if (known && old === source) return known;
    const canvas = make("canvas", { width: SIDE, height: SIDE });
    this.made.set(key, [canvas, source]);
    draw(canvas);
    return canvas;
  }

  private colour(fillStyle: string): HTMLCanvasElement {
    return this.kept(fillStyle, null, (canvas) =>
      Object.assign(context(canvas), { fillStyle }).fillRect(0, 0, SIDE, SIDE),
    );
  }

  /** It is blank if there is no such picture, which the list of problems tells. */
  private sampled(sample: Sample, source?: unknown): HTMLCanvasElement {
    const { engine } = this.bench;
    return this.kept(JSON.stringify(sample), source, (canvas) => {
      try {
        const { side } = engine.ask("swatch", sample);
        show(canvas, engine.image({ width: side, height: side }));
      } catch {
        context(canvas).drawImage(this.colour("#2a2428"), 0, 0);
      }
    });
  }

  /** The level's numbered textures. */
  list(): Value[] {
    const own = sheetOf(this.bench.textOf(this.bench.levelPath()))?.outline.get(["map", "textures"]);
    return Array.isArray(own) ? own : this.bench.vocabulary.words.surfaces.slice(0, 16);
  }

  /** A copy of that of one of the project's files. */
  picture(path: string): HTMLCanvasElement {
    return copyOf(this.sampled({ picture: path }, this.bench.project.media.get(path)));
  }

  /** Of a texture as the level's text gives it. */
  ofTexture(value: Value | undefined): HTMLCanvasElement {
    const { bench } = this;
    const name = typeof value === "string" ? value : pictureName(value, this.list());
    if (!name || name.startsWith("#")) return this.colour(name || "#2a2428");
    if (bench.vocabulary.words.textures.includes(name)) return this.sampled({ texture: name });
    const picture = resolved(bench.levelPath(), name);
    return this.sampled({ picture }, bench.project.media.get(picture));
  }

  ofSky(name: string): HTMLCanvasElement {
    const { bench } = this;
    const sky = bench.vocabulary.words.skies.includes(name) ? name : resolved(bench.levelPath(), name);
    return this.sampled({ sky }, bench.project.media.get(sky));
  }

  ofThing({ kind, sprite }: Table): HTMLCanvasElement {
    const { bench } = this;
    if (sprite !== undefined || typeof kind !== "string") return this.ofTexture(sprite);
    const rules = [bench.project.main, bench.levelPath()].map((path) =>
      bench.project.texts.get(path)?.match(/sprite\s*=.*/g),
    );
    return this.sampled({ kind, level: bench.level }, String([bench.entry.name, bench.survey?.kinds, rules]));
  }
}
