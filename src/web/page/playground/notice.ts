// A line that shows for a while.

import { describe, find, make } from "../player/dom";

let timer = 0;

/** One with an `offer` has a button for that, and stays longer. */
export function notify(text: string, offer?: [label: string, deed: () => unknown]): void {
  const notice = find("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), (offer ? 15_000 : 3000) + 50 * text.length);
  if (offer)
    notice.append(
      " ",
      button(offer[0], () => [notify(""), offer[1]()][1]),
    );
  // Only what is shown last lies over a dialog.
  notice.hidePopover?.();
  if (text) notice.showPopover?.();
}

/** Does something that the user asked for, and says so if it fails. */
export async function attempt(deed: () => unknown): Promise<void> {
  try {
    await deed();
  } catch (failure) {
    notify(describe(failure));
  }
}

export function button(
  label: string | Node,
  deed: () => unknown,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return make("button", { type: "button", onclick: () => attempt(deed), ...properties }, label);
}
