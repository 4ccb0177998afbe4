// Keys, while the view has the focus.

import type { Engine } from "./engine";

const NAMED = /^(Arrow|Page|Shift|Alt|F\d|Enter|NumpadEnter|Tab|Escape)/;

/** Letters follow the layout, as on the desktop. On a layout with no Latin letters they go by place. */
function nameOf({ code, key }: KeyboardEvent): string | undefined {
  if (NAMED.test(code)) return code;
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return code.match(/^(?:Key|Digit)(.)$/)?.[1]?.toLowerCase() ?? (key.length === 1 ? key : undefined);
}

export function listenToKeys(view: HTMLElement, engine: Engine, isPaused: () => boolean): void {
  /** By place, since Shift may change a key's name while it is held. */
  const held = new Map<string, string>();
  const releaseAll = () => {
    held.clear();
    engine.ask("release", {});
  };
  view.addEventListener("keydown", (event) => {
    const name = held.get(event.code) ?? nameOf(event);
    // Ctrl is no key of the game's, since Ctrl+W closes the page and cannot be caught.
    const isShortcut = event.ctrlKey && !document.pointerLockElement && !event.code.startsWith("Arrow");
    const isForBrowser = event.metaKey || isShortcut;
    engine.ask("take_up", { device: "keyboard" });
    // Tab shows the map, so it is from the menu that it leaves the view.
    if (!name || isForBrowser || (name === "Tab" && isPaused())) return;
    event.preventDefault();
    held.set(event.code, name);
    engine.key(name, true);
  });
  view.addEventListener("keyup", (event) => {
    const name = held.get(event.code);
    held.delete(event.code);
    if (name) {
      event.preventDefault();
      engine.key(name, false);
    }
    // macOS reports no release while Cmd is down.
    if (event.key === "Meta") releaseAll();
  });
  view.addEventListener("blur", releaseAll);
}
