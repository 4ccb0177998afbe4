// The project that is open. It keeps the text, the game, the plan and the list of problems in step.

import { find, make } from "../player/dom";
import type { Bytes, Engine, News, Problem, Report } from "../player/engine";
import type { Stage } from "../player/stage";
import { arranged } from "./arrange";
import { Editor } from "./editor";
import { attempt, notify } from "./notice";
import { Palette } from "./palette";
import { Plan } from "./plan";
import * as projects from "./project";
import { type Cell, readSheet, type Sheet } from "./sheet";

/** The milliseconds after a key at which the game is loaded, unless another comes. */
const SETTLE = 40;
const MOST_ROUNDS = 8;

export class Bench {
  name = "";
  project: projects.Project = { main: "", texts: new Map(), media: new Map() };
  /** Of the text as it is, and the levels of the last that could be played. */
  report: Report = { problems: [], name: "", levels: [], files: [] };
  private levels: string[] = [];
  private level = 0;
  /** Whether the game that plays is still that of another project. */
  private isBehind = true;
  private timer?: number;
  private isStroking = false;
  readonly editor = new Editor(find("editor"), (path, text) => this.edit(path, text));
  readonly palette = new Palette();
  private readonly plan = new Plan((cell, isMore) => attempt(() => this.useTool(cell, isMore)));

  constructor(
    readonly engine: Engine,
    private readonly stage: Stage,
  ) {}

  /** Whether the engine has this very text. */
  isPlayable(): boolean {
    if (this.timer !== undefined) this.load();
    return this.report.problems.every(({ severity }) => severity !== "error");
  }

  open(name: string, project: projects.Project): void {
    [this.name, this.project, this.isBehind, this.levels] = [name, project, true, []];
    notify("");
    this.editor.forget();
    this.palette.choose("");
    this.engine.ask("clear", {});
    for (const [path, bytes] of project.media) this.engine.ask("put", { path }, bytes);
    for (const [path, text] of project.texts)
      this.engine.ask("put", { path }, new TextEncoder().encode(text));
    this.load();
    const first = this.report.problems.find(({ severity }) => severity === "error")?.path ?? this.levels[0];
    this.showFile(first && project.texts.has(first) ? first : project.main);
  }

  /** Adds files, or replaces those of the same paths. */
  add(texts: Map<string, string>, media: Map<string, Bytes>): void {
    for (const [path, bytes] of media) {
      this.project.media.set(path, bytes);
      this.engine.ask("put", { path }, bytes);
    }
    for (const [path, insert] of texts) {
      this.editor.show(path, this.project.texts.get(path) ?? "");
      this.editor.change({ from: 0, to: this.editor.text.length, insert });
    }
    this.keep(projects.keepWhole);
    this.load();
  }

  /** Each round may bring in files that name others, as a tileset does its images. */
  arrange(): void {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const project = arranged(this.project, this.report.files);
      if (!project) return;
      this.open(this.name, project);
      this.keep(projects.keepWhole);
    }
  }

  private keep(write: typeof projects.keepTexts): void {
    write(this.name, this.project).catch(() => notify("This browser will not keep your work. Download it."));
  }

  private edit(path: string, text: string): void {
    this.project.texts.set(path, text);
    this.keep(projects.keepTexts);
    this.engine.ask("put", { path }, new TextEncoder().encode(text));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.load()), SETTLE);
  }

  private load(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.report = this.engine.ask("inspect", { path: this.project.main, afresh: this.isBehind });
    if (this.isPlayable()) {
      [this.levels, this.isBehind] = [this.report.levels, false];
      this.showLevel(this.engine.ask("update", { seconds: 0 }).level);
    }
    this.showProblems();
  }

  private showLevel(level: number): void {
    this.level = level;
    this.plan.update(this.engine, level);
    const symbols = readSheet(this.project.texts.get(this.levelPath()) ?? "")?.symbols ?? new Map();
    this.palette.show(symbols);
    find("convert").hidden = symbols.size > 0;
    this.stage.refresh();
  }

  levelPath(): string {
    return this.levels[this.level] ?? this.project.main;
  }

  follow({ level, eye }: News): void {
    if (level !== this.level && !this.isBehind) {
      const wasShown = this.editor.path === this.levelPath();
      this.showLevel(level);
      if (wasShown) this.showFile(this.levelPath());
    }
    this.plan.follow(eye);
  }

  private showFile(path: string): void {
    this.editor.show(path, this.project.texts.get(path) ?? "");
    this.showProblems();
  }

  /** Choosing a level's file takes the player there. */
  private chooseFile(path: string): void {
    const level = this.levels.indexOf(path);
    if (level >= 0 && path !== this.levelPath()) {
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

  /** The level's text, shown in the editor. One that has no legend is first written afresh with one. */
  nativeSheet(): Sheet {
    if (!this.isPlayable()) throw new Error("Mend the error in the text first.");
    this.showFile(this.levelPath());
    const own = readSheet(this.editor.text);
    if (own?.symbols.size) return own;
    const insert = this.engine.ask("convert", { level: this.level });
    this.editor.change({ from: 0, to: this.editor.text.length, insert });
    const sheet = readSheet(insert);
    if (!sheet?.symbols.size) throw new Error("This level has too many different cells for a legend.");
    return sheet;
  }
}
