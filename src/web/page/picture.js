// Takes the manual's picture of the playground.
//
// usage: SKYCASTER_WEB=FOLDER node picture.js FILE.jpg

import { started, startRig } from "./test/rig.js";

const rig = await startRig();
const page = await rig.open({ after() {} }, "/web/", { viewport: { width: 1280, height: 800 } });
await started(page);
await page.screenshot({ path: process.argv[2], quality: 80 });
await rig.stop();
