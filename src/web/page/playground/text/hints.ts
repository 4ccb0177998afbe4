// Completing keys and names as they are typed, and explaining the one under the cursor or the mouse.

import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import { find, make } from "../../player/dom";
import { type Cursor, cursorAt } from "./cursor";
import type { Key, Vocabulary } from "./vocabulary";

/** The names that a value of some form may be, in the file that is open. */
export type Names = (form: string) => string[];

export function hints(vocabulary: Vocabulary, names: Names): (isToml: boolean) => Extension {
  const isGameFile = ({ doc }: EditorState) => /^\s*(\[game\]|game\s*[.=])/m.test(doc.toString());

  const values = (key: Key, { isQuoted }: Cursor): Completion[] => {
    const own = key.form === "sounds" ? [] : (key.choices ?? names(key.name === "lock" ? "place" : key.form));
    const all = key.name === "ceiling" ? ["sky", ...own] : own;
    const named = all.map((label) => ({
      label,
      apply: isQuoted ? closing : JSON.stringify(label),
      type: "enum",
    }));
    const flags = isQuoted ? [] : key.form === "flag" ? ["true", "false"] : [];
    return [...named, ...flags.map((label) => ({ label, type: "constant" }))];
  };

  const options = (cursor: Cursor, state: EditorState): Completion[] => {
    const own = vocabulary.key(cursor.path, isGameFile(state));
    if (cursor.role === "value") return own ? values(own, cursor) : [];
    const isBare =
      cursor.role === "header" || /^[\w-]*\s*[=.]/.test(state.sliceDoc(cursor.from, cursor.from + 80));
    const entry = (label: string, info?: string) => {
      return { label, info, apply: isBare || cursor.isQuoted ? label : `${label} = `, type: "property" };
    };
    const inner = own?.form === "sounds" ? (own.choices ?? []) : own?.form === "items" ? names("items") : [];
    const keys = vocabulary.keys(cursor.path, isGameFile(state));
    return [...keys.map((key) => entry(key.name, explained(key))), ...inner.map((name) => entry(name))];
  };

  const complete = ({ state, pos, explicit }: CompletionContext) => {
    const cursor = cursorAt(state.sliceDoc(0, pos));
    const isAfterEquals = cursor.role === "value" && /= $/.test(state.sliceDoc(pos - 2, pos));
    const isWanted = explicit || cursor.from < pos || cursor.isQuoted || isAfterEquals;
    if (cursor.role === "none" || !isWanted) return null;
    return { from: cursor.from, options: options(cursor, state), validFor: /^[\w./ -]*$/ };
  };

  /** The key that a place is in, or in the value of. */
  const keyAt = (state: EditorState, at: number) => {
    const to = at + (state.sliceDoc(at, at + 80).match(/^[\w-]*/)?.[0].length ?? 0);
    const { path, role, from } = cursorAt(state.sliceDoc(0, to));
    const whole = role === "key" || role === "header" ? [...path, state.sliceDoc(from, to)] : path;
    const key = vocabulary.key(whole, isGameFile(state));
    return key && { key, from, to };
  };
  const words = (key: Key) => [make("code", {}, key.name), ` ${explained(key)}`];

  const forToml = [
    autocompletion({
      override: [complete],
      icons: false,
      activateOnCompletion: ({ type }) => type === "property",
    }),
    hoverTooltip(({ state }, at) => {
      const found = keyAt(state, at);
      if (!found || found.from === found.to) return null;
      const create = () => ({ dom: make("div", { className: "explanation" }, ...words(found.key)) });
      return { pos: found.from, end: found.to, above: true, create };
    }),
    EditorView.updateListener.of(({ view, state, selectionSet, focusChanged }) => {
      if (!selectionSet && !focusChanged) return;
      const found = view.hasFocus ? keyAt(state, state.selection.main.head) : undefined;
      find("explanation").replaceChildren(...(found ? words(found.key) : []));
    }),
  ];
  // The timer that typing starts outlives a turn to another file, and then looks for the completer's state there.
  return (isToml) => (isToml ? forToml : autocompletion({ override: [] }));
}

/** Puts a name in place of the rest of its string, and closes that. */
function closing(view: EditorView, { label }: Completion, from: number, to: number): void {
  const quote = view.state.sliceDoc(from - 1, from);
  const rest = view.state.sliceDoc(to, view.state.doc.lineAt(to).to).match(/^[\w./-]*["']/)?.[0] ?? "";
  const insert = (quote === '"' ? JSON.stringify(label).slice(1, -1) : label) + quote;
  const changes = { from, to: to + rest.length, insert };
  view.dispatch({ changes, selection: { anchor: from + insert.length }, userEvent: "input.complete" });
}

/** Its help, with its range if that is narrow enough to matter. */
export function explained({ help, range, choices, form }: Key): string {
  const plain = help.replace(/\[([^\]]+)\]\([^)]*\)/g, "$1").replaceAll("`", "");
  if (form === "choice") return `${plain} One of ${choices?.join(", ")}.`;
  return range && range[1] <= 1000 && range[0] < range[1]
    ? `${plain} From ${range[0]} to ${range[1]}.`
    : plain;
}
