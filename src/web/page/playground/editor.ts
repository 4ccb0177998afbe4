// The text, in CodeMirror. Each file has its own undo history, which painting shares.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeSpec, EditorState, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "../player/engine";
import { changesBetween } from "./merge";

/** A time in milliseconds that no key has, and that the history does not take for none. */
const LONG_AGO = 1e6;

/** Marks a change that was made elsewhere, as in another tab. */
const FOLLOWED = Annotation.define<boolean>();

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
    ".cm-tooltip": { maxWidth: "32rem" },
  },
  { dark: true },
);

export class Editor {
  private readonly view: EditorView;
  /** Each file's, for each project that has been open, and for the one that is. */
  private readonly shelves = new WeakMap<object, Map<string, EditorState>>();
  private states = new Map<string, EditorState>();
  path = "";

  constructor(
    parent: HTMLElement,
    private readonly onChange: (path: string, text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** With `\n` ending each line, however the file had them. */
  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Turns to a project's files, whose histories are as they were left. */
  open(project: object): void {
    if (this.path) this.states.set(this.path, this.view.state);
    this.states = this.shelves.get(project) ?? new Map();
    this.shelves.set(project, this.states);
    this.path = "";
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
    if (this.path) this.states.set(this.path, this.view.state);
    this.path = path;
    const known = this.states.get(path);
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
      history({ joinToEvent: (change, isAdjacent) => isAdjacent || change.isUserEvent("input.type.paint") }),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${path}` }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((it) => it.annotation(FOLLOWED))) this.onChange(path, this.text);
      }),
    ];
  }

  /** One step to undo. If it `joins`, it is part of the last, as each cell of a stroke is. */
  change(changes: ChangeSpec, joins = false): void {
    // The history joins changes that come soon after each other, so all of a stroke's have one time.
    const annotations = [Transaction.time.of(LONG_AGO), ...(joins ? [] : [isolateHistory.of("before")])];
    this.view.dispatch({ changes, annotations, userEvent: "input.type.paint" });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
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
    const anchor = this.span(problem).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }
}
