// What becomes of the files that are dropped on the playground.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  awaitEntry,
  awaitLine,
  BLUE_PICTURE,
  downloaded,
  downloadedTexts,
  drop,
  openRoom,
  prepare,
  problems,
  zipOf,
} from "./hands.js";
import { awaitColour, ROOM, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());

const IWAD = "/usr/share/games/doom/freedoom2.wad";
/** The player faces a wall that is far off, over which the sky would show. */
const cub = (path) =>
  `${["NO", "SO", "WE", "EA"].map((side) => `${side} ${path}`).join("\n")}\nF 0,0,0\nC 0,255,0\n\n${"1".repeat(40)}\n${`1${"0".repeat(38)}1\n`.repeat(9)}1E${"0".repeat(37)}1\n${`1${"0".repeat(38)}1\n`.repeat(9)}${"1".repeat(40)}\n`;

function picture(width, height, [red, green, blue]) {
  return Buffer.concat([
    Buffer.from(`P6 ${width} ${height} 255\n`),
    Buffer.alloc(3 * width * height, Buffer.from([red, green, blue])),
  ]);
}
const RED_SKY = picture(256, 128, [255, 0, 0]);

test("a map, its textures and a sky make the same level in any order, even by absolute paths", async (test) => {
  const files = { "hall.cub": cub("/home/me/art/wall.ppm"), "wall.ppm": BLUE_PICTURE, "dome.ppm": RED_SKY };
  const [map, wall, sky] = Object.entries(files);
  for (const order of [
    [[map], [wall], [sky]],
    [[sky], [wall], [map]],
    [[map], [sky], [wall]],
    [[map, wall, sky]],
  ]) {
    const page = await rig.open(test, "/web/", {}, prepare);
    await started(page);
    for (const some of order) {
      await drop(page, Object.fromEntries(some));
      await (some.includes(map)
        ? awaitEntry(page, "hall.cub")
        : page.locator("#notice", { hasText: /Added|sky/ }).waitFor());
    }
    await awaitColour(page, "red");
    const texts = await downloadedTexts(page);
    assert.ok(texts["wall.ppm"] && texts["hall.toml"].includes("wall.ppm"), String(Object.keys(texts)));
    await page.close();
  }
});

test("each map of a folder gets an entry, with the files that it uses", async (test) => {
  const page = await openRoom(rig, test);
  const named = (name, wall) => ROOM.replace(/name = .*/, `name = "${name}"`).replace("#00ff00", wall);
  await drop(page, {
    "a.toml": named("Azure", "sea.ppm"),
    "b.toml": named("Plain", "#00ff00"),
    "c.toml": "[map",
    "sea.ppm": BLUE_PICTURE,
  });
  await page.getByText("Each of the 3 maps").waitFor();
  await awaitColour(page, "blue");
  const labels = await page.locator("#projects option").allTextContents();
  assert.ok(
    ["Azure", "Plain", "c.toml"].every((label) => labels.includes(label)),
    String(labels),
  );
  await page.selectOption("#projects", "Plain");
  await awaitColour(page, "green");
  assert.deepEqual(Object.keys(await downloadedTexts(page)), ["b.toml"]);
});

test("a zip opens as its folder would: a cub3D project, one with a typo, and the page's own web zip", async (test) => {
  const page = await openRoom(rig, test);
  const site = readFileSync(await downloaded(page, "Download web folder"));
  const project = {
    "cub3d/Makefile": "all:",
    "cub3d/src/main.c": "int x;",
    "cub3d/art/wall.ppm": BLUE_PICTURE,
  };
  await drop(page, { "cub3d.zip": zipOf({ ...project, "cub3d/maps/hall.cub": cub("./art/wall.ppm") }) });
  await awaitEntry(page, "cub3d.zip");
  assert.equal(await problems(page), "");
  await drop(page, { "typo.zip": zipOf({ "in/room.toml": ROOM.replace("grid", "gird") }) });
  await page.locator("#problems .error", { hasText: "gird" }).waitFor();
  await page.setInputFiles("#chooser", { name: "site.zip", mimeType: "", buffer: site });
  await awaitEntry(page, "site.zip");
  await awaitColour(page, "green");
});

test("the page says what it takes a picture for, and one click changes that", async (test) => {
  const page = await openRoom(rig, test);
  const open = (name, buffer) => page.setInputFiles("#chooser", { name, mimeType: "", buffer });
  await drop(page, { "damaged.png": "no picture" });
  await page.locator("#notice", { hasText: "damaged.png" }).waitFor();
  assert.deepEqual(await downloadedTexts(page), { "room.toml": ROOM });
  await open("wide.ppm", picture(480, 270, [255, 0, 0]));
  await page.getByText("Make it a wall instead").click();
  await page.getByText("Added to the legend as W.").waitFor();
  assert.equal((await downloadedTexts(page))["room.toml"], `${ROOM}W = { wall = "./wide.ppm" }\n`);
  await open("photo.ppm", picture(512, 384, [0, 0, 255]));
  await page.getByText("Added to the legend as X.").waitFor();
  await page.getByText("Make it the sky instead").click();
  await awaitLine(page, 'image = "./photo.ppm"');
  await drop(
    page,
    Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`wall${number}.ppm`, BLUE_PICTURE])),
  );
  await page.getByText("Added to the legend as X, Y, Z, 1, 2, 3.").waitFor();
});

/** One of an IWAD's levels, alone in a PWAD. */
function pwadOf(iwad, level) {
  const entries = Array.from(
    { length: iwad.readInt32LE(4) },
    (_, number) => iwad.readInt32LE(8) + 16 * number,
  );
  const first = entries.findIndex((at) => iwad.toString("latin1", at + 8, at + 16).startsWith(level));
  const own = entries.slice(first, first + 11).map((at) => Buffer.from(iwad.subarray(at, at + 16)));
  const lumps = own.map((entry) =>
    iwad.subarray(entry.readInt32LE(0), entry.readInt32LE(0) + entry.readInt32LE(4)),
  );
  const end = own.reduce((at, entry) => at + entry.readInt32LE(entry.writeInt32LE(at, 0)), 12);
  return Buffer.concat([
    Buffer.from("PWAD"),
    Buffer.from(new Int32Array([11, end]).buffer),
    ...lumps,
    ...own,
  ]);
}

test("a PWAD asks for its IWAD, which is kept for the next, and is left out of a zip", async (test) => {
  const [page, iwad] = [await openRoom(rig, test), readFileSync(IWAD)];
  const open = (name, level) =>
    page.setInputFiles("#chooser", { name, mimeType: "", buffer: pwadOf(iwad, level) });
  await open("first.wad", "MAP01");
  await page.getByText("Choose the IWAD…").waitFor();
  assert.match(await problems(page), /no IWAD was found/);
  await page.setInputFiles("#chooser", IWAD);
  await page.getByText("The IWAD is kept").waitFor();
  await page.reload();
  await started(page);
  await open("second.wad", "MAP02");
  await awaitEntry(page, "second.wad");
  assert.doesNotMatch(await problems(page), /IWAD/);
  assert.ok(await page.locator("#iwadless").isHidden());
  const before = await page.locator("#place").textContent();
  await page.locator("#view").focus();
  await page.keyboard.down("ArrowUp");
  await page.waitForFunction((before) => document.getElementById("place").textContent !== before, before);
  await page.keyboard.up("ArrowUp");
  const zip = await downloaded(page, "Download zip");
  assert.ok(readFileSync(zip).length < 200_000);
  skycaster("render", zip, "-o", join(rig.folder, "second.png"));
});
