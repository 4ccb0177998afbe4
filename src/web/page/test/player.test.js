// A game that is packed for the web.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { faceRed, play } from "./hands.js";
import { awaitColour, awaitMenu, overhear, ROOM, skycaster, started, startRig } from "./rig.js";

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

test("its save follows it to a new path, and another game of its title does not take that", async (test) => {
  const first = pack("uploads/1", ROOM);
  const page = await rig.open(test, "/uploads/1/", {}, () => {
    navigator.storage.persist = async () => Object.assign(globalThis, { isPersistent: true });
  });
  await started(page);
  await faceRed(page);
  await play(page, "F5");
  await page.waitForFunction(() => globalThis.isPersistent);
  const loads = async (path, colour) => {
    await page.goto(rig.origin + path);
    await started(page);
    await play(page, "F9");
    await awaitColour(page, colour);
  };
  pack("uploads/2", ROOM.replace("RRRRR", "RRRRB"));
  await loads("/uploads/2/", "green");
  renameSync(first, join(rig.folder, "uploads/3"));
  await loads("/uploads/3/", "red");
  pack("uploads/4", ROOM);
  await loads("/uploads/4/", "red");
  await loads("/uploads/3/", "red");
});

test("on itch.io its save goes by its author and its title, though the old upload stays", async (test) => {
  for (const upload of [1, 2]) pack(`html/${upload}`, `${ROOM}# upload ${upload}\n`);
  writeFileSync(join(rig.folder, "frame.html"), "<iframe width=800 height=500></iframe>");
  // The frame is told who framed it, as a browser would tell it.
  const page = await rig.open(test, "/frame.html", {}, () => {
    Object.defineProperty(document, "referrer", { value: `https://${top.author}.itch.io/` });
  });
  const visit = async (author, upload) => {
    await page.evaluate(
      ([author, upload]) => {
        globalThis.author = author;
        document.querySelector("iframe").src = `/html/${upload}/`;
      },
      [author, upload],
    );
    const frame = page.frames()[1];
    await frame.waitForURL(`**/html/${upload}/`);
    await started(frame);
    return Object.assign(frame, { keyboard: page.keyboard });
  };
  const first = await visit("ann", 1);
  await faceRed(first);
  await play(first, "F5");
  for (const [author, upload, colour] of [
    ["ann", 2, "red"],
    ["bob", 1, "green"],
  ]) {
    const frame = await visit(author, upload);
    await play(frame, "F9");
    await awaitColour(frame, colour);
  }
});

test("where the mouse cannot be captured, a click fires and a drag does not", async (test) => {
  const page = await rig.open(test, SITE, {}, overhear);
  await started(page);
  await page.evaluate(() => {
    Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused"));
  });
  await page.mouse.click(300, 300);
  await page.waitForFunction(() => pressed.includes("Click"));
  await page.mouse.down();
  await page.mouse.move(900, 300, { steps: 3 });
  await page.mouse.up();
  await awaitColour(page, "blue");
  assert.deepEqual(await page.evaluate(() => pressed), ["Click"]);
});

test("Ctrl is no key of the game's, and with the mouse captured it zooms and reloads nothing", async (test) => {
  const page = await rig.open(test, SITE, {}, overhear);
  await started(page);
  await play(page, "Control", "Control+w");
  assert.deepEqual(await page.evaluate(() => pressed), []);
  await page.mouse.click(300, 300);
  await page.waitForFunction(() => document.pointerLockElement);
  const arePassedOn = await page.evaluate(() => {
    const shared = { ctrlKey: true, cancelable: true };
    const events = [
      new WheelEvent("wheel", { ...shared, deltaY: 9 }),
      new KeyboardEvent("keydown", { ...shared, key: "r", code: "KeyR" }),
    ];
    return events.map((event) => document.pointerLockElement.dispatchEvent(event));
  });
  assert.deepEqual(arePassedOn, [false, false]);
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

test("a gamepad turns the view, opens the menu and wakes the sound", async (test) => {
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
  await page.evaluate(overhear);
  await page.evaluate(() => {
    globalThis.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        globalThis.hasSpeaker = true;
      }
    };
    pad.buttons[9].pressed = true;
  });
  await awaitMenu(page);
  assert.deepEqual(await page.evaluate(() => [hasSpeaker, device]), [true, "gamepad"]);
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
  await page.evaluate(overhear);
  await page.locator(".menu").tap();
  await awaitMenu(page);
  assert.equal(await page.evaluate(() => device), "touch");
});

test("on a slow machine it draws fewer pixels, but the same words and a whole screenshot", async (test) => {
  const page = await rig.open(test, SITE);
  await started(page);
  await play(page, "Escape");
  const words = () => page.locator(".overlay").evaluate((canvas) => canvas.toDataURL());
  const before = await words();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 20 });
  await page.waitForFunction(() => document.querySelector("canvas").width < 700);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  assert.equal(await words(), before);
  const [picture] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("F12")]);
  assert.equal(readFileSync(await picture.path()).readUInt32BE(16), 1280);
  await play(page, "ArrowDown");
  assert.notEqual(await words(), before);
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
