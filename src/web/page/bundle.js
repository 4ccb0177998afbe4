// Bundles both pages into a folder that already has player/skycaster.wasm.
//
// usage: node bundle.js FOLDER

import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const [folder, maps] = [process.argv[2], join(here, "../../../maps")];
const names = readdirSync(maps, { recursive: true }).filter((name) => name.endsWith(".toml"));
const texts = names
  .sort()
  .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(maps, name), "utf8")]);

const { metafile } = buildSync({
  absWorkingDir: here,
  entryPoints: [
    { in: "player/main.ts", out: "player/player" },
    { in: "player/style.css", out: "player/player" },
    { in: "playground/main.ts", out: "playground" },
    { in: "playground/style.css", out: "playground" },
  ],
  outdir: folder,
  bundle: true,
  minify: true,
  metafile: true,
  target: ["chrome110", "firefox115", "safari16.4"],
  define: {
    WASM_BYTES: String(statSync(join(folder, "player/skycaster.wasm")).size),
    MAPS: JSON.stringify(Object.fromEntries(texts)),
  },
});
copyFileSync(join(here, "player/index.html"), join(folder, "player/index.html"));
copyFileSync(join(here, "playground/index.html"), join(folder, "index.html"));

// The packages in the playground ask for their licences to go with them.
const roots = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licence = (root) => {
  const name = readdirSync(join(here, root)).find((name) => /^licen[cs]e/i.test(name));
  return `${root.replace("node_modules/", "")}\n\n${readFileSync(join(here, root, name), "utf8")}`;
};
writeFileSync(join(folder, "licences.txt"), [...new Set(roots)].sort().map(licence).join("\n\n"));
