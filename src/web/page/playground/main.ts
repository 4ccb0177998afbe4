// The playground's page: its list of projects, its header's buttons, and how its parts are joined.

import { describe, find } from "../player/dom";
import { Saves } from "../player/saves";
import { Stage } from "../player/stage";
import { Bench } from "./bench";
import { Draft } from "./draft";
import { addLevel, newGame, newLevel } from "./files/contents";
import { Decorator } from "./files/decorate";
import { ProjectDialog } from "./files/dialog";
import * as dropped from "./files/dropped";
import { Intake, lacksIwad, pause } from "./files/intake";
import { takeFromAddress } from "./files/link";
import { Lens } from "./lens";
import { attempt, notify } from "./notice";
import { type Pane, Panes } from "./panes";
import { Plan } from "./plan/plan";
import * as projects from "./project";
import { downloadSite, downloadZip, share } from "./sharing";
import { Side } from "./side/side";
import { Swatches } from "./side/swatches";
import * as store from "./store";

const view = find("view");
const stage = new Stage(view);
const chooser = find<HTMLSelectElement>("projects");

/** Where this tab was at work, which a reload goes back to. */
interface Place {
  level?: string;
  pane?: Pane;
}

class Playground {
  private readonly plan: Plan;
  private readonly lens: Lens;
  private readonly panes: Panes;
  private readonly intake: Intake;
  private readonly decorator: Decorator;
  private readonly dialog: ProjectDialog;

  constructor(private readonly bench: Bench) {
    const [draft, swatches] = [new Draft(bench), new Swatches(bench)];
    const plan = new Plan(draft, swatches);
    const offerWall = (symbol: string) => {
      plan.tools.paint.symbol = symbol;
      plan.choose("paint");
    };
    new Side(draft, plan, swatches);
    this.plan = plan;
    this.lens = new Lens(draft, () => plan.choose("select"));
    this.panes = new Panes(() => plan.chosen === "move" && plan.choose("select"));
    this.decorator = new Decorator(bench, offerWall);
    this.intake = new Intake(bench, this.decorator, (name) => this.open(name));
    this.dialog = new ProjectDialog(bench, swatches);
    draft.followers.push(() => stage.refresh());
    bench.followers.push(() => Object.assign(find("iwadless"), { hidden: !lacksIwad(bench) }));
  }

  async open(name: string): Promise<void> {
    const { bench } = this;
    const entry = await store.load(name);
    if (!entry) return this.open(projects.DEMO);
    const wads = [...entry.project.media.values()].map(projects.wadSort).filter(Boolean);
    if (wads.length) await pause("Loading the WAD…");
    if (wads.includes("PWAD")) bench.iwads = new Map([...(await store.iwads()), ...bench.iwads]);
    bench.open(entry);
    await store.keepLast(entry.name);
    await this.showList();
  }

  private async showList(): Promise<void> {
    const labels = await store.labels();
    // Replacing the choices would close a list that is open.
    if (String(labels) !== String(Array.from(chooser.options, ({ value, text }) => [value, text]))) {
      chooser.replaceChildren(...labels.map(([name, label]) => new Option(label, name)));
    }
    chooser.value = this.bench.entry.name;
  }

  async followList(): Promise<void> {
    const { entry } = this.bench;
    if (entry.isListed()) return this.showList();
    await this.open(entry.name);
    notify(`“${entry.name}” was deleted in another tab.`);
  }

  /** Says whether the address held one. */
  async openLink(): Promise<boolean> {
    const project = takeFromAddress();
    if (!project) return false;
    await this.open(
      (await store.create(`Link: ${projects.baseName(project.main).slice(0, 40)}`, project)).name,
    );
    return true;
  }

  private async begin(sort: string): Promise<void> {
    const name = find<HTMLInputElement>("new-name").value.trim() || `My ${sort}`;
    await this.open((await store.create(name, sort === "game" ? newGame(name) : newLevel(name))).name);
    this.draw();
  }

  private draw(): void {
    this.panes.show("draw");
    this.plan.choose("room");
  }

  private undo(): void {
    if (!this.plan.takeBack()) this.bench.editor.undo();
  }

  private async reset(): Promise<void> {
    const { entry } = this.bench;
    const label = chooser.selectedOptions[0]?.text;
    const isExample = projects.example(entry.name);
    if (!confirm(isExample ? `Lose your changes to “${label}”?` : `Delete “${label}” and its saved games?`))
      return;
    find<HTMLDialogElement>("project").close();
    await entry.forget().catch(() => {});
    await this.open(entry.name);
  }

  wire(): void {
    const { bench } = this;
    const [files, starter] = [find<HTMLInputElement>("chooser"), find<HTMLDialogElement>("starter")];
    const add = () => {
      addLevel(bench);
      find<HTMLDialogElement>("project").close();
      this.draw();
    };
    const buttons: Record<string, () => unknown> = {
      new: () => Object.assign(starter, { returnValue: "" }).showModal(),
      contents: () => this.dialog.show(),
      "add-level": add,
      "next-level": add,
      "add-files": () => files.click(),
      "give-iwad": () => files.click(),
      open: () => files.click(),
      reset: () => this.reset(),
      share: () => share(bench),
      zip: () => downloadZip(bench),
      site: () => downloadSite(bench),
      undo: () => this.undo(),
      redo: () => bench.editor.redo(),
      guide: () => find<HTMLDialogElement>("help").showModal(),
      "catch-up": () => [bench.catchUp(), view.focus()],
    };
    for (const [id, deed] of Object.entries(buttons)) find(id).onclick = () => attempt(deed);
    find("header").inert = false;
    // On a narrow screen the header's buttons are a menu, which any click closes.
    addEventListener("click", ({ target }) => {
      find("more").ariaExpanded = String(target === find("more") && find("more").ariaExpanded !== "true");
    });
    starter.onclose = () => starter.returnValue && attempt(() => this.begin(starter.returnValue));
    chooser.onchange = () => attempt(() => this.open(chooser.value));
    files.onchange = () => {
      const chosen = Array.from(files.files ?? [], (file): [string, File] => [file.name, file]);
      files.value = "";
      const isForDialog = find<HTMLDialogElement>("project").open;
      const take = (all: dropped.Files) => (isForDialog ? this.decorator.add(all) : this.intake.take(all));
      attempt(async () => take(await dropped.read(chosen)));
    };
    addEventListener("hashchange", () => attempt(() => this.openLink()));
    addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      const isTaken = event.defaultPrevented || document.querySelector("dialog[open]");
      if (isTaken || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      attempt(() => (key === "y" || event.shiftKey ? bench.editor.redo() : this.undo()));
    });
    // These come before the editor's own, which would paste a file's bytes in.
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (it) => this.drag(it), true);
  }

  private drag(event: DragEvent): void {
    const { dataTransfer, type } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop")
      attempt(async () => this.intake.take(await dropped.read(await dropped.gather(dataTransfer))));
  }

  goOn({ level, pane = "play" }: Place): void {
    const { bench } = this;
    const note = () => {
      const place = { ...history.state, level: bench.levelPath(), pane: document.body.dataset.pane };
      if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, "");
    };
    if (pane !== "play") {
      this.panes.show(pane);
      if (level && bench.levels.includes(level)) bench.turnTo(level);
    }
    bench.followers.push(note);
    addEventListener("click", note);
  }

  run(saves: Saves): void {
    const { bench } = this;
    // The game stands still while the text is being written, so that no enemy interrupts, and no menu
    // hides the level. The view stays the active element when it is the window that loses the focus.
    view.addEventListener("blur", () => {
      if (document.activeElement === view || !bench.hasGame()) return;
      bench.engine.ask("resume", {});
      stage.refresh();
    });
    view.addEventListener("focus", () => this.panes.show("play"));
    stage.run(bench.engine, saves, {
      hasGame: () => bench.hasGame(),
      isRunning: () => document.activeElement === view,
      isBare: () => document.body.dataset.pane !== "play",
      onFrame: (news) => {
        bench.follow(news);
        this.plan.follow(news.eye);
        this.lens.follow(news.eye);
      },
    });
  }
}

async function start(): Promise<void> {
  const engine = await stage.loadEngine("player/skycaster.wasm");
  const saves = new Saves(engine);
  const bench = new Bench(engine, stage, saves);
  const playground = new Playground(bench);
  store.listeners.onKeeping = (isRefused) => {
    find("unkept").hidden = !isRefused;
  };
  await attempt(store.recoverDrafts);
  const left: Place = history.state ?? {};
  const last = (await store.last()) ?? projects.DEMO;
  // If a project stops the engine, a reload opens the demo and not that again.
  await store.keepLast(projects.DEMO);
  store.listeners.onFollow = (entry) => attempt(() => bench.followEntry(entry));
  const linked = await playground.openLink().catch(describe);
  if (linked !== true) await playground.open(last);
  if (typeof linked === "string") notify(linked);
  store.listeners.onList = () => attempt(() => playground.followList());
  playground.wire();
  playground.run(saves);
  if (linked !== true) playground.goOn(left);
}

start().catch((failure) => stage.curtain.fail(failure));
