// What a user does in the playground.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { awaitColour, frames, ROOM, started } from "./rig.js";

export const BLUE_PICTURE = "P3 1 1 255 0 0 255\n";

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
}

/** For a page to run first. It skips the demo, which is slow to load, and keeps what is copied where any browser lets a test read it. */
export function prepare() {
  if (location.protocol !== "http:") return;
  const skip = () => history.state ?? history.replaceState({ entry: "A first room" }, "");
  addEventListener("DOMContentLoaded", skip);
  navigator.clipboard.writeText = async (text) => Object.assign(globalThis, { copied: text });
}

export async function openRoom(rig, test, text = ROOM) {
  const page = await rig.open(test, "/web/", {}, prepare);
  await started(page);
  await drop(page, { "room.toml": text });
  await awaitColour(page, "green");
  return page;
}

export const line = (page, number) => page.locator(".cm-line").nth(number - 1);
export const place = (page) => page.locator("#place").textContent();

export async function retype(page, number, text) {
  await line(page, number).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type(text);
}

/** The page's pixel of a point of the map. */
export async function pixelOf(page, [x, y]) {
  await frames(page);
  return page.locator("#chart").evaluate(
    (chart, [x, y]) => {
      const [[left, top, scale], box] = [
        chart.dataset.view.split(" ").map(Number),
        chart.getBoundingClientRect(),
      ];
      return [box.left + left + x * scale, box.top + top + y * scale];
    },
    [x, y],
  );
}

/** Presses at the first point of the map, and lets go at the last. */
export async function drag(page, ...points) {
  for (const [number, point] of points.entries()) {
    await page.mouse.move(...(await pixelOf(page, point)));
    if (!number) await page.mouse.down();
  }
  await page.mouse.up();
}

/** From the middle of one cell to that of another. */
export function stroke(page, from, to = from) {
  return drag(page, ...[from, to].map(([x, y]) => [x + 0.5, y + 0.5]));
}

export function useTool(page, name) {
  return page.locator("#tools").getByText(name).click();
}

export async function paintWith(page, symbol) {
  await useTool(page, "Paint");
  await page.locator(`#side [value="${symbol}"]`).click();
}

export async function makePaintable(page) {
  await useTool(page, "Paint");
  await page.getByText("Make it paintable").click();
}

export function zipOf(files) {
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])),
  );
}

export async function startGame(page, name) {
  await started(page);
  await page.locator("#new").click();
  await page.locator("#new-name").fill(name);
  await page.getByRole("button", { name: "Start a game" }).click();
  await awaitEntry(page, name);
}

/** Waits until the project has been reviewed, and gives what is listed. */
export async function problems(page) {
  await frames(page);
  await page.locator('#problems[aria-busy="false"]').waitFor({ state: "attached" });
  return page.locator("#problems").textContent();
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return download.path();
}

/** The text of each file in the zip that a button downloads. */
export async function downloadedTexts(page) {
  const files = unzipSync(readFileSync(await downloaded(page, "Download zip")));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

/** The part from its `#`. */
export async function copiedLink(page) {
  await page.locator("#share").click();
  await page.getByText("The link is copied").waitFor();
  return new URL(await page.evaluate(() => copied)).hash;
}

export async function choose(page, entry, file) {
  await page.selectOption("#projects", entry);
  await page.locator("#tabs button", { hasText: file }).waitFor();
}

export function awaitEntry(page, name) {
  return page.waitForFunction((name) => document.getElementById("projects").value === name, name);
}

export async function turnTo(page, file) {
  await page.locator("#tabs button", { hasText: file }).click();
}

export async function typeAtTop(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(text);
}

export function awaitLine(page, text) {
  return page.locator(".cm-line", { hasText: text }).waitFor();
}

/** Waits until the store has a text in the main file of an entry. */
export async function awaitStored(page, entry, text) {
  const read = async (entry) => {
    const done = (request) =>
      new Promise((give) => Object.assign(request, { onsuccess: () => give(request.result) }));
    const database = await done(indexedDB.open("keyval-store"));
    const store = database.transaction("keyval").objectStore("keyval");
    const card = await done(store.get(`skycaster texts of ${entry}`));
    return card.texts.get(card.main);
  };
  for (const end = Date.now() + 60_000; !(await page.evaluate(read, entry)).includes(text); )
    assert.ok(Date.now() < end, `${text} was never stored`);
}

/** Presses keys in the view, with frames between them. */
export async function play(page, ...keys) {
  await page.locator("#view").focus();
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page);
  }
}

/** Turns the player of `ROOM` to the left, well past the corner. */
export async function faceRed(page) {
  await page.locator("#view").focus();
  await page.keyboard.down("ArrowLeft");
  await awaitColour(page, "red", 0.7);
  await page.keyboard.up("ArrowLeft");
}
