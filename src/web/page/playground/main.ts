// The playground's page: its header's choices and buttons.

import { zipSync } from "fflate";
import { describe, download, find } from "../player/dom";
import { Stage } from "../player/stage";
import { Bench } from "./bench";
import * as dropped from "./dropped";
import { linkTo, takeFromAddress } from "./link";
import { attempt, notify } from "./notice";
import * as projects from "./project";

const PLAYER_FILES = ["index.html", "player.css", "player.js", "skycaster.wasm"];
const view = find("view");
const stage = new Stage(view);
const chooser = find<HTMLSelectElement>("projects");

async function open(bench: Bench, name: string, given?: projects.Project): Promise<void> {
  const project = given ?? (await projects.load(name));
  if (!project) return open(bench, projects.DEMO);
  bench.open(name, project);
  await projects.keepLast(name).catch(() => {});
  const names = new Set([...(await projects.names()), name]);
  chooser.replaceChildren(...[...names].map((each) => new Option(each, each, false, each === name)));
  find("reset").textContent = projects.isExample(name) ? "Reset" : "Delete";
}

/** It takes a free name, so that it replaces no one's work. */
async function begin(bench: Bench, wanted: string, project: projects.Project): Promise<void> {
  const taken = await projects.names();
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} (${number})`;
  const isKept = await projects.keepWhole(name, project).then(
    () => true,
    () => false,
  );
  await open(bench, name, project);
  if (!isKept) notify("This browser will not keep your work.");
}

async function openLink(bench: Bench): Promise<void> {
  const project = takeFromAddress();
  if (project) await begin(bench, `Link: ${projects.baseName(project.main).slice(0, 40)}`, project);
}

async function takeFiles(bench: Bench, files: [string, File][]): Promise<void> {
  const started = await dropped.take(await dropped.read(files), bench);
  if (!started) return;
  await begin(bench, ...started);
  bench.arrange();
}

/** The game's zip, and a name for it. */
function pack(bench: Bench) {
  if (!bench.isPlayable()) throw new Error("Mend the error in the text first.");
  bench.engine.ask("pack", {});
  const words = bench.report.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return { name: words.join("-").slice(0, 60), zip: bench.engine.bytes.slice() };
}

async function downloadSite(bench: Bench): Promise<void> {
  const { name, zip } = pack(bench);
  const entry = async (file: string) => [`${name}/${file}`, await stage.curtain.fetch(`player/${file}`)];
  const files = Object.fromEntries([
    [`${name}/game.zip`, zip],
    ...(await Promise.all(PLAYER_FILES.map(entry))),
  ]);
  download(`${name}-web.zip`, zipSync(files, { level: 1, mtime: "1980-01-02T12:00" }).slice());
  notify("Unzip it, and put the folder on any web host.");
}

async function share(bench: Bench): Promise<void> {
  if (bench.isPlayable() && bench.report.files.some((path) => bench.project.media.has(path))) {
    throw new Error(
      "A link holds only text, and this has pictures or sounds of its own. Download it instead.",
    );
  }
  const link = linkTo(bench.project);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied. It holds the whole text.");
  } catch {
    prompt("Copy this link:", link);
  }
}

async function reset(bench: Bench): Promise<void> {
  const { name } = bench;
  if (!confirm(projects.isExample(name) ? `Lose your changes to “${name}”?` : `Delete “${name}”?`)) return;
  await projects.forget(name).catch(() => {});
  await open(bench, name);
}

function wire(bench: Bench): void {
  const files = find<HTMLInputElement>("chooser");
  const buttons: Record<string, () => unknown> = {
    reset: () => reset(bench),
    open: () => files.click(),
    share: () => share(bench),
    zip: () => {
      const { name, zip } = pack(bench);
      download(`${name}.zip`, zip);
    },
    site: () => downloadSite(bench),
    undo: () => bench.editor.undo(),
    redo: () => bench.editor.redo(),
    convert: () => bench.nativeSheet(),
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
  const bench = new Bench(engine, stage);
  const last = (await projects.last()) ?? projects.DEMO;
  // If a project stops the engine, a reload opens the demo and not that again.
  await projects.keepLast(projects.DEMO).catch(() => {});
  const refusal = await openLink(bench).catch(describe);
  if (!bench.name) await open(bench, last);
  if (refusal) notify(refusal);
  if (!bench.isPlayable()) {
    // There is no last good level yet, and the view needs one.
    engine.ask("put", { path: ".stand-in" }, new TextEncoder().encode(MAPS["tiny.toml"]));
    engine.ask("play", { path: ".stand-in" });
  }
  wire(bench);
  // The game stands still while the text is being written, so that no enemy interrupts.
  view.addEventListener("blur", () => {
    engine.ask("resume", {});
    stage.refresh();
  });
  stage.run(engine, {
    isRunning: () => document.activeElement === view && !document.hidden,
    onMouseFreed: () => {},
    onFrame: (news) => bench.follow(news),
  });
}

start().catch((failure) => stage.curtain.fail(failure));
