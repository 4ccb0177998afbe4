// What stands beside the plan: the pictures that the tool in hand chooses from, or the form.

import { find, make } from "../../player/dom";
import { nativeSheet, paintableSheet } from "../convert";
import type { Draft } from "../draft";
import { button } from "../notice";
import type { Plan } from "../plan/plan";
import { type Table, written } from "../text/outline";
import type { Sheet } from "../text/sheet";
import { gallery, symbols, things } from "./choices";
import { Form } from "./form";
import type { Swatches } from "./swatches";

/** It is made again only when its `sort` or its `facts` change, and keeps its scrolling while its sort stays. */
interface Content {
  sort: string;
  facts?: unknown;
  make(): Node[];
}

function words(text: string, offer?: [label: string, deed: () => unknown]): Content {
  return { sort: text, make: () => [make("p", {}, text), ...(offer ? [button(...offer)] : [])] };
}

export class Side {
  private readonly element = find("side");
  private readonly form: Form;
  private shown = { sort: "", facts: "" };

  constructor(
    private readonly draft: Draft,
    private readonly plan: Plan,
    private readonly swatches: Swatches,
  ) {
    this.form = new Form(draft, swatches, () => plan.removeSelected());
    // The plan comes first, since a form may have pictures to decode.
    draft.followers.push(() => requestAnimationFrame(() => setTimeout(() => this.update())));
  }

  private update(): void {
    const [element, draft, shown, content] = [this.element, this.draft, this.shown, this.content()];
    const { entry, level, project } = draft.bench;
    const facts = JSON.stringify([content.facts, entry.name, level, [...project.media.keys()]]);
    const isWanted = !draft.sheet || ["paint", "thing", "select"].includes(this.plan.chosen);
    element.classList.toggle("idle", !isWanted);
    if (content.sort === shown.sort && facts === shown.facts) return;
    const [{ scrollTop }, hadFocus] = [element, element.contains(document.activeElement)];
    this.shown = { sort: content.sort, facts };
    element.replaceChildren(...content.make());
    element.scrollTop = content.sort === shown.sort ? scrollTop : 0;
    if (hadFocus) element.querySelector<HTMLElement>("[aria-pressed=true]")?.focus({ preventScroll: true });
  }

  private content(): Content {
    const [{ bench, sheet, selected }, { chosen }] = [this.draft, this.plan];
    if (!bench.hasGame())
      return words("The plan needs a level that can be played. Mend the error in the text.");
    if (!bench.project.texts.has(bench.levelPath())) {
      return words(
        "A WAD's levels are changed in a Doom editor. Drop the WAD again to play its new version.",
      );
    }
    if (chosen === "paint" && !sheet?.symbols.size) {
      const text = "This gives the level a grid and a legend. Your own text stays.";
      return words(text, ["Make it paintable", () => paintableSheet(bench)]);
    }
    if (!sheet) {
      const text =
        "This level is in another format. A native copy can take its place, and your own text stays.";
      return words(text, ["Make it editable", () => nativeSheet(bench)]);
    }
    if (chosen === "paint") return this.symbols(sheet);
    if (chosen === "thing") return this.things();
    this.form.update();
    return { sort: `form ${selected}`, make: () => [this.form.element] };
  }

  private symbols(sheet: Sheet): Content {
    const tool = this.plan.tools.paint;
    if (!sheet.symbols.has(tool.symbol)) [tool.symbol = ""] = sheet.symbols.keys();
    const choose = (symbol: string) => {
      tool.symbol = symbol;
      this.update();
    };
    const cards = () => [gallery(symbols(sheet, this.swatches), (it) => it === tool.symbol, choose)];
    return { sort: "symbols", facts: [tool.symbol, [...sheet.symbols]], make: cards };
  }

  private things(): Content {
    const [{ bench }, tool] = [this.draft, this.plan.tools.thing];
    const [all, isChosen] = [
      things(bench, this.swatches),
      (keys: Table) => written(keys) === written(tool.keys),
    ];
    if (!all.some(({ meaning }) => isChosen(meaning))) tool.keys = all[0]?.meaning ?? {};
    const choose = (keys: Table) => {
      tool.keys = keys;
      this.update();
    };
    return {
      sort: "things",
      facts: [tool.keys, bench.survey?.kinds],
      make: () => [gallery(all, isChosen, choose)],
    };
  }
}
