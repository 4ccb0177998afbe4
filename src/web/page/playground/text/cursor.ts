// What a place in a TOML text is part of. It reads only what comes before, so a line may be half typed.

export interface Cursor {
  /** The keys that lead to it. For a value, they end with its own. */
  path: string[];
  role: "header" | "key" | "value" | "none";
  /** Where the word that it is in starts, after any quote. */
  from: number;
  isQuoted: boolean;
}

const TOKEN =
  /#.*|'''[\s\S]*?(?:'{3,5}|$)|"""[\s\S]*?(?:"{3,5}|$)|'[^'\n]*'?|"(?:[^"\\\n]|\\.)*"?|[\w-]+|[\n[\]{}=,]/g;

/** A table or a list that is open, with the keys of the entry that is being read in it. */
interface Bracket {
  path: string[];
  keys: string[];
  role: Cursor["role"];
  isList?: boolean;
}

export function cursorAt(before: string): Cursor {
  const top: Bracket = { path: [], keys: [], role: "key" };
  const open = [top];
  for (const { 0: token, index } of before.matchAll(TOKEN)) {
    const bracket = open.at(-1) ?? top;
    const path = [...bracket.path, ...bracket.keys];
    const [isLast, isQuoted] = [index + token.length === before.length, /^["']/.test(token)];
    if (isQuoted || /^[\w#-]/.test(token)) {
      const isOver =
        /^(#|'''|""")/.test(token) || (isQuoted && token.length > 1 && token.endsWith(token[0] ?? ""));
      if (isLast)
        return { path, role: isOver ? "none" : bracket.role, from: index + Number(isQuoted), isQuoted };
      if (bracket.role !== "value" && !token.startsWith("#"))
        bracket.keys.push(isQuoted ? token.slice(1, -1) : token);
    } else if (bracket.role === "value" && (token === "[" || token === "{")) {
      open.push({ path, keys: [], role: token === "[" ? "value" : "key", isList: token === "[" });
    } else if (token === "[" && bracket === top) Object.assign(top, { path: [], keys: [], role: "header" });
    else if (token === "]" && top.role === "header") Object.assign(top, { path, keys: [], role: "none" });
    else if ((token === "]" || token === "}") && bracket !== top) open.pop();
    else if (token === "=") bracket.role = "value";
    else if ((token === "\n" && bracket === top) || (token === "," && !bracket.isList)) {
      Object.assign(bracket, { keys: [], role: "key" });
    }
  }
  const { path, keys, role } = open.at(-1) ?? top;
  return { path: [...path, ...keys], role, from: before.length, isQuoted: false };
}
