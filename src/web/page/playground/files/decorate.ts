// Putting dropped pictures to use, as the sky or as walls. It guesses which, says so, and offers the other.

import type { Bytes } from "../../player/engine";
import type { Bench } from "../bench";
import { nativeSheet, paintableSheet, sheetOf } from "../convert";
import { notify } from "../notice";
import { baseName, folderOf, freePath, PICTURE, SOUND } from "../project";
import type { Files } from "./dropped";

const ONLY_A_SKY = /\.(hdr|exr|ktx2?|x)$/i;
const SKY_NAME = /sky|pano|dome|cloud|horizon/i;
const FACE_NAME =
  /(?:^|[^a-z])(up|dn|lf|rt|ft|bk|[pn][xyz]|(?:pos|neg)_?[xyz]|top|bottom|down|left|right|front|back)\.\w+$/i;

export class Decorator {
  /** `offerWall` has the plan paint with a new symbol. */
  constructor(
    private readonly bench: Bench,
    private readonly offerWall: (symbol: string) => void,
  ) {}

  /** Those of some files that look like one sky. */
  skyAmong(media: Files): Files | undefined {
    const pictures = [...media].filter(([path]) => PICTURE.test(path));
    const faces = pictures.filter(([path]) => FACE_NAME.test(path) || SKY_NAME.test(path));
    if (pictures.some(([path]) => /\.x$/i.test(path))) return new Map(pictures);
    if (faces.length === 5 || faces.length === 6) return new Map(faces);
    const found = pictures.findLast(([path, bytes]) => this.looksLikeSky(path, bytes));
    return found && new Map([found]);
  }

  /** A strip and a panorama are wide, a cross has bare corners, and a DDS may say that it is a cube. */
  private looksLikeSky(name: string, bytes: Bytes): boolean {
    const [CAPS, CUBE] = [113, 2];
    if (String.fromCharCode(...bytes.subarray(0, 4)) === "DDS ") return ((bytes[CAPS] ?? 0) & CUBE) !== 0;
    if (ONLY_A_SKY.test(name)) return true;
    try {
      const { width, height, side } = this.bench.engine.ask("swatch", { name }, bytes);
      const pixels = new Uint32Array(this.bench.engine.bytes.slice().buffer);
      const at = (across: number, down: number) =>
        pixels[Math.floor(down * side) * side + Math.floor(across * side)];
      const corners = [0.2, 0.8].flatMap((down) => [0.15, 0.2, 0.8, 0.85].map((across) => at(across, down)));
      const isBare = new Set(corners).size === 1 && corners[0] !== at(0.4, 0.45);
      const isCross = (3 * width === 4 * height || 4 * width === 3 * height) && isBare;
      return width >= 256 && (width >= 1.7 * height || isCross || SKY_NAME.test(baseName(name)));
    } catch {
      // It may be too large for a wall. If it is damaged, making it the sky says so.
      return bytes.length > 1 << 20;
    }
  }

  /** Adds files, and leaves the level as it is. */
  add(media: Files): void {
    const other = [...media.keys()].find((path) => !PICTURE.test(path) && !SOUND.test(path));
    if (other) throw new Error(`${other} is neither a picture nor a sound.`);
    for (const [name, bytes] of media) {
      if (PICTURE.test(name) && !this.looksLikeSky(name, bytes))
        this.bench.engine.ask("swatch", { name }, bytes);
    }
    this.keep(media);
  }

  decorate(media: Files): void {
    const { bench } = this;
    const pictures = new Map([...media].filter(([path]) => PICTURE.test(path)));
    const sounds = [...media].filter(([path]) => SOUND.test(path));
    if (!pictures.size && !sounds.length)
      throw new Error("That is not a map, a picture, a sound, a WAD or a zip.");
    const sky = this.skyAmong(pictures);
    const walls = new Map([...pictures].filter(([path]) => !sky?.has(path)));
    // A picture that cannot be read is refused before anything has changed.
    for (const [name, bytes] of walls) bench.engine.ask("swatch", { name }, bytes);
    const [sound] = this.keep(new Map(sounds));
    if (sound) {
      const play = () =>
        bench.change(bench.levelPath(), nativeSheet(bench).outline.set(["map", "music"], sound));
      notify(`Added ${baseName(sound)}.`, ["Make it this level's music", play]);
    }
    if (walls.size) this.useAsWalls(walls, !sky);
    if (sky) this.useAsSky(sky);
  }

  /** Adds files beside the level, and gives their paths from there. None takes the place of another. */
  private keep(media: Files, inner = ""): string[] {
    const { bench } = this;
    const folder = folderOf(bench.levelPath());
    const placed = [...media].map(([name, bytes]) => {
      const path = folder + inner + name;
      return [bench.project.media.get(path) === bytes ? path : freePath(bench.project, path), bytes] as const;
    });
    if (placed.length) bench.add(new Map(), new Map(placed));
    return placed.map(([path]) => `./${path.slice(folder.length)}`);
  }

  /** Does something that may change the level, and gives what takes that back with the files that it added. */
  private revocably(deed: () => void): () => void {
    const { bench } = this;
    const [before, entry] = [new Set(bench.project.media.keys()), bench.entry];
    const texts = new Map(bench.project.texts);
    const revoke = (path: string, text: string, added: string[]) => () => {
      if (bench.entry !== entry) throw new Error("That was for another project.");
      if (bench.project.texts.get(path) === text && texts.get(path) !== text) bench.editor.undo();
      else if (texts.get(path) !== text) return;
      const media = new Map([...bench.project.media].filter(([path]) => !added.includes(path)));
      bench.replace({ ...bench.project, media });
    };
    const undoing = () => {
      const added = [...bench.project.media.keys()].filter((path) => !before.has(path));
      return revoke(bench.levelPath(), bench.project.texts.get(bench.levelPath()) ?? "", added);
    };
    deed();
    return undoing();
  }

  private useAsSky(media: Files): void {
    const { bench } = this;
    const level = bench.levelPath();
    const [first = ""] = media.keys();
    const model = [...media.keys()].findIndex((path) => /\.x$/i.test(path));
    // A cube is known by its folder, so loose faces get one.
    const isCube = media.size > 1 && model < 0;
    const inner = isCube && !folderOf(first) ? `sky-${bench.project.media.size + 1}/` : "";
    nativeSheet(bench);
    const revoke = this.revocably(() => {
      const paths = this.keep(media, inner);
      const sky = isCube ? folderOf(paths[0] ?? "") : (paths[Math.max(model, 0)] ?? "");
      bench.change(bench.levelPath(), nativeSheet(bench).setSky(sky));
    });
    if (!bench.isPlayable()) {
      const refusal = bench.report.problems.find(({ severity }) => severity === "error")?.text;
      revoke();
      throw new Error(refusal);
    }
    const remark =
      level === bench.levelPath() ? "" : ` For that, the level goes on as ${baseName(bench.levelPath())}.`;
    const change = () => [revoke(), this.useAsWalls(media, true)];
    notify(
      `${isCube ? "The cube" : baseName(first)} is now the sky.${remark}`,
      ONLY_A_SKY.test(first) ? undefined : ["Make it a wall instead", change],
    );
  }

  /** A level that has a grid gets a symbol for each. In any level they can be chosen in a form. */
  private useAsWalls(media: Files, offersSky: boolean): void {
    const { bench } = this;
    const own = sheetOf(bench.textOf(bench.levelPath()));
    const isPainted =
      bench.isPlayable() && bench.project.texts.has(bench.levelPath()) && !own?.outline.get(["map", "size"]);
    const symbols: string[] = [];
    if (isPainted) paintableSheet(bench);
    const revoke = this.revocably(() => {
      for (const path of this.keep(media).filter(() => isPainted)) {
        const [changes, symbol] = paintableSheet(bench).addWall(path) ?? [[]];
        bench.change(bench.levelPath(), changes, symbols.length > 0);
        if (symbol) symbols.push(symbol);
      }
    });
    bench.isPlayable();
    if (symbols[0]) this.offerWall(symbols[0]);
    const news = symbols.length
      ? `Added to the legend as ${symbols.join(", ")}. Paint it on the plan.`
      : "Added as a texture. Select a room or a pillar, and choose it there.";
    const canBeSky = offersSky && [1, 5, 6].includes(media.size);
    notify(news, canBeSky ? ["Make it the sky instead", () => [revoke(), this.useAsSky(media)]] : undefined);
  }
}
