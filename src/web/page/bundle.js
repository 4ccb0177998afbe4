// Bundles both pages and the engine into a folder.
//
// usage: node bundle.js FOLDER ENGINE

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compress, init } from "@bokuweb/zstd-wasm";
import { buildSync } from "esbuild";
import { writeManual } from "./manual.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const [folder, maps] = [process.argv[2], join(here, "../../../maps")];
const names = readdirSync(maps, { recursive: true }).filter((name) => name.endsWith(".toml"));
const texts = names
  .sort()
  .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(maps, name), "utf8")]);

// Zstandard leaves a fifth less code to fetch than a host's gzip does, and not every host compresses at all.
// The result is a custom section of an empty module, so that the file is still of a type that hosts know.
await init();
const section = Buffer.concat([Buffer.from("\x04zstd"), compress(readFileSync(process.argv[3]), 19)]);
const length = [0, 7, 14, 21].map((bits) => ((section.length >> bits) & 127) | (bits < 21 ? 128 : 0));
const engine = Buffer.concat([Buffer.from("\0asm\x01\0\0\0\0"), Buffer.from(length), section]);
writeFileSync(join(folder, "player/skycaster.wasm"), engine);

const licence = (root) => {
  const name = readdirSync(join(here, root)).find((name) => /^licen[cs]e/i.test(name));
  return `${root.replace("node_modules/", "")}\n\n${readFileSync(join(here, root, name), "utf8")}`;
};

const { metafile } = buildSync({
  absWorkingDir: here,
  entryPoints: [
    { in: "player/main.ts", out: "player/player" },
    { in: "player/style.css", out: "player/player" },
    { in: "playground/main.ts", out: "playground" },
    { in: "playground/review-worker.ts", out: "reviewer" },
    { in: "playground/style.css", out: "playground" },
  ],
  outdir: folder,
  bundle: true,
  minify: true,
  metafile: true,
  // A packed game has no other file for it.
  banner: { js: `/* ${licence("node_modules/fzstd")} */` },
  target: ["chrome110", "firefox115", "safari16.4"],
  define: {
    WASM_BYTES: String(engine.length),
    MAPS: JSON.stringify(Object.fromEntries(texts)),
  },
});
copyFileSync(join(here, "player/index.html"), join(folder, "player/index.html"));
copyFileSync(join(here, "playground/index.html"), join(folder, "index.html"));
writeManual(join(here, "../../../docs"), join(folder, "manual"));

// The packages in the playground ask for their licences to go with them.
const roots = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
writeFileSync(join(folder, "licences.txt"), [...new Set(roots)].sort().map(licence).join("\n\n"));
