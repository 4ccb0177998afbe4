// The playground and a packed game on phones, upright and on their sides.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { awaitLine, pixelOf, startGame, useTool } from "./hands.js";
import { awaitMenu, frames, IS_FIREFOX, project, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());
const game = join(project, "maps/starter/game.toml");
skycaster("pack", game, "--for", "web", "--player", join(rig.folder, "web"), "-o", join(rig.folder, "site"));

/** Firefox cannot be made to take itself for a phone, so it is only given a phone's size, and a first touch. */
async function openPhone(test, path, [width, height]) {
  const options = { viewport: { width, height }, ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }) };
  const page = await rig.open(test, path, options);
  await started(page);
  if (IS_FIREFOX) await page.locator(".touch").evaluate((touch) => Object.assign(touch, { hidden: false }));
  return page;
}

/** Each that shows is wholly in the window, is large enough for a thumb, and lies over no other. */
async function assertInReach(page, selector, count) {
  await frames(page);
  const boxes = await page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter((it) => it.offsetWidth)
        .map((it) => ({ name: it.textContent || it.id, ...it.getBoundingClientRect().toJSON() })),
    );
  const { width, height } = page.viewportSize();
  assert.ok(boxes.length >= count, String(boxes.map(({ name }) => name)));
  for (const [place, box] of boxes.entries()) {
    assert.ok(
      box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height,
      JSON.stringify(box),
    );
    assert.ok(Math.min(box.width, box.height) >= (IS_FIREFOX ? 32 : 34), JSON.stringify(box));
    // The corners of round buttons' boxes may meet.
    const depth = (other, [first, last]) =>
      Math.min(box[last], other[last]) - Math.max(box[first], other[first]);
    const isUnder = (other) =>
      Math.min(depth(other, ["left", "right"]), depth(other, ["top", "bottom"])) > 10;
    assert.equal(boxes.slice(0, place).find(isUnder)?.name, undefined, box.name);
  }
}

for (const size of [
  [360, 640],
  [390, 844],
  [667, 375],
  [740, 300],
  [844, 390],
]) {
  test(`at ${size.join("×")}, every control is in sight and large enough`, async (test) => {
    await assertInReach(await openPhone(test, "/site/", size), ".touch > *", 7);
    const page = await openPhone(test, "/web/", size);
    await assertInReach(page, ".touch > *, header :is(button, select)", 15);
    await page.locator("#more").click();
    await assertInReach(page, "#actions button", 6);
    await startGame(page, "Pocket");
    await useTool(page, "Thing");
    await page.locator("#side [value=enemy]").waitFor();
    await assertInReach(
      page,
      "header :is(button, select), :is(#tools, #where, #zoom) > :not(output), #side",
      22,
    );
    const plan = await page.locator("#chart").boundingBox();
    assert.ok(plan.width >= 290 && plan.height >= 200, JSON.stringify(plan));
  });
}

// Only Chromium can be sent a touch with several fingers.
for (const size of IS_FIREFOX
  ? []
  : [
      [390, 844],
      [740, 300],
    ]) {
  test(`at ${size.join("×")}, fingers draw and pinch, and a thumb works the game's menu`, async (test) => {
    const page = await openPhone(test, "/web/", size);
    const browser = await page.context().newCDPSession(page);
    const touch = async (...steps) => {
      for (const [number, points] of [...steps, []].entries()) {
        const type = number ? (points.length ? "touchMove" : "touchEnd") : "touchStart";
        await browser.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map(([x, y], id) => ({ x, y, id })),
        });
        await frames(page);
      }
    };
    await startGame(page, "Pocket");
    await touch([await pixelOf(page, [14, 10])], [await pixelOf(page, [18, 13])]);
    const [[x, y], [next]] = [await pixelOf(page, [16, 16]), await pixelOf(page, [17, 16])];
    await touch(
      [
        [x - 30, y],
        [x + 30, y],
      ],
      [
        [x - 60, y],
        [x + 60, y],
      ],
    );
    const [[middle], [further]] = [await pixelOf(page, [16, 16]), await pixelOf(page, [17, 16])];
    assert.ok(
      Math.abs(middle - x) < 8 && Math.abs((further - middle) / (next - x) - 2) < 0.1,
      String([x, next, middle, further]),
    );
    await page.locator("#panes [value=text]").tap();
    await awaitLine(page, "[[14, 10], [18, 10], [18, 13], [14, 13]]");
    assert.equal(await page.locator(".cm-line", { hasText: "points" }).count(), 2);

    await page.locator("#panes [value=play]").tap();
    await page.locator(".touch .menu").tap();
    await awaitMenu(page);
    await frames(page);
    // The rows are plates, which show in a column through the overlay just inside their left ends.
    const rows = await page.locator(".overlay").evaluate((canvas) => {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const isSet = (x, y) => data[4 * (y * width + x) + 3] > 0;
      const ys = [...Array(height).keys()];
      const left = [...Array(width).keys()].find((x) => ys.filter((y) => isSet(x, y)).length > 60);
      const { top } = canvas.getBoundingClientRect();
      return ys
        .filter((y) => y && isSet(left, y) && !isSet(left, y - 1))
        .map((y) => top + (y * canvas.clientHeight) / height);
    });
    assert.ok(rows.length >= 4 && rows[1] - rows[0] >= 35, String(rows));
    // A menu that scrolls keeps its first row to say so.
    await touch([[size[0] / 2, rows[rows.length < 6 ? 1 : 0] + 30]]);
    await awaitMenu(page, false);
  });
}
