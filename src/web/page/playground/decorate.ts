// Putting dropped pictures to use, as the sky or as walls.

import type { Bytes } from "../player/engine";
import type { Bench } from "./bench";
import { nativeSheet, paintableSheet } from "./convert";
import { notify } from "./notice";
import { baseName, folderOf } from "./project";

export const PICTURE = /\.(png|jpe?g|bmp|tga|p[bgpn]m|gif|webp|xpm|hdr|dds|exr|ktx2?|x)$/i;
export const SOUND = /\.(wav|ogg|mp3|flac)$/i;
const ONLY_A_SKY = /\.(hdr|exr|ktx2?|x)$/i;

export async function decorate(media: Map<string, Bytes>, bench: Bench): Promise<void> {
  const pictures = [...media].filter(([path]) => PICTURE.test(path));
  const [first, sound] = [pictures[0], [...media.keys()].find((path) => SOUND.test(path))];
  if (!first && !sound) throw new Error("That is not a map, a picture, a sound or a zip.");
  const model = pictures.find(([path]) => ONLY_A_SKY.test(path))?.[0];
  const isCube = !model && pictures.length >= 5 && pictures.length <= 6;
  // A cube is known by its folder, so loose faces get one.
  const inner = isCube && first && !folderOf(first[0]) ? `sky-${bench.project.media.size + 1}/` : "";
  const folder = folderOf(bench.levelPath()) + inner;
  bench.add(new Map(), new Map([...media].map(([path, bytes]) => [folder + path, bytes])));
  if (!first) return notify(`Added. To hear it, put music = "${sound}" under [map].`);

  const level = bench.levelPath();
  const remark = () =>
    level === bench.levelPath() ? "" : ` For that, the level goes on as ${baseName(bench.levelPath())}.`;
  const isSky = pictures.length === 1 && (await looksLikeSky(first[1]));
  const sky = isCube ? inner + folderOf(first[0]) : (model ?? (isSky ? first[0] : undefined));
  if (sky) {
    const change = nativeSheet(bench).setSky(`./${sky}`);
    bench.editor.change(change);
    if (bench.isPlayable()) return notify(`It is now the sky.${remark()}`);
    const refusal = bench.report.problems.find(({ severity }) => severity === "error")?.text;
    bench.editor.undo();
    throw new Error(refusal);
  }
  const symbols = pictures.flatMap(([path]) => {
    const [change, symbol] = paintableSheet(bench).addWall(`./${path}`) ?? [];
    if (change) bench.editor.change(change);
    return symbol ?? [];
  });
  if (!symbols[0] || !bench.isPlayable()) return notify("It was added, but no wall could be made of it.");
  bench.palette.choose(symbols[0]);
  notify(`Added to the legend as ${symbols.join(", ")}. Paint it on the plan.${remark()}`);
}

/** A strip, a panorama and a cross are large and far from square, and a DDS may say that it is a cube. */
async function looksLikeSky(bytes: Bytes): Promise<boolean> {
  const [CAPS, CUBE] = [113, 2];
  if (String.fromCharCode(...bytes.subarray(0, 4)) === "DDS ") return ((bytes[CAPS] ?? 0) & CUBE) !== 0;
  const { width, height } = await createImageBitmap(new Blob([bytes])).catch(() => ({ width: 0, height: 0 }));
  return width >= 256 && (width >= 2 * height || 3 * width === 4 * height || 4 * width === 3 * height);
}
