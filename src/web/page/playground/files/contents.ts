// Starting a project, and adding, renaming, reordering and removing what it holds.

import { slug } from "../../player/locker";
import type { Bench } from "../bench";
import { baseName, copyOf, folderOf, freePath, type Project, relative, resolved } from "../project";
import { Outline, written } from "../text/outline";
import { withPathChanged } from "./references";

const LEVELS = ["game", "levels"];

function levelText(name: string): string {
  return `version = 1

[map]
name = ${written(name)}
size = [32, 32]
start = { x = 12.5, y = 16, heading = 90 }

# The level starts as solid rock.
[defaults]
wall = "stone"
top = 2
ceiling_height = 2
light = 0.8

# A room is cut out of that.
[[shapes]]
points = [[11, 13], [21, 13], [21, 19], [11, 19]]
wall = 0
floor = "tiles"

# The exit leads to the next level, or wins the game.
[[things]]
kind = "exit"
x = 19.5
y = 16
`;
}

function gameText(name: string, first: string): string {
  return `version = 1\n\n[game]\nname = ${written(name)}\nlevels = ${written([first])}\n`;
}

const KINDS = `
# \`enemy\`, \`health\`, \`ammo\`, \`key\` and \`exit\` are built in. These kinds are the game's own.

[kinds.crawler]
sprite = "crawler"
attack = "crawler-attack"
death = "crawler-death"
height = 0.5
health = 20
speed = 2.5
distance = 0.7
weapon = "bite"
sounds = { wake = "chitter", death = "squeak" }

[weapons.bite]
damage = 5
interval = 1
range = 1
impact = false
sound = "bite"

[kinds.keg]
sprite = "keg"
death = "keg-death"
height = 0.7
health = 10
explodes = "powder"

[weapons.powder]
damage = 90
blast = 2.4
impact = "blast"
sound = "boom"
`;

function fileFor(name: string): string {
  return `${[...(slug(name) || "level")].slice(0, 40).join("")}.toml`;
}

export function newGame(name: string): Project {
  const texts = new Map([
    ["game.toml", gameText(name, "level-1.toml") + KINDS],
    ["level-1.toml", levelText("Level 1")],
  ]);
  return { main: "game.toml", texts, media: new Map() };
}

export function newLevel(name: string): Project {
  return { main: fileFor(name), texts: new Map([[fileFor(name), levelText(name)]]), media: new Map() };
}

/** The game file's, unless the project is one map or a WAD. */
export function gameOutline(bench: Bench): Outline | undefined {
  const outline = Outline.of(bench.textOf(bench.project.main));
  return outline?.get(["game"]) ? outline : undefined;
}

/** The paths that the game file lists, or else the main file alone. */
export function listed(bench: Bench): string[] {
  const { main } = bench.project;
  const entries = gameOutline(bench)?.list(LEVELS);
  return entries?.map((entry) => resolved(main, String(entry))) ?? [main];
}

/** A project of one map gets a game file first. */
function gameToEdit(bench: Bench): Outline {
  if (!gameOutline(bench)) {
    if (!bench.isPlayable()) throw new Error("Mend the error in the text first.");
    const [project, lone] = [copyOf(bench.project), bench.project.main];
    project.main = freePath(project, `${folderOf(lone)}game.toml`);
    project.texts = new Map([[project.main, gameText(bench.report.name, baseName(lone))], ...project.texts]);
    bench.replace(project);
  }
  const outline = gameOutline(bench);
  if (!outline) throw new Error("Mend the error in the game file first.");
  return outline;
}

/** Puts a file at the end of the game's list, and goes there. */
export function listLevel(bench: Bench, path: string): void {
  const outline = gameToEdit(bench);
  bench.change(bench.project.main, outline.insert(LEVELS, relative(bench.project.main, path)));
  bench.isPlayable();
  bench.turnTo(path);
}

export function addLevel(bench: Bench): void {
  gameToEdit(bench);
  const name = `Level ${listed(bench).length + 1}`;
  const path = freePath(bench.project, folderOf(bench.project.main) + fileFor(name));
  bench.add(new Map([[path, levelText(name)]]), new Map());
  listLevel(bench, path);
}

/** Its file stays, so that nothing is lost and undoing can put it back. */
export function unlistLevel(bench: Bench, place: number): void {
  bench.change(bench.project.main, gameToEdit(bench).remove([...LEVELS, place]));
}

export function swapLevels(bench: Bench, one: number, other: number): void {
  const outline = gameToEdit(bench);
  const put = (to: number, from: number) => outline.set([...LEVELS, to], outline.get([...LEVELS, from]));
  bench.change(bench.project.main, [...put(one, other), ...put(other, one)]);
}

/** Gives the game its name, or a lone map its own. */
export function nameProject(bench: Bench, name: string): void {
  const { main } = bench.project;
  const outline = Outline.of(bench.textOf(main));
  const table = ["game", "map"].find((table) => outline?.get([table]));
  if (!outline || !table)
    throw new Error("Only a game file or a native map that has no error can hold a name.");
  bench.change(main, outline.set([table, "name"], name));
}

/** Gives a level a title if it can hold one, and its file a name to match. */
export function nameLevel(bench: Bench, path: string, name: string): void {
  const outline = Outline.of(bench.textOf(path));
  if (outline?.get(["map"])) bench.change(path, outline.set(["map", "name"], name));
  const wanted = folderOf(path) + fileFor(name).replace(/\.toml$/, extensionOf(path));
  if (wanted !== path) move(bench, path, freePath(bench.project, wanted));
}

function extensionOf(path: string): string {
  return path.match(/\.[^./]*$/)?.[0] ?? "";
}

/** It keeps its extension, and every text that names it follows. */
export function renameFile(bench: Bench, path: string, name: string): void {
  if (!name.trim() || /[/\\:*?"'<>|]|^\./.test(name)) {
    throw new Error("A file's name cannot be empty, start with a dot, or hold any of / \\ : * ? \" ' < > |");
  }
  const ending = extensionOf(path);
  const wanted =
    folderOf(path) + (name.toLowerCase().endsWith(ending.toLowerCase()) ? name : name + ending).trim();
  const isFree = wanted.toLowerCase() === path.toLowerCase() || freePath(bench.project, wanted) === wanted;
  if (!isFree) throw new Error(`There is already a file called ${baseName(wanted)}.`);
  if (wanted !== path) move(bench, path, wanted);
}

function move(bench: Bench, old: string, path: string): void {
  const { project, editor } = bench;
  const follow = (own: string) => (own === old ? path : own);
  const moved = <Content>(files: Iterable<[string, Content]>) =>
    new Map([...files].map(([own, it]) => [follow(own), it]));
  const [texts, shown] = [
    moved([...project.texts, ...withPathChanged(project, old, path)]),
    follow(editor.path),
  ];
  editor.rename(old, path);
  bench.replace({ main: follow(project.main), texts, media: moved(project.media) }, shown);
}

export function deleteFile(bench: Bench, path: string): void {
  const project = copyOf(bench.project);
  for (const files of [project.texts, project.media]) files.delete(path);
  bench.replace(project);
}
