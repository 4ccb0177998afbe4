// The choice between moving the player and painting one of the legend's symbols.

import { find, make } from "../player/dom";

const MOVING = "A click on the plan moves the player.";

export class Palette {
  private readonly element = find("palette");
  private symbols = new Map<string, string>();
  /** Empty while a click moves the player. */
  symbol = "";

  show(symbols: Map<string, string>): void {
    if (!this.element.childElementCount || String([...symbols]) !== String([...this.symbols])) {
      const tool = ([value, title]: [string, string]) => {
        const onchange = () => this.choose(value);
        return make(
          "label",
          { title },
          make("input", { type: "radio", name: "tool", value, onchange }),
          value || "Move",
        );
      };
      this.element.replaceChildren(tool(["", MOVING]), ...[...symbols].map(tool));
    }
    this.symbols = symbols;
    this.choose(symbols.has(this.symbol) ? this.symbol : "");
  }

  choose(symbol: string): void {
    this.symbol = symbol;
    for (const input of Array.from(this.element.querySelectorAll("input"))) {
      input.checked = input.value === symbol;
      input.parentElement?.classList.toggle("chosen", input.checked);
    }
    find("meaning").textContent = symbol ? `${symbol} is ${this.symbols.get(symbol)}` : MOVING;
    find("paper").classList.toggle("painting", symbol !== "");
  }
}
