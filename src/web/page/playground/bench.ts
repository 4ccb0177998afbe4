// The project that is open. It keeps the text, the game and the list of problems in step.

import { find, make } from "../player/dom";
import type { Bytes, Engine, News, Problem, Report, Survey } from "../player/engine";
import type { Saves } from "../player/saves";
import type { Stage } from "../player/stage";
import { arranged, MOST_ROUNDS } from "./files/arrange";
import { areAlike } from "./merge";
import { attempt, button, notify } from "./notice";
import * as projects from "./project";
import { Reviewer } from "./reviewer";
import type { Entry } from "./store";
import { Editor } from "./text/editor";
import { hints } from "./text/hints";
import { namesFor } from "./text/names";
import type { Change } from "./text/outline";
import { Vocabulary } from "./text/vocabulary";

/** The milliseconds after another tab's edit at which the game is loaded. That tab needs the time to show it. */
const SETTLE_AFAR = 400;
/** The milliseconds without an edit after which the project is reviewed. */
const REST = 400;

const isError = ({ severity }: Problem) => severity === "error";

export class Bench {
  private opened?: Entry;
  /** Of the text as it is. */
  report: Report = { problems: [], name: "", levels: [], files: [] };
  /** The paths of the levels of the last text that could be played, and the one of those that is. */
  levels: string[] = [];
  survey?: Survey;
  /** The user's IWADs, which lie beside every PWAD. */
  iwads = new Map<string, Bytes>();
  /** Each is told when the level, its text or the files may have changed. */
  readonly followers: (() => void)[] = [];
  /** Whether a saved game has brought an older text. */
  private isOlder = false;
  private timer?: number;
  private reviewTimer?: number;
  readonly vocabulary: Vocabulary;
  readonly editor: Editor;
  readonly reviewer: Reviewer;

  constructor(
    readonly engine: Engine,
    readonly stage: Stage,
    private readonly saves: Saves,
  ) {
    this.vocabulary = new Vocabulary(engine);
    this.reviewer = new Reviewer(engine.module);
    const reader = {
      onChange: (path: string, text: string) => this.edit(path, text),
      turnTo: (path: string) => {
        if (this.project.texts.has(path) && path !== this.editor.path) this.turnTo(path);
        return path === this.editor.path;
      },
    };
    const names = (form: string) =>
      namesFor(form, this.editor.path, this.project, this.vocabulary, this.survey);
    this.editor = new Editor(find("editor"), reader, hints(this.vocabulary, names));
  }

  get entry(): Entry {
    if (!this.opened) throw new Error("No project is open.");
    return this.opened;
  }

  get project(): projects.Project {
    return this.entry.project;
  }

  get level(): number {
    return this.survey?.level ?? 0;
  }

  /** Whether the engine has any version of this project. */
  hasGame(): boolean {
    return this.levels.length > 0;
  }

  /** Whether the engine has this very text. */
  isPlayable(): boolean {
    if (this.timer !== undefined) this.load();
    return !this.report.problems.some(isError);
  }

  open(entry: Entry): void {
    [this.opened, this.levels, this.survey] = [entry, [], undefined];
    notify("");
    this.editor.open(entry);
    this.showOlder(false);
    this.engine.ask("stop", {});
    this.saves.open(entry.locker());
    this.put(entry.project);
    this.load();
    if (!this.hasGame() && entry.lastGood) {
      this.put(entry.lastGood);
      this.play(entry.lastGood);
      this.put(entry.project);
    }
    const first = this.report.problems.find(isError)?.path ?? this.levels[0];
    this.showFile(first && this.project.texts.has(first) ? first : this.project.main);
    this.tell();
  }

  /** A project with the user's IWADs beside its PWADs. */
  withIwads(project: projects.Project): projects.Project {
    const pwads = [...project.media].filter(([, bytes]) => projects.wadSort(bytes) === "PWAD");
    const beside = ([pwad]: [string, Bytes]) =>
      [...this.iwads].map(([name, bytes]) => [projects.folderOf(pwad) + name, bytes] as const);
    return { ...project, media: new Map([...pwads.flatMap(beside), ...project.media]) };
  }

  private put(project: projects.Project): void {
    const { texts, media } = this.withIwads(project);
    this.engine.ask("clear", {});
    for (const [path, bytes] of media) this.engine.ask("put", { path }, bytes);
    for (const [path, text] of texts) this.engine.ask("put", { path }, new TextEncoder().encode(text));
  }

  /** Shows what another tab has changed. */
  followEntry(entry: Entry): void {
    if (entry !== this.opened) return;
    this.showFile(this.project.texts.has(this.editor.path) ? this.editor.path : this.project.main);
    this.put(this.project);
    this.loadAfter(SETTLE_AFAR);
  }

  /** Takes another set of files, which is no step of the history. */
  replace(project: projects.Project, shown = this.editor.path): void {
    this.entry.project = project;
    this.entry.sync();
    this.put(project);
    this.load();
    this.showFile([shown, this.levelPath()].find((path) => project.texts.has(path)) ?? project.main);
  }

  /** Adds files, or replaces those of the same paths. */
  add(texts: Map<string, string>, media: Map<string, Bytes>): void {
    for (const [path, bytes] of media) {
      this.project.media.set(path, bytes);
      this.engine.ask("put", { path }, bytes);
    }
    for (const [path, insert] of texts) {
      if (this.project.texts.has(path))
        this.change(path, [{ from: 0, to: this.textOf(path).length, insert }]);
      else this.edit(path, insert);
    }
    this.entry.sync();
    this.load();
  }

  /** Moves loose files to where the map looks for them. */
  arrange(): void {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const project = arranged(this.project, this.report.files);
      if (!project) return;
      this.entry.project = project;
      this.entry.sync();
      this.open(this.entry);
    }
  }

  /** As the editor has it, with `\n` ending each line. */
  textOf(path: string): string {
    return (this.project.texts.get(path) ?? "").replace(/\r\n?/g, "\n");
  }

  /** Edits a file as typing would. If it `joins`, it is part of the history's last step. */
  change(path: string, changes: Change[], joins = false): void {
    if (path !== this.editor.path) this.showFile(path);
    if (changes.length) this.editor.change(changes, joins);
  }

  private edit(path: string, typed: string): void {
    // A file keeps its kind of line ending.
    const text = this.project.texts.get(path)?.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed;
    this.project.texts.set(path, text);
    this.entry.sync();
    this.engine.ask("put", { path }, new TextEncoder().encode(text));
    this.loadAfter(0);
  }

  private loadAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.load()), milliseconds);
  }

  private load(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.report = this.play(this.project);
    this.askForReview();
    this.showProblems();
    this.tell();
  }

  /** The engine must have the project's files. It goes on in them if they have no error. */
  private play(project: projects.Project): Report {
    const report = this.engine.ask("load", { path: project.main });
    if (!report.problems.some(isError)) {
      [this.levels, this.entry.lastGood] = [report.levels, projects.copyOf(project)];
      this.entry.entitle(report.name);
      this.showOlder(false);
      this.showLevel();
    }
    find("view").inert = !this.hasGame();
    return report;
  }

  /** An example has no problems as it comes, and a WAD's levels take too long. */
  private askForReview(): void {
    const [report, project, list] = [this.report, projects.copyOf(this.project), find("problems")];
    const [example, hasWad] = [
      projects.example(this.entry.name),
      [...project.media.values()].some(projects.wadSort),
    ];
    const isNeeded = !report.problems.some(isError) && !hasWad && !(example && areAlike(example, project));
    clearTimeout(this.reviewTimer);
    list.ariaBusy = String(isNeeded);
    const review = async () => {
      const whole = await this.reviewer.review(project, () => this.report === report);
      if (this.report !== report) return;
      this.report = whole ?? report;
      list.ariaBusy = "false";
      this.showProblems();
    };
    if (isNeeded) this.reviewTimer = setTimeout(review, REST);
  }

  private showLevel(): void {
    this.survey = this.engine.ask("survey", {});
    this.stage.refresh();
  }

  private tell(): void {
    for (const follower of this.followers) follower();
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
    this.showLevel();
    this.tell();
  }

  levelPath(): string {
    return this.levels[this.level] ?? this.project.main;
  }

  /** On each frame that is drawn. */
  follow({ level, isOlder }: News): void {
    if (isOlder !== this.isOlder) this.showOlder(isOlder);
    if (level !== this.level && level < this.levels.length) {
      const wasShown = this.editor.path === this.levelPath();
      this.showLevel();
      if (wasShown) this.showFile(this.levelPath());
      this.tell();
    }
    // An edit shows first, and then one light after another catches up with it.
    setTimeout(() => {
      if (this.hasGame() && this.timer === undefined && this.engine.ask("relight", {})) this.stage.refresh();
    });
  }

  showFile(path: string): void {
    const isText = this.project.texts.has(path);
    if (isText) this.editor.show(path, this.project.texts.get(path) ?? "");
    else this.editor.close();
    find("text").classList.toggle("textless", !isText);
    this.showProblems();
  }

  /** Takes the player to a level. */
  visit(level: number): void {
    this.catchUp();
    this.engine.ask("visit", { level });
    this.showLevel();
    if (this.project.texts.has(this.levelPath())) this.showFile(this.levelPath());
    this.tell();
  }

  /** Turning to a level's file takes the player there. */
  turnTo(path: string): void {
    if (this.levels.includes(path) && path !== this.levelPath()) this.visit(this.levels.indexOf(path));
    this.showFile(path);
  }

  private showProblems(): void {
    const { problems } = this.report;
    const tab = (path: string) => {
      const isFaulty = problems.some((problem) => problem.path === path && isError(problem));
      const looks = { ariaPressed: String(path === this.editor.path), className: isFaulty ? "faulty" : "" };
      const choose = () => {
        this.turnTo(path);
        find("tabs").querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
      };
      return button(projects.baseName(path), choose, { ...looks, title: path });
    };
    const row = (problem: Problem) => {
      const show = () => {
        if (!problem.path || !this.project.texts.has(problem.path)) return;
        this.showFile(problem.path);
        this.editor.goTo(problem);
      };
      return make("li", {}, button(problem.text, show, { className: problem.severity }));
    };
    const tabs = [...this.project.texts.keys()].map(tab);
    // New buttons would lose the focus, and a click that is under way.
    const isKept = (tab: Element, place: number) => tab.isEqualNode(find("tabs").children[place] ?? null);
    if (!tabs.every(isKept) || tabs.length !== find("tabs").childElementCount)
      find("tabs").replaceChildren(...tabs);
    const errorsFirst = problems.toSorted((one, other) => Number(isError(other)) - Number(isError(one)));
    find("problems").replaceChildren(...errorsFirst.map(row));
    find("trouble").textContent = errorsFirst.find(({ severity }) => severity !== "info")?.text ?? "";
    if (this.editor.path) this.editor.mark(problems);
  }
}
