// Settings and saved games, in the browser's storage.

import type { Engine } from "./engine";

/** Games at different paths of one host keep their own. */
const PREFIX = `skycaster:${new URL(".", location.href).pathname}:`;

export function restore(engine: Engine): void {
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(PREFIX)) engine.ask("stock", { name: key.slice(PREFIX.length), text });
    }
  } catch {
    // Storage is switched off, which `keep` tells when it matters.
  }
}

export function keep(engine: Engine, name: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + name, text);
  } catch {
    engine.ask("tell", {
      text: "The browser's storage is full or off, so this lasts only until the page closes.",
    });
  }
}
