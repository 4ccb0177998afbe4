// The playground's page: its header's choices and buttons.

import { describe, download, find } from "../player/dom";
import { GAME, slug } from "../player/locker";
import { Saves } from "../player/saves";
import { Stage } from "../player/stage";
import { pack, worthKeeping, zipOf } from "./archive";
import { Bench } from "./bench";
import { paintableSheet } from "./convert";
import * as dropped from "./dropped";
import { linkTo, takeFromAddress } from "./link";
import { areAlike } from "./merge";
import { attempt, notify } from "./notice";
import * as projects from "./project";
import * as store from "./store";

const PLAYER_FILES = ["index.html", "player.css", "player.js", "skycaster.wasm"];
const view = find("view");
const stage = new Stage(view);
const chooser = find<HTMLSelectElement>("projects");

async function open(bench: Bench, name: string): Promise<void> {
  const entry = await store.load(name);
  if (!entry) return open(bench, projects.DEMO);
  bench.open(entry);
  await store.keepLast(name);
  await showList(bench);
}

async function showList(bench: Bench): Promise<void> {
  const [names, { entry }] = [await store.names(), bench];
  const option = (name: string) => new Option(name, name, false, name === entry.name);
  // Replacing the choices would close a list that is open.
  if (String(names) !== String(Array.from(chooser.options, ({ value }) => value))) {
    chooser.replaceChildren(...names.map(option));
  }
  chooser.value = entry.name;
  find("reset").textContent = projects.example(entry.name) ? "Reset" : "Delete";
}

async function followList(bench: Bench): Promise<void> {
  const { entry } = bench;
  if (entry.isListed()) return showList(bench);
  await open(bench, entry.name);
  notify(`“${entry.name}” was deleted in another tab.`);
}

async function begin(bench: Bench, wanted: string, project: projects.Project): Promise<void> {
  await open(bench, (await store.create(wanted, project)).name);
}

/** Says whether the address held one. */
async function openLink(bench: Bench): Promise<boolean> {
  const project = takeFromAddress();
  if (project) await begin(bench, `Link: ${projects.baseName(project.main).slice(0, 40)}`, project);
  return project !== undefined;
}

async function takeFiles(bench: Bench, files: [string, File][]): Promise<void> {
  const started = await dropped.take(await dropped.read(files), bench);
  if (!started) return;
  await begin(bench, ...started);
  bench.arrange();
}

function fileName(bench: Bench): string {
  return [...(slug(bench.report.name) || "game")].slice(0, 60).join("");
}

/** What others are given: the files that the game uses, and no more. */
function published(bench: Bench): projects.Project {
  const isPlayable = bench.isPlayable();
  const used = projects.usedPart(bench.project, bench.report.files);
  if (isPlayable || areAlike(used, bench.project)) return used;
  throw new Error("Mend the error in the text first. Until then, it is not known which files the game uses.");
}

function downloadZip(bench: Bench): void {
  const { project } = bench;
  const files = bench.isPlayable() ? worthKeeping(project, published(bench)) : project;
  download(`${fileName(bench)}.zip`, pack(bench.engine, files));
}

async function downloadSite(bench: Bench): Promise<void> {
  if (!bench.isPlayable()) throw new Error("Mend the error in the text first.");
  const [name, zip] = [fileName(bench), pack(bench.engine, published(bench))];
  const entry = async (file: string) =>
    [`${name}/${file}`, await stage.curtain.fetch(`player/${file}`)] as const;
  download(
    `${name}-web.zip`,
    zipOf([[`${name}/${GAME}`, zip], ...(await Promise.all(PLAYER_FILES.map(entry)))]),
  );
  notify("Unzip it, and put the folder on any web host.");
}

async function share(bench: Bench): Promise<void> {
  const project = published(bench);
  if (project.media.size) {
    throw new Error(
      "A link holds only text, and this has pictures or sounds of its own. Download it instead.",
    );
  }
  const link = linkTo(project);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied. It holds the text that the game uses.");
  } catch {
    prompt("Copy this link:", link);
  }
}

async function reset(bench: Bench): Promise<void> {
  const { name } = bench.entry;
  const question = projects.example(name)
    ? `Lose your changes to “${name}”?`
    : `Delete “${name}” and its saved game?`;
  if (!confirm(question)) return;
  await bench.entry.forget().catch(() => {});
  await open(bench, name);
}

function wire(bench: Bench): void {
  const files = find<HTMLInputElement>("chooser");
  const buttons: Record<string, () => unknown> = {
    reset: () => reset(bench),
    open: () => files.click(),
    share: () => share(bench),
    zip: () => downloadZip(bench),
    site: () => downloadSite(bench),
    undo: () => bench.editor.undo(),
    redo: () => bench.editor.redo(),
    convert: () => paintableSheet(bench),
    guide: () => find<HTMLDialogElement>("help").showModal(),
    "catch-up": () => {
      bench.catchUp();
      view.focus();
    },
  };
  for (const [id, deed] of Object.entries(buttons)) find(id).onclick = () => attempt(deed);
  chooser.onchange = () => attempt(() => open(bench, chooser.value));
  files.onchange = () => {
    const chosen = Array.from(files.files ?? [], (file): [string, File] => [file.name, file]);
    files.value = "";
    attempt(() => takeFiles(bench, chosen));
  };
  addEventListener("hashchange", () => attempt(() => openLink(bench)));
  find("plan").onkeydown = (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    bench.editor[key === "y" || event.shiftKey ? "redo" : "undo"]();
  };
  const panes = Array.from(find("panes").querySelectorAll("button"));
  for (const pane of panes) {
    pane.onclick = () => {
      document.body.dataset.pane = pane.value;
      for (const other of panes) other.ariaPressed = String(other === pane);
    };
  }
  // These come before the editor's own, which would paste a file's bytes in.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      const { dataTransfer } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") attempt(async () => takeFiles(bench, await dropped.gather(dataTransfer)));
    };
    addEventListener(type, listener, true);
  }
}

async function start(): Promise<void> {
  const engine = await stage.loadEngine("player/skycaster.wasm");
  const saves = new Saves(engine);
  const bench = new Bench(engine, stage, saves);
  store.listeners.onKeeping = (isRefused) => {
    find("unkept").hidden = !isRefused;
  };
  await attempt(store.recoverDrafts);
  const last = (await store.last()) ?? projects.DEMO;
  // If a project stops the engine, a reload opens the demo and not that again.
  await store.keepLast(projects.DEMO);
  store.listeners.onFollow = (entry) => attempt(() => bench.followEntry(entry));
  const linked = await openLink(bench).catch(describe);
  if (linked !== true) await open(bench, last);
  if (typeof linked === "string") notify(linked);
  store.listeners.onList = () => attempt(() => followList(bench));
  wire(bench);
  // The game stands still while the text is being written, so that no enemy interrupts, and no menu
  // hides the level. The view stays the active element when it is the window that loses the focus.
  view.addEventListener("blur", () => {
    if (document.activeElement === view || !bench.hasGame()) return;
    engine.ask("resume", {});
    stage.refresh();
  });
  stage.run(engine, saves, {
    hasGame: () => bench.hasGame(),
    isRunning: () => document.activeElement === view,
    onFrame: (news) => bench.follow(news),
  });
}

start().catch((failure) => stage.curtain.fail(failure));
