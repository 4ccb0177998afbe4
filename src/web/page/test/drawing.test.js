// Making a game in the playground: projects, the plan's tools, the form and the editor's hints.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  awaitEntry,
  awaitLine,
  BLUE_PICTURE,
  choose,
  copiedLink,
  downloaded,
  downloadedTexts,
  drag,
  drop,
  line,
  openRoom,
  paintWith,
  pixelOf,
  prepare,
  problems,
  retype,
  startGame,
  stroke,
  turnTo,
  typeAtTop,
  useTool,
} from "./hands.js";
import { awaitColour, frames, ROOM, skycaster, started, startRig } from "./rig.js";

const rig = await startRig();
after(() => rig.stop());

/** The player faces green. */
const HALL = `# My hall
things = [
    { kind = "health", x = 6, y = 5.5 },   # by the wall
]
[map]
size = [12, 8]
start = { x = 2, y = 4, heading = 90 }
[defaults]
wall = "#00ff00"
top = 3

[[shapes]]   # the hall
points = [ [1, 1],  [8, 1],  [8, 7],  [1, 7] ]
wall   = 0
`;

async function openHall(test) {
  const page = await openRoom(rig, test, HALL);
  await page.locator("#panes [value=draw]").click();
  return page;
}

const textOf = async (page, path = "room.toml") => (await downloadedTexts(page))[path];
const awaitForm = (page, title) => page.locator("#form h2", { hasText: title }).waitFor();

async function fill(page, label, value) {
  const input = page.getByLabel(label, { exact: true });
  await input.press("Control+a");
  await page.keyboard.type(value);
  await input.press("Enter");
  await frames(page);
}

async function pickPicture(page, label, name) {
  await page.locator("#form").getByLabel(label, { exact: true }).click();
  await page.locator(`#picker [value="${name}"]`).click();
}

test("a newcomer draws a game of two levels, and a friend wins it from a link", async (test) => {
  const page = await rig.open(test, "/web/", {}, prepare);
  await startGame(page, "Moon base");
  await drag(page, [14, 9], [18, 13]);
  await pickPicture(page, "Ceiling", "planks");
  await useTool(page, "Door");
  await drag(page, [14, 13], [18, 13]);
  await useTool(page, "Thing");
  await page.locator("#side [value=health]").click();
  await drag(page, [16, 11]);
  await useTool(page, "Light");
  await drag(page, [15, 10]);
  await page.locator("#next-level").click();
  await awaitLine(page, '"Level 2"');
  await useTool(page, "Start");
  await drag(page, [17, 16]);
  assert.equal(await problems(page), "");
  assert.match(
    skycaster("check", "--strict", await downloaded(page, "Download zip")),
    /level-1.*shapes 3.*level-2.*start 17,16/s,
  );
  assert.equal(await page.locator("#projects :checked").textContent(), "Moon base");

  const friend = await rig.open(test, `/web/${await copiedLink(page)}`);
  await started(friend);
  await friend.keyboard.down("ArrowUp");
  await friend.locator("#levels :checked", { hasText: "Level 2" }).waitFor({ state: "attached" });
});

test("a pillar is drawn at any angle, and dragging changes only the numbers", async (test) => {
  const page = await openHall(test);
  await useTool(page, "Pillar");
  for (const corner of [
    [5, 3],
    [6, 4],
    [5, 5],
    [4, 4],
    [5, 3],
  ])
    await drag(page, corner);
  await awaitForm(page, "Pillar");
  const drawn = `${HALL}\n[[shapes]]\npoints = [[5, 3], [6, 4], [5, 5], [4, 4]]\nwall = "brick"\n`;
  assert.equal(await textOf(page), drawn);

  await useTool(page, "Select");
  await drag(page, [8, 1], [9, 1], [10.5, 2]);
  await drag(page, [4.5, 7], [4.5, 7.5]);
  await drag(page, [6, 5.5], [7, 6], [7, 2.5]);
  const moved = drawn
    .replace("[8, 1]", "[10.5, 2]")
    .replace("[1, 7]", "[4.5, 7.5], [1, 7]")
    .replace("x = 6, y = 5.5", "x = 7, y = 2.5");
  assert.equal(await textOf(page), moved);
  await page.locator("#paper").press("Delete");
  assert.equal(await textOf(page), moved.replace(/ +\{ kind.*\n/, ""));
  for (let count = 0; count < 4; count++) await page.getByLabel("Undo").click();
  assert.equal(await textOf(page), drawn);
});

test("what is picked in the view gets its heights, slope, textures and name in the form", async (test) => {
  const page = await openHall(test);
  const { width, height } = await page.locator("#lens").boundingBox();
  await page.locator("#lens").click({ position: { x: width / 2, y: 0.45 * height } });
  await awaitForm(page, "Room");
  await page.getByLabel("Walls").click();
  await page.setInputFiles("#picker-file", {
    name: "sea.ppm",
    mimeType: "",
    buffer: Buffer.from(BLUE_PICTURE),
  });
  await awaitColour(page, "blue");
  await fill(page, "Name", "hall");
  await page.getByLabel("Floor height slope").selectOption("west to east");
  await page.getByLabel("Floor height at the east up").click();
  await fill(page, "Ceiling height", "4");
  const keys =
    'outline = "./sea.ppm"\nname = "hall"\nfloor_height = { west = 0, east = 0.75 }\nceiling_height = 4\n';
  assert.equal(await textOf(page), HALL.replace("top = 3", "top = 4") + keys);

  await useTool(page, "Light");
  await drag(page, [5, 3]);
  await awaitForm(page, "Light");
  await page.getByLabel("Select nothing").click();
  for (const [sort, title] of [
    ["lights", "Light"],
    ["things", "Thing"],
  ]) {
    await awaitForm(page, sort === "lights" ? "This level" : "Light");
    const mark = await page.locator(`#marks .${sort}`).boundingBox();
    await page.mouse.click(mark.x + mark.width / 2, mark.y + mark.height);
    await awaitForm(page, title);
  }
  await pickPicture(page, "Kind", "key");
  await awaitLine(page, '{ kind = "key", x = 6, y = 5.5 },   # by the wall');
});

test("the plan leaves no level that cannot be played, and joins what belongs together", async (test) => {
  const page = await openHall(test);
  await useTool(page, "Pillar");
  for (const corner of [
    [5, 2],
    [6, 3],
  ])
    await drag(page, corner);
  for (let count = 0; count < 2; count++) await page.keyboard.press("Control+z");
  await drag(page, [1.5, 3.5], [2.5, 4.5]);
  await page.getByText("The start would have been in a wall").waitFor();
  await page.keyboard.press("Control+z");
  await useTool(page, "Select");
  await drag(page, [4, 2]);
  await page.locator("#form").getByText("Delete").click();
  await page.getByText("nowhere to start").waitFor();
  assert.equal(await textOf(page), HALL);

  await drag(page, [4, 3]);
  await drag(page, [4, 3], [5, 3]);
  await useTool(page, "Room");
  await drag(page, [10, 1], [11, 7]);
  await page.getByLabel("Floor height up").click();
  await drag(page, [9, 3], [10, 5]);
  await awaitLine(page, "[[9, 3]");
  await frames(page);
  await page.getByLabel("Floor height slope").selectOption("west to east");
  await useTool(page, "Door");
  await drag(page, [9.5, 3], [9.5, 5]);
  await fill(page, "Lock", "gold");
  await useTool(page, "Thing");
  await page.locator("#side [value=key]").click();
  await drag(page, [5, 2]);
  const text = await textOf(page);
  for (const part of [
    "x = 7, y = 5.5",
    "{ x = 3, y = 4,",
    "{ west = 0, east = 0.25 }",
    'kind = "key", name = "gold"',
  ]) {
    assert.ok(text.includes(part), `${part} is not in ${text}`);
  }
  await page.reload();
  await page.locator('#panes [value=draw][aria-pressed="true"]').waitFor();
});

test("a new storey takes rooms and things, and the plan pans and zooms", async (test) => {
  const page = await openHall(test);
  page.once("dialog", (dialog) => dialog.accept("1.5"));
  await page.selectOption("#storeys", "New storey…");
  const before = await pixelOf(page, [6, 2]);
  await page.mouse.move(...before);
  await page.mouse.wheel(0, -200);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(before[0] - 40, before[1] + 30);
  await page.mouse.up({ button: "right" });
  const [[x, y], [next]] = [await pixelOf(page, [6, 2]), await pixelOf(page, [7, 2])];
  assert.ok(
    Math.hypot(x - before[0] + 40, y - before[1] - 30) < 3 && next - x > 45,
    String([before, x, y, next]),
  );
  await useTool(page, "Room");
  await drag(page, [5, 1], [8, 3]);
  await useTool(page, "Thing");
  await drag(page, [6, 2]);
  await drag(page, [6, 5]);
  await page.getByText("There is no floor there").waitFor();
  assert.match(await textOf(page), /kind = "enemy", x = 6, y = 2, z = 1\.5 \},\n\].*base = 1\.5\n$/s);
});

test("levels, pictures and sounds are renamed, reordered and removed, and the texts follow", async (test) => {
  const page = await openRoom(rig, test);
  await drop(page, {
    "mine.toml": ROOM.replace("#00ff00", "wall.ppm"),
    "wall.ppm": BLUE_PICTURE,
    "hum.wav": "RIFF",
  });
  await awaitColour(page, "blue");
  await page.locator("#next-level").click();
  await page.locator("#contents").click();
  await fill(page, "The game's name", "Pair");
  await fill(page, "The name of level 2", "The Vault");
  await page.locator("#level-list li").nth(1).getByLabel("Earlier").click();
  await page.locator("#picture-list input").press("Control+a");
  await page.keyboard.type("sea\n");
  page.once("dialog", (dialog) => dialog.accept());
  await page.locator("#sound-list").getByText("Delete").click();
  await page.locator("#sound-list li").waitFor({ state: "detached" });
  await page.locator("#level-list li").first().getByText("Remove").click();
  await page.locator("#other-list").getByText("Add to the game").waitFor();
  await page.locator("#project").getByText("Close").click();
  const texts = await downloadedTexts(page);
  assert.deepEqual(Object.keys(texts), ["game.toml", "mine.toml", "sea.ppm", "the-vault.toml"]);
  assert.match(texts["game.toml"], /name = "Pair"\nlevels = \["mine.toml"\]/);
  assert.equal(texts["mine.toml"], ROOM.replace("#00ff00", "sea.ppm"));
  await page.getByLabel("Undo").click();
  await awaitLine(page, '["the-vault.toml", "mine.toml"]');
  assert.equal(await page.locator("#projects :checked").textContent(), "Pair");
});

test("Undo takes back the last step, whichever file is showing", async (test) => {
  const page = await openRoom(rig, test);
  await drop(page, { "game.toml": "[game]\nlevels = ['one.toml']\n", "one.toml": ROOM });
  await awaitEntry(page, "game.toml");
  await turnTo(page, "game.toml");
  await typeAtTop(page, "# typed\n");
  await paintWith(page, "B");
  await stroke(page, [4, 1], [4, 3]);
  await turnTo(page, "game.toml");
  await page.getByLabel("Undo").click();
  const texts = await downloadedTexts(page);
  assert.deepEqual([texts["one.toml"], texts["game.toml"].slice(0, 7)], [ROOM, "# typed"]);
});

test("painting keeps to the press, moves the start, and says what covers a cell", async (test) => {
  const covered = `${ROOM}">" = { start = 0 }\n[[shapes]]\npoints = [[3, 3], [4, 3], [4, 4], [3, 4]]\nwall = 0\n`;
  const page = await openRoom(rig, test, covered);
  await paintWith(page, ">");
  assert.deepEqual(await page.locator('#side [value=">"]').textContent(), ">start");
  await stroke(page, [1, 1]);
  await stroke(page, [1, 3]);
  await paintWith(page, "B");
  await drag(page, [0.5, 0.5], [0.5, -2], [4.5, -2], [4.5, 4.5]);
  await drag(page, [9, 4.8], [2.5, 2.5]);
  await stroke(page, [3, 3]);
  await page.getByText("A shape lies over that cell").waitFor();
  assert.equal(
    await textOf(page),
    covered
      .replace(/start = \{.*\n/, "")
      .replace("RRRRR", "BRRRR")
      .replace("R...G\nB", "R>.BG\nB"),
  );
  assert.equal(await problems(page), "");
});

test("Go to takes the player from a wall or void to the nearest room", async (test) => {
  const page = await openRoom(rig, test);
  await drag(page, [0.5, 1.5]);
  await page.getByText(/x 1\.\d +y 1\.5/).waitFor();
  await drag(page, [7, 3.5]);
  await page.getByText(/x 3\.\d +y 3\.5/).waitFor();
});

test("the editor completes keys and names, explains them, and finds a brace that was left open", async (test) => {
  const page = await openRoom(rig, test);
  const accept = async (typed, label) => {
    await page.keyboard.type(typed);
    await page.locator(".cm-tooltip-autocomplete li", { hasText: label }).first().click();
  };
  await retype(page, 15, '"." = { ');
  await accept("ceiling_h", "ceiling_height");
  await page.locator("#explanation", { hasText: /^ceiling_height \w+ \w+/ }).waitFor();
  await accept("2, thin", "thing");
  await accept('"hea', "health");
  await accept(', ceiling = "pla', "planks");
  assert.equal(
    await line(page, 15).textContent(),
    '"." = { ceiling_height = 2, thing = "health", ceiling = "planks"',
  );
  await page.keyboard.insertText('\n"x" = {}');
  await page
    .locator("#problems .error", { hasText: /room\.toml:15:7: .*this `\{` is never closed/ })
    .waitFor();
  await line(page, 3).getByText("heading").hover();
  await page.locator(".explanation", { hasText: "north" }).waitFor();
});

test("a review finds what cannot be reached, and Help leads to the manual", async (test) => {
  const page = await openRoom(rig, test);
  await choose(page, "A small game", "yard.toml");
  await typeAtTop(page, "# mine\n");
  assert.equal(await problems(page), "");
  await startGame(page, "Sealed");
  await drag(page, [23, 13], [25, 16]);
  assert.match(await problems(page), /an area of 6 cells .* cannot be reached/);
  await page.locator("#guide").click();
  const manual = await rig.open(
    test,
    `/web/${await page.getByRole("link", { name: "manual" }).getAttribute("href")}`,
  );
  await manual.locator('a[href="shapes.html"]').first().click();
  await manual.locator("h2#storeys").waitFor();
});

test("turning to a file that is not TOML, just after typing, leaves no completion behind", async (test) => {
  const page = await openRoom(rig, test);
  await drop(page, {
    "game.toml": '[game]\nname = "Two"\nlevels = ["maze.txt"]\n',
    "maze.txt": "1111\n1001\n1001\n1111\n",
  });
  await turnTo(page, "maze.txt");
  await turnTo(page, "game.toml");
  await line(page, 4).click();
  // In one task, so that the completer's timer is still running.
  await page.evaluate(async () => {
    document.execCommand("insertText", false, "#");
    await Promise.resolve();
    [...document.querySelectorAll("#tabs button")].find((it) => it.textContent === "maze.txt").click();
    await new Promise((done) => setTimeout(done, 500));
  });
  assert.equal(await line(page, 1).textContent(), "1111");
  assert.match((await downloadedTexts(page))["game.toml"], /#$/);
});
