// A line that shows for a while.

import { describe, find } from "../player/dom";

let timer = 0;

export function notify(text: string): void {
  const notice = find("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 3000 + 50 * text.length);
}

/** Does something that the user asked for, and says so if it fails. */
export async function attempt(deed: () => unknown): Promise<void> {
  try {
    await deed();
  } catch (failure) {
    notify(describe(failure));
  }
}
