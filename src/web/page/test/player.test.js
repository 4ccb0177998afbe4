// A game that is packed for the web.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { awaitColour, ROOM, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());

function pack(path, text) {
  const [map, site] = [join(rig.folder, "room.toml"), join(rig.folder, path)];
  writeFileSync(map, text);
  skycaster("pack", map, "--for", "web", "--player", join(rig.folder, "web"), "-o", site);
  rmSync(map);
  return site;
}
const site = pack("some/deep/path", `${ROOM}[[sounds]]\nsound = "hum"\nx = 2.5\ny = 3.5\n`);
const SITE = "/some/deep/path/";

/** A menu dims the view. */
function awaitMenu(page) {
  return page.locator(".touch.paused").waitFor({ state: "attached" });
}

test("it is at most 4 MB, gzipped", () => {
  const size = readdirSync(site).reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(site, name))).length,
    0,
  );
  assert.ok(size <= 4e6, `${size} bytes`);
});

test("the keys play it at once, and a save outlasts the page", async (test) => {
  const page = await rig.open(test, SITE);
  await awaitColour(page, "green");
  assert.equal(await page.title(), "<img src=x onerror=alert(1)> Room");
  // Well past the corner: the view turns between ticks, and a save holds only the last tick.
  await page.keyboard.down("ArrowLeft");
  await awaitColour(page, "red", 0.7);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("F5");
  await page.waitForFunction(() => localStorage.length === 1);
  await page.reload();
  await awaitColour(page, "green");
  await page.keyboard.press("F9");
  await awaitColour(page, "red");
});

test("a click captures the mouse, and F11 fills the screen", async (test) => {
  const page = await rig.open(test, SITE);
  await started(page);
  await page.mouse.click(300, 300);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() =>
    document.pointerLockElement.dispatchEvent(new MouseEvent("mousemove", { movementX: 600 })),
  );
  await awaitColour(page, "blue");
  await page.keyboard.press("F11");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => document.exitPointerLock());
  await awaitMenu(page);
});

test("it pauses when it is hidden", async (test) => {
  const page = await rig.open(test, SITE);
  await started(page);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
  });
  await awaitMenu(page);
});

test("a sound on the right is queued for the right ear", async (test) => {
  const page = await rig.open(test, SITE, {}, () => {
    const start = AudioBufferSourceNode.prototype.start;
    globalThis.heard = [0, 0];
    AudioBufferSourceNode.prototype.start = function (when) {
      for (const ear of [0, 1])
        for (const sample of this.buffer.getChannelData(ear)) heard[ear] += Math.abs(sample);
      start.call(this, when);
    };
  });
  await started(page);
  await page.keyboard.press("x");
  await page.waitForFunction(() => heard[1] > 500 && heard[1] > 2 * heard[0]);
});

test("a gamepad turns the view and opens the menu", async (test) => {
  const page = await rig.open(test, SITE, {}, () => {
    globalThis.pad = {
      mapping: "standard",
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 16 }, () => ({})),
    };
    navigator.getGamepads = () => [null, pad];
  });
  await awaitColour(page, "green");
  await page.evaluate(() => pad.axes.splice(2, 1, -0.7));
  await awaitColour(page, "red");
  await page.evaluate(() => Object.assign(pad.buttons[9], { pressed: true }));
  await awaitMenu(page);
});

test("on a phone one thumb walks while the other looks", async (test) => {
  const page = await rig.open(test, SITE, {
    viewport: { width: 800, height: 380 },
    hasTouch: true,
    isMobile: true,
  });
  await awaitColour(page, "green");
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", [100, 250], [400, 150]);
  await touch("touchMove", [100, 200], [630, 150]);
  // The blue wall comes to reach the bottom of the view.
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const [red, , blue] = canvas
      .getContext("2d")
      .getImageData(canvas.width / 2, canvas.height - 1, 1, 1).data;
    return blue > 120 && red < 20;
  });
  await touch("touchEnd");
  await page.locator(".menu").tap();
  await awaitMenu(page);
});

test("on a slow machine it draws fewer pixels", async (test) => {
  const page = await rig.open(test, SITE);
  await started(page);
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 20 });
  await page.waitForFunction(() => document.querySelector("canvas").width < 700);
});

test("it says in plain words why it cannot run", async (test) => {
  const broken = pack("broken", ROOM);
  const reason = async () => (await rig.open(test, "/broken/")).getByRole("alert").innerText();
  writeFileSync(join(broken, "game.zip"), readFileSync(join(broken, "game.zip")).subarray(0, 99));
  assert.match(await reason(), /game.zip: the zip is cut off or damaged/);
  rmSync(join(broken, "game.zip"));
  assert.equal(await reason(), "game.zip could not be fetched.");
  const old = await rig.open(test, SITE, {}, () => delete globalThis.WebAssembly);
  assert.match(await old.getByRole("alert").innerText(), /needs WebAssembly/);
});
