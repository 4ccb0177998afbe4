// Settings and saved games, in the browser's storage, which all tabs share.

import type { Engine } from "./engine";

const SETTINGS = "settings.toml";
const SETTINGS_KEY = `skycaster:${SETTINGS}`;

/** Starts the keys of a page at a path. Version 1.1 kept everything so. */
export function prefixAt(path: string): string {
  return `skycaster:${path}:`;
}
export const OWN_PREFIX = prefixAt(new URL(".", location.href).pathname);

/** Where one game's saves are. */
export interface Locker {
  /** Its lasting name. */
  game: string;
  prefix: string;
  /** That of older saves, which it reads and never writes. */
  inherits?: string;
}

/** The texts whose keys start with a prefix, by the rest of their keys. */
export function stored(prefix: string): [name: string, text: string][] {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return own.map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]);
  } catch {
    // Storage is switched off, which a write tells when it matters.
    return [];
  }
}

let hasAsked = false;

/** Otherwise a browser that is short of room may clear the storage. Some ask the user, so it waits for a write. */
export function askToPersist(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export class Saves {
  private locker?: Locker;
  /** What the storage has refused, by key. */
  private readonly unkept = new Map<string, string>();

  constructor(private readonly engine: Engine) {
    addEventListener("storage", ({ key }) => {
      if (key === SETTINGS_KEY || (this.locker && key?.startsWith(this.locker.prefix))) this.stock();
    });
    // A page that the Back button brings out of the cache has heard nothing meanwhile.
    addEventListener("pageshow", () => this.stock());
  }

  open(locker: Locker): void {
    this.locker = locker;
    this.stock();
  }

  private stock(): void {
    if (!this.locker) return;
    const { game, prefix, inherits } = this.locker;
    const under = (prefix: string) => {
      const unkept = [...this.unkept].filter(([key]) => key.startsWith(prefix));
      return [...stored(prefix), ...unkept.map(([key, text]) => [key.slice(prefix.length), text])];
    };
    const settings = [...under(OWN_PREFIX + SETTINGS), ...under(SETTINGS_KEY)].filter(([rest]) => !rest);
    const texts = [...(inherits ? under(inherits) : []), ...under(prefix)];
    texts.push(...settings.map(([, text = ""]) => [SETTINGS, text]));
    this.engine.ask("stock", { game, texts: Object.fromEntries(texts) });
  }

  keep(name: string, text: string): void {
    const key = name === SETTINGS ? SETTINGS_KEY : this.locker?.prefix + name;
    try {
      localStorage.setItem(key, text);
      this.unkept.delete(key);
      askToPersist();
    } catch {
      this.unkept.set(key, text);
      this.engine.ask("tell", {
        text: "The browser's storage is full or off, so this lasts only until the page closes.",
      });
    }
  }
}
