// What shows only with a real window: the focus, and the Esc that frees the mouse.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { awaitEntry, drop } from "./hands.js";
import { awaitMenu, frames, ROOM, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());
const map = join(rig.folder, "room.toml");
writeFileSync(map, ROOM);
skycaster("pack", map, "--for", "web", "--player", join(rig.folder, "web"), "-o", join(rig.folder, "site"));

/** Points of the display: in the view but beside its menu, and in the other window. */
const [VIEW, ELSEWHERE] = [
  [60, 300],
  [1300, 400],
];

for (const [name, path] of [
  ["the playground", "/web/"],
  ["a packed game", "/site/"],
]) {
  test(`${name} pauses at Esc and on leaving its window, and resuming captures the mouse`, async (test) => {
    const { page, act } = await rig.windows(test, path);
    const awaitCapture = (is) =>
      page.waitForFunction((is) => Boolean(document.pointerLockElement) === is, is);
    const awaitFocus = (has) => page.waitForFunction((has) => document.hasFocus() === has, has);
    const click = (point) => act("mousemove", ...point, "click", 1);
    const staysPaused = async () => {
      await frames(page);
      assert.equal(await page.locator(".touch.paused").count(), 1);
    };
    await started(page);
    if (path === "/web/") {
      await drop(page, { "room.toml": ROOM });
      await awaitEntry(page, "room.toml");
    }
    click(VIEW);
    await awaitFocus(true);
    await frames(page);
    if (await page.locator(".touch.paused").count()) act("key", "Escape");
    await awaitMenu(page, false);
    click(VIEW);
    await awaitCapture(true);

    for (const resume of [["Return"], ["Escape", "x"]]) {
      act("key", "Escape");
      await awaitMenu(page);
      await awaitCapture(false);
      await staysPaused();
      act("key", ...resume);
      await awaitMenu(page, false);
      await awaitCapture(true);
    }

    act("key", "Escape");
    await awaitMenu(page);
    click(ELSEWHERE);
    await awaitFocus(false);
    await staysPaused();
    click(VIEW);
    await awaitFocus(true);
    await staysPaused();

    await page.evaluate(() => {
      Element.prototype.requestPointerLock = () => {};
    });
    act("key", "Return");
    await awaitMenu(page, false);
    click(ELSEWHERE);
    await awaitMenu(page);
  });
}
