// Takes the manual's picture of the playground.
//
// usage: SKYCASTER_WEB=FOLDER node picture.js FILE.jpg

import { drag, turnTo } from "./test/hands.js";
import { started, startRig } from "./test/rig.js";

const rig = await startRig();
const page = await rig.open({ after() {} }, "/web/", { viewport: { width: 1280, height: 800 } });
await started(page);
await page.locator("#panes [value=draw]").click();
await turnTo(page, "spire.toml");
await drag(page, [22.5, 36]);
await page.waitForTimeout(1000);
await page.screenshot({ path: process.argv[2], quality: 80 });
await rig.stop();
