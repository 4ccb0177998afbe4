// Which of playing, drawing and the text has the most room.

import { find } from "../player/dom";

export type Pane = "play" | "draw" | "text";

export class Panes {
  private readonly buttons = Array.from(find("panes").querySelectorAll("button"));

  constructor(private readonly onDraw: () => void) {
    for (const button of this.buttons) {
      button.onclick = () => {
        this.show(button.value as Pane);
        if (button.value === "play") find("view").focus();
      };
    }
    // On a wide screen the text always shows.
    addEventListener("textwanted", () => find("text").offsetWidth || this.show("text"));
    find("trouble").onclick = () => this.show("text");
  }

  show(pane: Pane): void {
    document.body.dataset.pane = pane;
    for (const button of this.buttons) button.ariaPressed = String(button.value === pane);
    if (pane !== "play") find("view").blur();
    if (pane === "draw") this.onDraw();
  }
}
