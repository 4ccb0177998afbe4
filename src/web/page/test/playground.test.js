// The playground.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import {
  awaitEntry,
  BLUE_PICTURE,
  copiedLink,
  downloaded,
  downloadedTexts,
  drop,
  line,
  makePaintable,
  openRoom,
  paintWith,
  place,
  problems,
  retype,
  stroke,
} from "./hands.js";
import { awaitColour, ROOM, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());

for (const viewport of [
  { width: 1440, height: 900 },
  { width: 390, height: 780 },
]) {
  test(`${viewport.width} wide, it opens on the playable demo, whose view is the largest thing`, async (test) => {
    const page = await rig.open(test, "/web/", { viewport });
    await started(page);
    const areas = await page.evaluate(() =>
      ["view", "text", "plan"]
        .map((id) => document.getElementById(id))
        .map((it) => it.offsetWidth * it.offsetHeight),
    );
    assert.ok(areas[0] > areas[1] && areas[0] > areas[2], String(areas));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    await page.keyboard.down("ArrowUp");
    await page.waitForFunction(() => /y 3\d/.test(document.getElementById("place").textContent));
  });
}

test("every example plays with no problem", async (test) => {
  const page = await rig.open(test, "/web/");
  await started(page);
  const names = await page.locator("#projects option").allTextContents();
  assert.ok(names.length >= 5);
  for (const name of names.reverse()) {
    const before = await page.locator("#tabs").textContent();
    await page.selectOption("#projects", name);
    await page.waitForFunction((before) => document.getElementById("tabs").textContent !== before, before);
    assert.equal(await problems(page), "", name);
  }
});

test("typing shows at once and moves no player, and an error is marked while the last level goes on", async (test) => {
  const page = await openRoom(rig, test);
  await stroke(page, [1, 1]);
  await page.getByText("x 1.5 y 1.5").waitFor();
  const before = await place(page);
  await retype(page, 13, '"G" = { wall = "#0000ff", top = 4 } # wasd wasd');
  await awaitColour(page, "blue");
  await retype(page, 15, '"." = { "<b>flor" = 1 }');
  await page
    .locator("#problems .error", { hasText: "room.toml:15:" })
    .filter({ hasText: "<b>flor" })
    .waitFor();
  assert.equal(await line(page, 15).locator(".cm-lintRange-error").count(), 1);
  assert.equal(await page.locator("#problems b, body img:not([aria-hidden])").count(), 0);
  await awaitColour(page, "blue");
  assert.equal(await place(page), before);

  await page.reload();
  await started(page);
  assert.equal(await line(page, 15).textContent(), '"." = { "<b>flor" = 1 }');
  await retype(page, 15, '"." = {}');
  await awaitColour(page, "blue");
});

test("a stroke paints the text, and shares one undo history with typing", async (test) => {
  const page = await openRoom(rig, test, ROOM.replace(/^[RB].{4}$/gm, "  $&").replaceAll("\n", "\r\n"));
  const rows = () => Promise.all([6, 7, 8].map((number) => line(page, number).textContent()));
  await retype(page, 2, 'name = "Typed"');
  await paintWith(page, "B");
  await stroke(page, [4, 1], [4, 3]);
  await awaitColour(page, "blue");
  await paintWith(page, "R");
  await page.locator("#paper").focus();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await rows(), ["  R...B", "  R...R", "  R...B"]);

  await page.keyboard.press("Control+z");
  assert.deepEqual(await rows(), ["  R...B", "  R...B", "  R...B"]);
  await line(page, 1).click();
  await page.keyboard.press("Control+z");
  assert.deepEqual(
    [await rows(), await line(page, 2).textContent()],
    [Array(3).fill("  R...G"), 'name = "Typed"'],
  );
  await page.getByLabel("Undo").click();
  assert.notEqual(await line(page, 2).textContent(), 'name = "Typed"');
});

test("a storey is painted in its own grid", async (test) => {
  const page = await openRoom(
    rig,
    test,
    `${ROOM}[[storeys]]\nbase = 5\nat = [1, 2]\ngrid = '''\n.\n..\n'''\n`,
  );
  await page.selectOption("#storeys", "Storey at 5");
  await paintWith(page, "B");
  await stroke(page, [3, 2]);
  assert.equal(await line(page, 20).textContent(), ". B");
});

test("a plain grid is made paintable", async (test) => {
  const page = await openRoom(rig, test);
  await drop(page, { "maze.txt": "11111\n10001\n10P01\n10001\n11111\n" });
  await makePaintable(page);
  await paintWith(page, "#");
  await stroke(page, [1, 1]);
  await page.locator(".cm-line", { hasText: "##..#" }).waitFor();
  const texts = await downloadedTexts(page);
  assert.equal(texts["maze.txt"], "11111\n10001\n10P01\n10001\n11111\n");
  assert.equal(texts[".skycaster-main"], "maze.toml\n");
});

test("a dropped image can be painted with, and goes into both downloads", async (test) => {
  const page = await openRoom(rig, test);
  await drop(page, { "my wall.ppm": BLUE_PICTURE });
  await page.getByText("Added to the legend as W").waitFor();
  await stroke(page, [4, 2]);
  await awaitColour(page, "blue");
  await page.locator("#share").click();
  await page.getByText("A link holds only text").waitFor();

  const zip = await downloaded(page, "Download zip");
  assert.deepEqual(Object.keys(unzipSync(readFileSync(zip))), ["my wall.ppm", "room.toml"]);
  assert.match(skycaster("check", "--strict", zip), /ok/);
  const site = unzipSync(readFileSync(await downloaded(page, "Download web folder")));
  for (const [name, bytes] of Object.entries(site)) {
    mkdirSync(dirname(join(rig.folder, name)), { recursive: true });
    writeFileSync(join(rig.folder, name), bytes);
  }
  await awaitColour(await rig.open(test, `/${dirname(Object.keys(site)[0])}/`), "blue");

  const other = await openRoom(rig, test);
  await drop(other, { "mine.zip": readFileSync(zip) });
  await awaitColour(other, "blue");
  await awaitEntry(other, "mine.zip");
  await other.reload();
  await awaitColour(other, "blue");
  await drop(other, { "cut.zip": readFileSync(zip).subarray(0, 50) });
  await other.getByText("cut.zip: the zip is cut off").waitFor();
});

test("loose files go where their map looks for them, with it or after it", async (test) => {
  const page = await openRoom(rig, test);
  const map = ROOM.replace("#00ff00", "../../art/wall.ppm");
  await drop(page, { "with.toml": map, "wall.ppm": BLUE_PICTURE });
  await awaitColour(page, "blue");
  await drop(page, { "after.toml": map });
  await page.locator("#problems .error").waitFor();
  await drop(page, { "wall.ppm": "P3 1 1 255 255 0 0\n" });
  await awaitColour(page, "red");
});

test("a dropped panorama or cube becomes the sky", async (test) => {
  const page = await openRoom(rig, test);
  const [panorama, cube] = ["dome.png", "cube"].map((name) => join(rig.folder, name));
  skycaster("sky", "convert", "night", "--to", "panorama", "--size", "256x128", "-o", panorama);
  skycaster("sky", "convert", "night", "--to", "cube", "--size", "16", "-o", cube);
  const faces = Object.fromEntries(readdirSync(cube).map((name) => [name, readFileSync(join(cube, name))]));
  await drop(page, { "bad.hdr": "no picture" });
  await page.locator("#notice", { hasText: "bad.hdr" }).waitFor();
  for (const [files, image] of [
    [{ "dome.png": readFileSync(panorama) }, "./dome.png"],
    [faces, "./sky-2/"],
  ]) {
    await drop(page, files);
    await page.locator(".cm-line", { hasText: `image = "${image}"` }).waitFor();
    const names = Object.keys(await downloadedTexts(page));
    assert.equal(names.length, 1 + Object.keys(files).length);
  }
});

test("a link holds the level, even if a chat has ended it with a full stop, and a damaged one is told", async (test) => {
  const page = await openRoom(rig, test);
  await retype(page, 13, '"G" = { wall = "#0000ff", top = 4 } # Ζεύς');
  const link = `/web/${await copiedLink(page)}`;
  const friend = await rig.open(test, `${link}).`);
  await awaitColour(friend, "blue");
  assert.match(await line(friend, 13).textContent(), /Ζεύς$/);
  await (await rig.open(test, link.slice(0, -40))).getByText("That link is cut off or damaged.").waitFor();
});

test("the keyboard leaves the view and the editor", async (test) => {
  const page = await openRoom(rig, test);
  await page.locator("#view").focus();
  await page.keyboard.press("Escape");
  await page.locator(".touch.paused").waitFor({ state: "attached" });
  const visited = [];
  for (let count = 0; count < 4; count++) {
    await page.keyboard.press("Tab");
    visited.push(await page.evaluate(() => document.activeElement.closest("[id]").id));
  }
  assert.deepEqual([...new Set(visited)].slice(0, 3), ["tabs", "editor", "tools"]);
});
