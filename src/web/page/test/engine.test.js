// The engine in a browser gives what it gives natively.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { lendEngine, project, skycaster, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());
writeFileSync(join(rig.folder, "index.html"), "<!doctype html>");

for (const name of ["episode-win.rec", "demo-win.rec"]) {
  test(`${name} ends in the native state and pixels`, async (test) => {
    const [recording, picture] = [name, "end.ppm"].map((name) => join(rig.folder, name));
    copyFileSync(join(project, "tests/program", name), recording);
    const { ticks, seconds, ...state } = JSON.parse(skycaster("replay", recording, "--json"));
    execFileSync(join(dirname(process.env.SKYCASTER), "examples/replay"), [recording, picture]);
    const pixels = readFileSync(picture).subarray(-3 * 1280 * 720);

    const page = await rig.open(test, "/");
    await lendEngine(page, [name]);
    const ending = await page.evaluate(async (path) => {
      const state = engine.ask("replay", { path });
      engine.ask("draw", { width: 1280, height: 720 });
      const digest = await crypto.subtle.digest(
        "SHA-256",
        engine.bytes.filter((_, at) => at % 4 < 3),
      );
      return { state, digest: [...new Uint8Array(digest)] };
    }, name);
    assert.equal(state.outcome, "won");
    assert.deepEqual(ending, { state, digest: [...createHash("sha256").update(pixels).digest()] });
  });
}
