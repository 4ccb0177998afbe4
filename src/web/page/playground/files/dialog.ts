// The project's dialog: its name, its levels, its pictures and its sounds.

import { find, make } from "../../player/dom";
import type { Bench } from "../bench";
import { attempt, button } from "../notice";
import { baseName, example, PICTURE, SOUND } from "../project";
import type { Swatches } from "../side/swatches";
import { keepIwad } from "../store";
import * as contents from "./contents";
import { withPathChanged } from "./references";

export class ProjectDialog {
  private readonly element = find<HTMLDialogElement>("project");
  private readonly name = find<HTMLInputElement>("project-name");
  private readonly player = new Audio();
  /** What the lists were made from. They are kept while that holds, and so is the focus. */
  private shown = "";

  constructor(
    private readonly bench: Bench,
    private readonly swatches: Swatches,
  ) {
    this.name.onchange = () => attempt(() => contents.nameProject(bench, this.name.value));
    this.element.onclose = () => this.player.pause();
    bench.followers.push(() => this.element.open && this.fill());
  }

  show(): void {
    this.shown = "";
    this.fill();
    this.element.showModal();
  }

  private fill(): void {
    const { bench } = this;
    const [{ main, texts, media }, listed] = [bench.project, contents.listed(bench)];
    const own = (sort: RegExp) => [...media.keys()].filter((path) => sort.test(path)).sort();
    const placed = new Set([main, ...listed, ...own(PICTURE), ...own(SOUND)]);
    const others = [...texts.keys(), ...media.keys()].filter((path) => !placed.has(path));
    const facts = JSON.stringify([
      listed,
      bench.survey?.titles,
      [...placed],
      others,
      [...bench.iwads.keys()],
    ]);
    if (document.activeElement !== this.name) this.name.value = bench.report.name;
    if (facts === this.shown) return;
    this.shown = facts;
    const lists = {
      "level-list": listed.map((path, place) => this.level(path, place, listed.length)),
      "picture-list": own(PICTURE).map((path) => this.file(path, this.swatches.picture(path))),
      "sound-list": own(SOUND).map((path) =>
        this.file(
          path,
          button("▶", () => this.play(path), { ariaLabel: "Listen" }),
        ),
      ),
      "other-list": [
        ...others.map((path) => this.other(path)),
        ...[...bench.iwads.keys()].map((it) => this.iwad(it)),
      ],
    };
    for (const [id, rows] of Object.entries(lists)) find(id).replaceChildren(...rows);
    find("others").hidden = !lists["other-list"].length;
    find("reset").textContent = example(bench.entry.name) ? "Reset this example" : "Delete this project";
  }

  /** It goes back to what it was if the change is refused. */
  private field(value: string, ariaLabel: string, deed: (value: string) => void): HTMLInputElement {
    const input = make("input", { value, ariaLabel, spellcheck: false });
    input.onchange = () => {
      const typed = input.value;
      input.value = value;
      attempt(() => deed(typed));
    };
    return input;
  }

  private level(path: string, place: number, count: number): HTMLElement {
    const { bench } = this;
    const title = bench.survey?.titles[bench.levels.indexOf(path)] || baseName(path);
    const name = this.field(title, `The name of level ${place + 1}`, (name) =>
      contents.nameLevel(bench, path, name),
    );
    name.disabled = !bench.project.texts.has(path);
    const swap = (label: string, ariaLabel: string, other: number) => {
      const disabled = other < 0 || other >= count;
      return button(label, () => contents.swapLevels(bench, place, other), {
        ariaLabel,
        title: ariaLabel,
        disabled,
      });
    };
    const remove = button("Remove", () => contents.unlistLevel(bench, place), { disabled: count < 2 });
    const number = make("b", {}, String(place + 1));
    return make(
      "li",
      {},
      number,
      name,
      swap("↑", "Earlier", place - 1),
      swap("↓", "Later", place + 1),
      remove,
    );
  }

  private file(path: string, ...extras: Node[]): HTMLElement {
    const { bench } = this;
    const remove = () => {
      const [user] = withPathChanged(bench.project, path, `${path}~`).keys();
      if (user && bench.report.files.includes(path))
        throw new Error(`${baseName(user)} uses that file. Choose another there first.`);
      if (confirm(`Delete ${baseName(path)} for good?`)) contents.deleteFile(bench, path);
    };
    const name = this.field(baseName(path), "The file's name", (name) =>
      contents.renameFile(bench, path, name),
    );
    name.title = path;
    return make("li", {}, ...extras, name, button("Delete", remove));
  }

  private other(path: string): HTMLElement {
    const isLevel =
      /^\s*(\[map\]|map\s*[.=])/m.test(this.bench.textOf(path)) || /\.(cub|tmx|tmj)$/i.test(path);
    const row = this.file(path);
    if (isLevel) row.lastChild?.before(button("Add to the game", () => contents.listLevel(this.bench, path)));
    return row;
  }

  private iwad(name: string): HTMLElement {
    const forget = async () => {
      await keepIwad(name);
      this.bench.iwads.delete(name);
      this.bench.replace(this.bench.project);
    };
    return make("li", {}, make("span", {}, `${name}, which every PWAD may use`), button("Forget", forget));
  }

  private async play(path: string): Promise<void> {
    URL.revokeObjectURL(this.player.src);
    this.player.src = URL.createObjectURL(new Blob([this.bench.project.media.get(path) ?? ""]));
    await this.player.play();
  }
}
