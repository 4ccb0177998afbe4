// What the tests share: a local server, a browser, and the native program.
//
// SKYCASTER_WEB is the folder from tools/web, and SKYCASTER the program. The browser is Chromium, or with
// BROWSER_NAME=firefox it is Firefox. CHROMIUM, CHROMIUM_HEADLESS_SHELL and FIREFOX give the paths of those
// that are not on the path by their names.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { chromium, firefox } from "playwright-core";

export const project = fileURLToPath(new URL("../../../../", import.meta.url));
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

function setting(name) {
  assert.ok(process.env[name], `${name} is not set; .ci/web sets it`);
  return process.env[name];
}

export function skycaster(...words) {
  return execFileSync(setting("SKYCASTER"), words, { encoding: "utf8" });
}

const FLAGS = ["--disable-gpu", "--disable-quic"];

export const IS_FIREFOX = process.env.BROWSER_NAME === "firefox";

function browserPath(name) {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, name));
  const variable = name.toUpperCase().replaceAll("-", "_");
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `there is no ${name} on the path, and ${variable} is not set`);
  return path;
}

function launch() {
  // The whole browser would build a toolbar for each profile, though it shows none.
  if (!IS_FIREFOX)
    return chromium.launch({ executablePath: browserPath("chromium-headless-shell"), args: FLAGS });
  // This channel drives Firefox as Mozilla builds it.
  return firefox.launch({ channel: "moz-firefox", executablePath: browserPath("firefox") });
}

/** Serves a scratch folder, which starts with the playground in `web`. It sends no special header. */
export async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), "skycaster-"));
  cpSync(setting("SKYCASTER_WEB"), join(folder, "web"), { recursive: true });
  const server = createServer((request, response) => {
    const path = join(folder, normalize(request.url.replace(/\/$/, "/index.html")));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    response.end(readFileSync(path));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await launch();

  return {
    folder,
    origin,
    /** A page in a profile of its own. The test fails if the page throws, or asks for anything elsewhere. */
    async open(test, path, options = {}, prepare = undefined) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 720 },
        ...options,
      });
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
      const [page, faults] = [await context.newPage(), []];
      page.on("pageerror", (error) => faults.push(error.message));
      await context.route(
        (url) => url.origin !== origin,
        (route) => route.abort().then(() => faults.push(`it asked for ${route.request().url()}`)),
      );
      if (prepare) await page.addInitScript(prepare);
      test.after(() => context.close().then(() => assert.deepEqual(faults, [])));
      await page.goto(origin + path);
      return page;
    },
    /** Another tab of the same profile, at the same address. */
    async tab(page) {
      const other = await page.context().newPage();
      await other.goto(page.url());
      await started(other);
      return other;
    },
    /** Two real windows side by side on a display of their own, the left one at `path`. `act` runs xdotool. */
    async windows(test, path) {
      const children = [];
      const run = (program, words, options) => children[children.push(spawn(program, words, options)) - 1];
      test.after(async () => {
        for (const child of children.reverse()) if (child.kill()) await once(child, "exit");
      });
      const server = run("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x800x24", "-nolisten", "tcp"]);
      const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, "data")).trim()}` };
      run("openbox", [], { env, stdio: "ignore" });
      const own = [
        "--no-sandbox",
        "--no-first-run",
        "--remote-debugging-port=0",
        "--disable-background-networking",
      ];
      const shape = ["--window-position=0,0", "--window-size=1000,760", `--app=${origin}${path}`];
      const profile = `--user-data-dir=${mkdtempSync(join(folder, "profile-"))}`;
      const { stderr } = run(browserPath("chromium"), [...FLAGS, ...own, ...shape, profile], { env });
      let said = "";
      while (!/ws:\S+\s/.test(said)) said += await once(stderr, "data");
      stderr.resume();
      const attached = await chromium.connectOverCDP(said.match(/ws:\S+/)[0]);
      const [context] = attached.contexts();
      const page = context.pages()[0] ?? (await context.waitForEvent("page"));
      // Playwright has each page believe that it has the focus. Only a session that has asked for that can undo it.
      const session = await context.newCDPSession(page);
      for (const enabled of [true, false])
        await session.send("Emulation.setFocusEmulationEnabled", { enabled });
      const other = { url: "about:blank", newWindow: true, left: 1050, top: 0, width: 500, height: 700 };
      await (await attached.newBrowserCDPSession()).send("Target.createTarget", other);
      const act = (...words) => execFileSync("xdotool", words.map(String), { env });
      return { page, act };
    },
    async stop() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true, maxRetries: 5 });
    },
  };
}

/** Waits for the first frame. */
export function started(page) {
  return page
    .locator(".curtain")
    .waitFor({ state: "hidden" })
    .then(() => page.locator(".touch").waitFor({ state: "attached" }));
}

/** Waits until the page has taken in all that was pressed. */
export function frames(page) {
  return page.evaluate(async () => {
    for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
  });
}

export function awaitMenu(page, isOpen = true) {
  return page.locator(".touch.paused").waitFor({ state: isOpen ? "attached" : "detached" });
}

/** For a page to run first. It keeps the keys that the engine is given in `pressed`, and the `device`. */
export function overhear() {
  globalThis.pressed = [];
  const stringify = JSON.stringify;
  JSON.stringify = (value, ...rest) => {
    if (value?.do === "key" && value.down) pressed.push(value.name);
    if (value?.do === "take_up") globalThis.device = value.device;
    return stringify(value, ...rest);
  };
}

/** Gives a page an `engine` of its own, with the files that are at these addresses. */
export async function lendEngine(page, files) {
  const entryPoints = [fileURLToPath(new URL("../player/engine.ts", import.meta.url))];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, globalName: "lent", write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(async (files) => {
    const fetched = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
    globalThis.engine = await lent.Engine.start(await fetched("/web/player/skycaster.wasm"));
    for (const path of files) engine.ask("put", { path }, await fetched(`/${path}`));
  }, files);
}

/** Waits until a point a little above the view's middle, some share of the way across, is mostly of one colour. */
export function awaitColour(page, name, across = 0.5) {
  const isShown = ([name, across]) => {
    const canvas = document.querySelector("#view canvas");
    const [red, green, blue] = canvas
      .getContext("2d")
      .getImageData(canvas.width * across, canvas.height * 0.47, 1, 1).data;
    const parts = { red, green, blue };
    return Object.entries(parts).every(([part, level]) => (part === name ? level > 120 : level < 60));
  };
  return page.waitForFunction(isShown, [name, across]);
}

/** The player faces green, with red to the left and blue to the right. */
export const ROOM = `[map]
name = "<img src=x onerror=alert(1)> Room"
start = { x = 2.5, y = 2.5, heading = 90 }
grid = '''
RRRRR
R...G
R...G
R...G
BBBBB
'''
[legend]
"R" = { wall = "#ff0000", top = 4 }
"G" = { wall = "#00ff00", top = 4 }
"B" = { wall = "#0000ff", top = 4 }
"." = {}
`;
