// The text, in CodeMirror. A project has one undo history, which typing and drawing share.

import { defaultKeymap, history, isolateHistory, redo, undo, undoDepth } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeSpec, EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "../../player/engine";
import { changesBetween } from "../merge";

/** A time in milliseconds that no key has, and that the history does not take for none. */
const LONG_AGO = 1e6;

/** Marks a change that was made elsewhere, as in another tab. */
const FOLLOWED = Annotation.define<boolean>();

/** Marks a change that a tool has made, such as the brush. */
const DRAWN = Annotation.define<boolean>();

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#a08d85" },
  { tag: tags.string, color: "#f0c987" },
  { tag: tags.propertyName, color: "#9cc9f0" },
  { tag: tags.number, color: "#c7a8f5" },
  { tag: tags.atom, color: "#ff8a70" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    // A grid reads best with its rows close, and its symbols must not join.
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.25", fontVariantLigatures: "none" },
    ".cm-gutters": { border: "none", backgroundColor: "var(--panel)", color: "#94817a" },
    ".cm-activeLine": { backgroundColor: "#ffffff0c" },
    ".cm-cursor": { borderLeft: "2px solid var(--gold)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#6b2a20" },
    ".cm-tooltip.cm-completionInfo, .explanation": {
      padding: "6px 10px",
      fontFamily: "system-ui, sans-serif",
    },
    ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "#a82d18" },
    ".cm-tooltip": { border: "1px solid var(--dim)", background: "var(--night)", maxWidth: "32rem" },
  },
  { dark: true },
);

/** What is kept of a project: each file's state, and the files of the steps that can be undone and redone. */
interface Desk {
  states: Map<string, EditorState>;
  done: string[];
  undone: string[];
}

export interface Reader {
  onChange(path: string, text: string): void;
  /** Shows a file, or says that it has gone. */
  turnTo(path: string): boolean;
}

export class Editor {
  private readonly view: EditorView;
  /** For each project that has been open, and for the one that is. */
  private readonly desks = new WeakMap<object, Desk>();
  private desk: Desk = { states: new Map(), done: [], undone: [] };
  path = "";

  constructor(
    parent: HTMLElement,
    private readonly reader: Reader,
    private readonly hints: (isToml: boolean) => Extension,
  ) {
    this.view = new EditorView({ parent });
  }

  /** With `\n` ending each line, however the file had them. */
  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Turns to a project's files, whose histories are as they were left. */
  open(project: object): void {
    this.close();
    this.desk = this.desks.get(project) ?? { states: new Map(), done: [], undone: [] };
    this.desks.set(project, this.desk);
  }

  /** Shows no file. */
  close(): void {
    if (this.path) this.desk.states.set(this.path, this.view.state);
    this.path = "";
  }

  /** A file's history follows it to a new path. */
  rename(old: string, path: string): void {
    this.close();
    const { states, done, undone } = this.desk;
    const state = states.get(old);
    if (state) states.set(path, state);
    states.delete(old);
    const follow = (steps: string[]) => steps.map((step) => (step === old ? path : step));
    Object.assign(this.desk, { done: follow(done), undone: follow(undone) });
  }

  /** If the text is not as it was left, the difference is no step of this tab's history. */
  show(path: string, text: string): void {
    const doc = text.replace(/\r\n?/g, "\n");
    if (path !== this.path) this.turnTo(path, doc);
    if (doc === this.text) return;
    const annotations = [FOLLOWED.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: changesBetween(this.text, doc), annotations });
  }

  /** A file that is new to it opens at its grid. */
  private turnTo(path: string, doc: string): void {
    this.close();
    this.path = path;
    const known = this.desk.states.get(path);
    this.view.setState(known ?? EditorState.create({ doc, extensions: this.extensions(path) }));
    const grid = this.text.search(/^\[map\]/m);
    const isFar = grid > 0 && this.view.state.doc.lineAt(grid).number > 20;
    const anchor = known ? known.selection.main.head : isFar ? grid : 0;
    const effects = EditorView.scrollIntoView(anchor, { y: known ? "center" : "start" });
    this.view.dispatch({ selection: known ? undefined : { anchor }, effects });
  }

  private extensions(path: string) {
    const isToml = /\.toml$/i.test(path);
    return [
      [lineNumbers(), lintGutter(), drawSelection(), highlightActiveLine(), bracketMatching(), THEME],
      isToml ? [StreamLanguage.define(toml), syntaxHighlighting(COLOURS)] : [],
      this.hints(isToml),
      history({
        minDepth: 1000,
        joinToEvent: (change, isAdjacent) => isAdjacent || change.annotation(DRAWN) === true,
      }),
      keymap.of([
        { key: "Mod-z", run: () => this.undo(), shift: () => this.redo(), preventDefault: true },
        { key: "Mod-y", run: () => this.redo(), preventDefault: true },
        ...defaultKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The text of the file" }),
      EditorView.updateListener.of((update) => this.follow(update)),
    ];
  }

  private follow({ docChanged, transactions, startState, state }: ViewUpdate): void {
    if (!docChanged || transactions.some((it) => it.annotation(FOLLOWED))) return;
    const { desk, path } = this;
    const shift = (from: string[], to: string[]) => {
      if (from.includes(path)) from.splice(from.lastIndexOf(path), 1);
      to.push(path);
    };
    if (transactions.some((it) => it.isUserEvent("undo"))) shift(desk.done, desk.undone);
    else if (transactions.some((it) => it.isUserEvent("redo"))) shift(desk.undone, desk.done);
    else {
      if (undoDepth(state) !== undoDepth(startState)) desk.done.push(path);
      desk.undone = [];
    }
    this.reader.onChange(path, this.text);
  }

  /** One step to undo. If it `joins`, it is part of the last, as each cell of a stroke is. */
  change(changes: ChangeSpec, joins = false): void {
    // The history joins changes that come soon after each other, so all of a stroke's have one time.
    const own = [DRAWN.of(true), Transaction.time.of(LONG_AGO)];
    this.view.dispatch({ changes, annotations: joins ? own : [...own, isolateHistory.of("before")] });
  }

  undo(): boolean {
    return this.step(this.desk.done, undo);
  }

  redo(): boolean {
    return this.step(this.desk.undone, redo);
  }

  /** Takes the last of some steps, in whichever file that is. Another tab's edits may have left nothing of it. */
  private step(steps: string[], take: (view: EditorView) => boolean): boolean {
    for (let path = steps.at(-1); path !== undefined; steps.pop(), path = steps.at(-1)) {
      if (this.reader.turnTo(path) && take(this.view)) return true;
    }
    return false;
  }

  /** Brings a place into sight, and leaves the focus where it is. */
  reveal(anchor: number, focuses = false): void {
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    if (focuses) this.view.focus();
  }

  /** The span of the word at a problem, or of its one character. */
  private span({ line, column }: Problem): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from: start, text } = doc.line(Math.min(line ?? 1, doc.lines));
    const before = [...text].slice(0, (column ?? 1) - 1).join("");
    const word = text.slice(before.length).match(/^("[^"]*"|[\w-]+|.)/u)?.[0] ?? "";
    return { from: start + before.length, to: start + before.length + word.length };
  }

  mark(problems: Problem[]): void {
    const own = problems.filter(({ path }) => path === this.path);
    const marks = own.map(
      (it): Diagnostic => ({ ...this.span(it), severity: it.severity, message: it.text }),
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(problem: Problem): void {
    this.reveal(this.span(problem).from, true);
  }
}
