// Times the browser beside the native program: a frame of the demo, an edit, and a small game's start.
//
// usage: SKYCASTER=PROGRAM SKYCASTER_WEB=FOLDER node measure.js

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { drag, problems, turnTo } from "./test/hands.js";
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
await closeAll();

// From a click in the form to the frame that shows it, in the largest level.
const editor = await open("/web/");
await started(editor);
await editor.locator("#panes [value=draw]").click();
await turnTo(editor, "spire.toml");
await drag(editor, [22.5, 36]);
const edit = async (way) => {
  const canvas = document.querySelector("#view canvas").getContext("2d");
  const [began, { putImageData }] = [performance.now(), canvas];
  const drawn = new Promise((done) => {
    canvas.putImageData = (...given) => done(putImageData.apply(canvas, given));
  });
  document.querySelector(`[aria-label="Floor height at the north ${way}"]`).click();
  await drawn;
  delete canvas.putImageData;
  return performance.now() - began;
};
const edits = [];
for (let round = 0; round < 15; round++) {
  await problems(editor);
  await editor.waitForTimeout(500);
  edits.push(await editor.evaluate(edit, round % 2 ? "down" : "up"));
}
const [least, median, most] = [0, 7, 14].map((rank) => edits.toSorted((a, b) => a - b)[rank].toFixed(0));
console.log(`an edit of the Night Spire shows in ${median} ms, from ${least} to ${most}`);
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
