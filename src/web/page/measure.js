// Times the browser beside the native program: a frame of the demo, and a small game's start.
//
// usage: SKYCASTER=PROGRAM SKYCASTER_WEB=FOLDER node measure.js

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { lendEngine, project, skycaster, started, startRig } from "./test/rig.js";

const ROUNDS = 9;
const rig = await startRig();
const [closers, at] = [[], (name) => join(rig.folder, name)];
const open = (path) => rig.open({ after: (close) => closers.push(close) }, path);
const closeAll = () => Promise.all(closers.splice(0).map((close) => close()));

skycaster("pack", join(project, "maps/episode/game.toml"), "-o", at("demo.zip"));
writeFileSync(at("index.html"), "<!doctype html>");
const page = await open("/");
await lendEngine(page, ["demo.zip"]);
await page.evaluate(() => engine.ask("play", { path: "demo.zip" }));
for (const [width, height] of [
  [1920, 1080],
  [1280, 720],
  [640, 480],
  [320, 200],
]) {
  const [native, browser] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const flags = ["--size", `${width}x${height}`, "--threads", "1", "--kernel", "avx2", "--json"];
    native.push(JSON.parse(skycaster("bench", ...flags)).mean_ms);
    // One turn on the spot, as `bench` makes. A degree is 1/0.15 of a mouse's pixels.
    const turn = (size) => {
      const began = performance.now();
      for (let degree = 0; degree < 360; degree++) {
        engine.ask("look", { right: 1 / 0.15, down: 0 });
        engine.ask("update", { seconds: 0 });
        engine.ask("view", size);
      }
      return (performance.now() - began) / 360;
    };
    browser.push(await page.evaluate(turn, { width, height }));
  }
  const [ours, theirs] = [browser, native].map((times) => Math.min(...times));
  console.log(
    `${width}x${height}: ${ours.toFixed(2)} ms, native ${theirs.toFixed(2)}, ${(ours / theirs).toFixed(2)}x`,
  );
}
const edit = () => {
  const began = performance.now();
  engine.ask("inspect", { path: "demo.zip" });
  engine.ask("plan", { level: 0 });
  return performance.now() - began;
};
const edits = [await page.evaluate(edit), await page.evaluate(edit), await page.evaluate(edit)];
console.log(`an edit of the demo: ${Math.min(...edits).toFixed(0)} ms`);
await closeAll();

skycaster(
  "pack",
  join(project, "maps/starter/game.toml"),
  "--for",
  "web",
  "--player",
  at("web"),
  "-o",
  at("small"),
);
const sizes = readdirSync(at("small")).map((name) => gzipSync(readFileSync(join(at("small"), name))).length);
console.log(`a small game: ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB gzipped`);
for (const path of ["/small/", "/web/"]) {
  const game = await open(path);
  await started(game);
  console.log(`${path} starts in ${(await game.evaluate(() => performance.now())).toFixed(0)} ms`);
  await closeAll();
}
await rig.stop();
