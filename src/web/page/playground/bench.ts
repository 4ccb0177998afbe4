// The project that is open. It keeps the text, the game, the plan and the list of problems in step.

import { find, make } from "../player/dom";
import type { Bytes, Engine, News, Problem, Report } from "../player/engine";
import type { Saves } from "../player/saves";
import type { Stage } from "../player/stage";
import { arranged } from "./arrange";
import { Editor } from "./editor";
import { attempt, notify } from "./notice";
import { Palette } from "./palette";
import { Plan } from "./plan";
import * as projects from "./project";
import { type Cell, readSheet } from "./sheet";
import type { Entry } from "./store";

/** The milliseconds after a key at which the game is loaded, unless another comes. */
const SETTLE = 40;
/** The same for another tab's, which must leave that tab the time to show them. */
const SETTLE_AFAR = 400;
const MOST_ROUNDS = 8;

export class Bench {
  private opened?: Entry;
  /** Of the text as it is, and the levels of the last that could be played. */
  report: Report = { problems: [], name: "", levels: [], files: [] };
  private levels: string[] = [];
  level = 0;
  /** Whether a saved game has brought an older text. */
  private isOlder = false;
  private timer?: number;
  private isStroking = false;
  readonly editor = new Editor(find("editor"), (path, text) => this.edit(path, text));
  readonly palette = new Palette();
  private readonly plan = new Plan((cell, isMore) => attempt(() => this.useTool(cell, isMore)));

  constructor(
    readonly engine: Engine,
    private readonly stage: Stage,
    private readonly saves: Saves,
  ) {}

  get entry(): Entry {
    if (!this.opened) throw new Error("No project is open.");
    return this.opened;
  }

  get project(): projects.Project {
    return this.entry.project;
  }

  /** Whether the engine has any version of this project. */
  hasGame(): boolean {
    return this.levels.length > 0;
  }

  /** Whether the engine has this very text. */
  isPlayable(): boolean {
    if (this.timer !== undefined) this.load();
    return this.report.problems.every(({ severity }) => severity !== "error");
  }

  open(entry: Entry): void {
    [this.opened, this.levels, this.level] = [entry, [], 0];
    notify("");
    this.editor.open(entry);
    this.palette.show(new Map());
    this.plan.clear();
    this.showOlder(false);
    find("convert").hidden = true;
    this.engine.ask("stop", {});
    this.saves.open(entry.locker());
    this.put(entry.project);
    this.load();
    if (!this.hasGame() && entry.lastGood) {
      this.put(entry.lastGood);
      this.inspect(entry.lastGood);
      this.put(entry.project);
    }
    const first = this.report.problems.find(({ severity }) => severity === "error")?.path ?? this.levels[0];
    this.showFile(first && this.project.texts.has(first) ? first : this.project.main);
  }

  private put({ texts, media }: projects.Project): void {
    this.engine.ask("clear", {});
    for (const [path, bytes] of media) this.engine.ask("put", { path }, bytes);
    for (const [path, text] of texts) this.engine.ask("put", { path }, new TextEncoder().encode(text));
  }

  /** Shows what another tab has changed. */
  followEntry(entry: Entry): void {
    if (entry !== this.opened) return;
    const { main, texts } = this.project;
    const path = texts.has(this.editor.path) ? this.editor.path : main;
    this.editor.show(path, texts.get(path) ?? "");
    this.put(this.project);
    this.loadAfter(SETTLE_AFAR);
  }

  /** Adds files, or replaces those of the same paths. */
  add(texts: Map<string, string>, media: Map<string, Bytes>): void {
    for (const [path, bytes] of media) {
      this.project.media.set(path, bytes);
      this.engine.ask("put", { path }, bytes);
    }
    for (const [path, insert] of texts) {
      this.editor.show(path, this.project.texts.get(path) ?? insert);
      if (this.project.texts.has(path)) this.editor.change({ from: 0, to: this.editor.text.length, insert });
      else this.edit(path, insert);
    }
    this.entry.sync();
    this.load();
  }

  /** Each round may bring in files that name others, as a tileset does its images. */
  arrange(): void {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const project = arranged(this.project, this.report.files);
      if (!project) return;
      this.entry.project = project;
      this.entry.sync();
      this.open(this.entry);
    }
  }

  private edit(path: string, typed: string): void {
    // A file keeps its kind of line ending.
    const text = this.project.texts.get(path)?.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed;
    this.project.texts.set(path, text);
    this.entry.sync();
    this.engine.ask("put", { path }, new TextEncoder().encode(text));
    this.loadAfter(SETTLE);
  }

  private loadAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.load()), milliseconds);
  }

  private load(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.report = this.inspect(this.project);
    this.showProblems();
  }

  /** The engine must have the project's files. It goes on in them if they have no error. */
  private inspect(project: projects.Project): Report {
    const report = this.engine.ask("inspect", { path: project.main });
    if (report.problems.every(({ severity }) => severity !== "error")) {
      [this.levels, this.entry.lastGood] = [report.levels, projects.copyOf(project)];
      this.showOlder(false);
      this.showLevel(this.engine.ask("level", {}));
    }
    find("view").inert = !this.hasGame();
    return report;
  }

  private showLevel(level: number): void {
    this.level = level;
    this.plan.update(this.engine, level);
    const text = this.entry.lastGood?.texts.get(this.levelPath()) ?? "";
    const symbols = readSheet(text.replaceAll("\r\n", "\n"))?.symbols ?? new Map();
    this.palette.show(symbols);
    find("convert").hidden = symbols.size > 0;
    this.stage.refresh();
  }

  private showOlder(isOlder: boolean): void {
    this.isOlder = isOlder;
    find("older").hidden = !isOlder;
  }

  /** Carries the player from a saved game's older text into this one. */
  catchUp(): void {
    if (!this.isOlder) return;
    this.engine.ask("catch_up", {});
    this.showOlder(false);
    this.showLevel(this.engine.ask("level", {}));
  }

  levelPath(): string {
    return this.levels[this.level] ?? this.project.main;
  }

  follow({ level, eye, isOlder }: News): void {
    if (isOlder !== this.isOlder) this.showOlder(isOlder);
    if (level !== this.level && level < this.levels.length) {
      const wasShown = this.editor.path === this.levelPath();
      this.showLevel(level);
      if (wasShown) this.showFile(this.levelPath());
    }
    this.plan.follow(eye);
  }

  showFile(path: string): void {
    this.editor.show(path, this.project.texts.get(path) ?? "");
    this.showProblems();
  }

  /** Choosing a level's file takes the player there. */
  private chooseFile(path: string): void {
    const level = this.levels.indexOf(path);
    if (level >= 0 && path !== this.levelPath()) {
      this.catchUp();
      this.engine.ask("visit", { level });
      this.showLevel(level);
    }
    this.showFile(path);
    find("tabs").querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }

  private showProblems(): void {
    const { problems } = this.report;
    const tab = (path: string) => {
      const isFaulty = problems.some((problem) => problem.path === path && problem.severity === "error");
      const looks = { ariaPressed: String(path === this.editor.path), className: isFaulty ? "faulty" : "" };
      const onclick = () => attempt(() => this.chooseFile(path));
      return make("button", { ...looks, title: path, onclick }, projects.baseName(path));
    };
    const row = (problem: Problem) => {
      const onclick = () => {
        if (!problem.path || !this.project.texts.has(problem.path)) return;
        this.showFile(problem.path);
        this.editor.goTo(problem);
      };
      return make("li", {}, make("button", { className: problem.severity, onclick }, problem.text));
    };
    find("tabs").replaceChildren(...[...this.project.texts.keys()].map(tab));
    const errorsFirst = problems.toSorted(
      (a, b) => Number(b.severity === "error") - Number(a.severity === "error"),
    );
    find("problems").replaceChildren(...errorsFirst.map(row));
    this.editor.mark(problems);
  }

  private useTool(cell: Cell, isMore: boolean): void {
    const { symbol } = this.palette;
    this.catchUp();
    if (!symbol) {
      this.engine.ask("visit", { level: this.level, x: cell.x + 0.5, y: cell.y + 0.5, base: cell.base ?? 0 });
      this.stage.refresh();
      return;
    }
    if (this.editor.path !== this.levelPath()) this.showFile(this.levelPath());
    const sheet = readSheet(this.editor.text);
    if (!sheet) throw new Error("Mend the error in the text first.");
    const change = sheet.paint(cell, symbol);
    this.isStroking &&= isMore;
    if (change) this.editor.change(change, this.isStroking);
    this.isStroking ||= change !== undefined;
  }
}
