// What each release's playground stored in a browser, and its links, open whole.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { awaitEntry, BLUE_PICTURE, choose, downloadedTexts, place, play } from "./hands.js";
import { awaitColour, project, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());

/** Opens the playground in a profile that holds what a release stored. */
async function openStoreOf(test, version) {
  const frozen = (name) => readFileSync(join(project, `tests/compatibility/v${version}-web`, name), "utf8");
  const dump = frozen("store.json");
  writeFileSync(join(rig.folder, "blank.html"), "<!doctype html>");
  const page = await rig.open(test, "/blank.html");
  await page.evaluate(async (dump) => {
    const revive = (_, it) =>
      it?.Map
        ? new Map(it.Map)
        : it?.Uint8Array
          ? Uint8Array.from(atob(it.Uint8Array), (c) => c.charCodeAt(0))
          : it;
    const {
      localStorage: items,
      indexedDB: { database, store, records },
    } = JSON.parse(dump, revive);
    Object.assign(localStorage, items);
    const opening = indexedDB.open(database);
    opening.onupgradeneeded = () => {
      const created = opening.result.createObjectStore(store);
      for (const [key, value] of Object.entries(records)) created.put(value, key);
    };
    await new Promise((done) => Object.assign(opening, { onsuccess: done }));
  }, dump);
  const { path, indexedDB } = JSON.parse(dump);
  await page.goto(rig.origin + path);
  const textsOf = (name) => indexedDB.records[`skycaster texts of ${name}`].texts.Map;
  return { page, textsOf, link: rig.origin + path + frozen("link.txt").trim() };
}

test("the store and a link of version 1.1 open whole", async (test) => {
  const { page, textsOf, link } = await openStoreOf(test, "1.1");
  await awaitEntry(page, "room.toml");
  const room = { ...Object.fromEntries(textsOf("room.toml")), "wall.ppm": BLUE_PICTURE };
  assert.deepEqual(await downloadedTexts(page), room);
  await play(page, "F9");
  assert.match(await place(page), /x 2\.5 +y 2\.5 +15\d°/);
  await awaitColour(page, "blue");
  assert.ok(await page.locator("#older").isHidden());
  // The settings have I walk.
  await page.keyboard.down("i");
  await page.getByText(/y 3\./).waitFor();
  await page.keyboard.up("i");

  const starter = Object.fromEntries(
    textsOf("A small game").map(([path, text]) => [path.split("/")[1], text]),
  );
  await choose(page, "A small game", "yard.toml");
  assert.deepEqual(await downloadedTexts(page), starter);
  await page.goto(link);
  await awaitEntry(page, "Link: game.toml");
  assert.deepEqual(await downloadedTexts(page), starter);
});

test("the store and a link of version 2.0 open whole", async (test) => {
  const { page, textsOf, link } = await openStoreOf(test, "2.0");
  const texts = Object.fromEntries(textsOf("Quest"));
  await awaitEntry(page, "Quest");
  await started(page);
  assert.deepEqual(await downloadedTexts(page), texts);
  await play(page, "F9");
  assert.match(await place(page), /x 12\.5 +y 16\.0 +344°/);
  assert.ok(await page.locator("#older").isHidden());
  await page.locator("#contents").click();
  assert.match(await page.locator("#picture-list input").inputValue(), /^wall/);
  await page.locator("#project").getByText("Close").click();

  await page.goto(link);
  await awaitEntry(page, "Link: game.toml");
  assert.deepEqual(await downloadedTexts(page), texts);
});
