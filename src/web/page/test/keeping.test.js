// The playground loses none of the user's work, and gives away no more than the game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { inflateSync, strFromU8, unzipSync } from "fflate";
import {
  awaitEntry,
  awaitLine,
  awaitStored,
  BLUE_PICTURE,
  choose,
  copiedLink,
  downloaded,
  downloadedTexts,
  drop,
  faceRed,
  line,
  makePaintable,
  openRoom,
  paintWith,
  place,
  play,
  retype,
  stroke,
  turnTo,
  typeAtTop,
  zipOf,
} from "./hands.js";
import { awaitColour, frames, project, ROOM, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());
const GAME = '[game]\nname = "Pair"\nlevels = ["one.toml", "two.toml"]\n';
const PAIR = { "game.toml": GAME, "one.toml": ROOM, "two.toml": ROOM.replace("#00ff00", "#0000ff") };
const source = (path) => readFileSync(join(project, "maps", path), "utf8");

async function openPair(test, more = {}) {
  const page = await openRoom(rig, test);
  await drop(page, { ...PAIR, ...more });
  await awaitEntry(page, "game.toml");
  return page;
}

async function reload(page) {
  await page.reload();
  await started(page);
}

test("two tabs keep each other's edits and pictures, and each follows the other", async (test) => {
  const first = await openPair(test);
  const second = await rig.tab(first);
  await turnTo(second, "two.toml");
  await typeAtTop(first, "# first\n");
  await typeAtTop(second, "# second\n");
  await turnTo(second, "one.toml");
  await awaitLine(second, "# first");
  await drop(second, { "wall.ppm": BLUE_PICTURE });
  await stroke(second, [4, 2]);
  await awaitColour(first, "blue");
  // Undo takes back only what was done in its own tab.
  await first.locator(".cm-content").press("Control+z");
  await line(second, 1).filter({ hasText: "[map]" }).waitFor();
  await reload(first);
  const texts = await downloadedTexts(first);
  assert.match(texts["one.toml"], /^\[map\].*R\.\.\.W.*wall\.ppm/s);
  assert.equal(texts["two.toml"], `# second\n${PAIR["two.toml"]}`);
  assert.equal(texts["wall.ppm"], BLUE_PICTURE);
});

test("a tab that has heard nothing still undoes no edit of the same file", async (test) => {
  const first = await openRoom(rig, test);
  const second = await rig.tab(first);
  await first.evaluate(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await retype(first, 2, 'name = "First"');
  // The second tab looks in the store only as it writes, so it would never learn of a key that came later.
  await awaitStored(first, "room.toml", '"First"');
  await typeAtTop(second, "# second\n");
  for (const page of [first, second]) for (const text of ["# second", '"First"']) await awaitLine(page, text);
});

test("each tab reloads its own entry, and follows a deletion", async (test) => {
  const first = await openRoom(rig, test);
  const second = await rig.tab(first);
  await choose(second, "A first room", "tiny.toml");
  await reload(first);
  await awaitEntry(first, "room.toml");
  await choose(second, "room.toml", "room.toml");
  first.once("dialog", (dialog) => dialog.accept());
  await first.locator("#contents").click();
  await first.locator("#reset").click();
  await second.getByText("was deleted in another tab").waitFor();
  assert.equal(await second.locator('option[value="room.toml"]').count(), 0);
});

test("two tabs share their settings and their saves", async (test) => {
  const first = await openRoom(rig, test);
  const second = await rig.tab(first);
  const settings = ["Escape", "ArrowUp", "ArrowUp", "Enter"];
  await play(first, ...settings, "ArrowRight", "Escape", "Escape");
  await play(second, ...settings, "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight", "Escape", "Escape");
  const kept = await second.evaluate(() => localStorage["skycaster:settings.toml"]);
  assert.match(kept, /mouse_speed = 1\.2/);
  assert.match(kept, /volume = 0\.7/);
  await faceRed(first);
  await play(first, "F5");
  await play(second, "F9");
  await awaitColour(second, "red");
});

test("each entry has a save of its own", async (test) => {
  const page = await openRoom(rig, test);
  await faceRed(page);
  await play(page, "F5");
  await page.goto(page.url() + (await copiedLink(page)));
  await awaitEntry(page, "Link: room.toml");
  await play(page, "F9");
  await awaitColour(page, "green");
  await play(page, "F5");
  await page.selectOption("#projects", "room.toml");
  await retype(page, 2, 'name = "Renamed"');
  await play(page, "F9");
  await awaitColour(page, "red");
});

test("a link and a web folder hold only what the game uses", async (test) => {
  const page = await openPair(test, { "notes.txt": "my secret", "photo.ppm": BLUE_PICTURE });
  const packed = Buffer.from((await copiedLink(page)).slice("#level=".length), "base64url");
  assert.deepEqual(Object.fromEntries(JSON.parse(strFromU8(inflateSync(packed)))[1]), PAIR);
  const site = unzipSync(readFileSync(await downloaded(page, "Download web folder")));
  assert.deepEqual(Object.keys(unzipSync(site["pair/game.zip"])), Object.keys(PAIR));
  await typeAtTop(page, "typo\n");
  await page.locator("#share").click();
  await page.getByText("it is not known which files the game uses").waitFor();
});

test("the demo's zip has the user's own text, and plays", async (test) => {
  const page = await rig.open(test, "/web/");
  await started(page);
  await typeAtTop(page, "# mine\n");
  const texts = await downloadedTexts(page);
  assert.equal(texts["demo.toml"], `# mine\n${source("demo.toml")}`);
  assert.equal(texts["episode/game.toml"], source("episode/game.toml"));
  assert.match(skycaster("check", await downloaded(page, "Download zip")), /ok/);
});

test("a zip keeps a level that is not listed and a text with an error, and opens again", async (test) => {
  const page = await openRoom(rig, test);
  const files = { ...PAIR, "game.toml": `${GAME}typo`, "spare.toml": ROOM.replaceAll("\n", "\r\n") };
  await drop(page, files);
  await awaitEntry(page, "game.toml");
  await turnTo(page, "spare.toml");
  await typeAtTop(page, "# spare\n");
  files["spare.toml"] = `# spare\r\n${files["spare.toml"]}`;
  assert.deepEqual(await downloadedTexts(page), files);
  await drop(page, { "again.zip": readFileSync(await downloaded(page, "Download zip")) });
  await awaitEntry(page, "again.zip");
  assert.deepEqual(await downloadedTexts(page), files);
});

test("a zip of several maps opens on the one that was open", async (test) => {
  const page = await openRoom(rig, test);
  const files = { "one.toml": ROOM, "two.toml": PAIR["two.toml"], ".skycaster-main": "two.toml\n" };
  await drop(page, { "first.zip": zipOf(files) });
  await awaitEntry(page, "first.zip");
  const zip = await downloaded(page, "Download zip");
  await choose(page, "room.toml", "room.toml");
  await drop(page, { "both.zip": readFileSync(zip) });
  await awaitEntry(page, "both.zip");
  await awaitColour(page, "blue");
  assert.deepEqual(await page.locator("#tabs button").allTextContents(), ["one.toml", "two.toml"]);
});

test("a sky and a legend go into a native level's own text", async (test) => {
  const page = await openRoom(rig, test);
  const panorama = join(rig.folder, "dome.png");
  skycaster("sky", "convert", "night", "--to", "panorama", "--size", "256x128", "-o", panorama);
  const sky = '[sky] # above\n# dusk\nimage = "ember"\n';
  for (const [name, floor, symbol] of [
    ["sized.toml", "size = [5, 5]", "#"],
    ["digits.toml", "grid = '''\n00000\n00000\n00000\n00000\n00002\n'''", "1"],
  ]) {
    await drop(page, { [name]: `# my level\n[map]\n${floor} # floor\n${sky}` });
    await awaitEntry(page, name);
    await drop(page, { "dome.png": readFileSync(panorama) });
    await page.getByText("dome.png is now the sky.").waitFor();
    await makePaintable(page);
    await paintWith(page, symbol);
    await stroke(page, [0, 0]);
    const text = (await downloadedTexts(page))[name];
    assert.ok(text.startsWith(`# my level\n[map]\ngrid = '''\n${symbol}`), text);
    assert.ok(
      text.includes(`''' # floor\n[sky] # above\nimage = "./dome.png"\n# dusk\n# image = "ember"\n`),
      text,
    );
    assert.equal(await page.locator("#problems .error").count(), 0);
  }
});

test("a game's plain level stays beside the copy that is painted", async (test) => {
  const page = await openRoom(rig, test);
  const maze = "11111\n10001\n10P01\n10001\n11111\n";
  await drop(page, { "game.toml": "[game]\nlevels = ['./maze.txt'] # mine\n", "maze.txt": maze });
  await makePaintable(page);
  await paintWith(page, "#");
  const texts = await downloadedTexts(page);
  assert.deepEqual(
    [texts["game.toml"], texts["maze.txt"]],
    ['[game]\nlevels = ["./maze.toml"] # mine\n', maze],
  );
});

test("a file's history outlasts a look at another entry", async (test) => {
  const page = await openRoom(rig, test);
  await page.locator(".cm-content").press("Control+a");
  await page.keyboard.press("Delete");
  await choose(page, "A first room", "tiny.toml");
  await choose(page, "room.toml", "room.toml");
  await page.locator(".cm-content").press("Control+z");
  assert.equal((await downloadedTexts(page))["room.toml"], ROOM);
});

test("a reload keeps an edit that the store has not yet taken", async (test) => {
  const page = await openRoom(rig, test);
  // A transaction that never ends holds back all that follow it.
  await page.evaluate(async () => {
    const opening = indexedDB.open("keyval-store");
    await new Promise((done) => Object.assign(opening, { onsuccess: done }));
    const store = opening.result.transaction("keyval", "readwrite").objectStore("keyval");
    const spin = () => Object.assign(store.get(""), { onsuccess: spin });
    spin();
  });
  await typeAtTop(page, "# just typed\n");
  for (let count = 0; count < 2; count++) {
    await reload(page);
    assert.equal((await downloadedTexts(page))["room.toml"], `# just typed\n${ROOM}`);
  }
});

test("with the storage full, edits outlast a switch, and leaving asks first", async (test) => {
  const page = await openRoom(rig, test);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await typeAtTop(page, "# precious\n");
  await page.locator("#unkept").waitFor();
  await choose(page, "A first room", "tiny.toml");
  await choose(page, "room.toml", "room.toml");
  await awaitLine(page, "# precious");
  await line(page, 1).click();
  // Chromium can crash if a tab is closed by force just after it has refused to close, so this reloads instead.
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await page.evaluate(() => location.reload());
  assert.equal(await asked, "beforeunload");
  await frames(page);
  await awaitLine(page, "# precious");
});

test("a project with an error shows its own last good level, or says that it has none", async (test) => {
  const page = await openRoom(rig, test);
  await retype(page, 2, "nome = 1");
  await page.locator("#problems .error").waitFor();
  await choose(page, "A first room", "tiny.toml");
  await choose(page, "room.toml", "room.toml");
  await awaitColour(page, "green");
  await paintWith(page, "R");
  assert.deepEqual(await page.locator("#side kbd").allTextContents(), ["R", "G", "B", "."]);
  await drop(page, { "broken.toml": "[map" });
  await page.locator(".absence").waitFor();
  await page.locator("#side .gallery").waitFor({ state: "detached" });
  assert.ok(await page.locator("#chart").isHidden());
});

test("a saved game from an older text says so, until the new text is played", async (test) => {
  const page = await openRoom(rig, test);
  await play(page, "F5", "F9");
  assert.ok(await page.locator("#older").isHidden());
  await paintWith(page, "B");
  await stroke(page, [4, 1], [4, 3]);
  await awaitColour(page, "blue");
  await play(page, "F9");
  await awaitColour(page, "green");
  await page.getByText("Play the new text").click();
  await awaitColour(page, "blue");
  assert.ok(await page.locator("#older").isHidden());
});

test("the player's place outlasts a look at another level's file", async (test) => {
  const page = await openPair(test);
  await stroke(page, [1, 1]);
  await page.getByText("x 1.5 y 1.5").waitFor();
  await turnTo(page, "two.toml");
  await page.getByText("x 2.5 y 2.5").waitFor();
  await turnTo(page, "one.toml");
  await frames(page);
  assert.match(await place(page), /x 1\.5 +y 1\.5/);
});
