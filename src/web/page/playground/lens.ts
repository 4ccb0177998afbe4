// What lies over the view while drawing: a click picks what it shows, a drag looks about, and the wheel walks.

import { find, make } from "../player/dom";
import type { Eye, Place, Sight } from "../player/engine";
import type { Draft } from "./draft";
import { attempt } from "./notice";
import type { Path } from "./text/outline";

/** In CSS pixels: the furthest that a click may slide, and the half side of a light's or the start's mark. */
const SLIP = 6;
const MARK = 14;
/** The units of one step, and the mouse's pixels of one turn. */
const STRIDE = 0.5;
const TURN = 100;

export class Lens {
  private readonly element = find("lens");
  private eye?: Eye;

  /** `onPick` is told before anything is selected. */
  constructor(
    private readonly draft: Draft,
    private readonly onPick: () => void,
  ) {
    const { element } = this;
    element.onpointerdown = (press) => {
      let [last, travel] = [press, 0];
      element.setPointerCapture(press.pointerId);
      element.onpointermove = (now) => {
        const [right, down] = [now.clientX - last.clientX, now.clientY - last.clientY];
        [last, travel] = [now, travel + Math.hypot(right, down)];
        if (travel > SLIP) this.look(-2 * right, -2 * down);
      };
      element.onpointerup = element.onpointercancel = ({ type }) => {
        element.onpointermove = null;
        if (type === "pointerup" && travel <= SLIP) attempt(() => this.pick(press));
      };
    };
    element.addEventListener("wheel", ({ deltaY }) => this.walk(-Math.sign(deltaY)), { passive: true });
    element.onkeydown = ({ key }) => {
      this.walk(Number(key === "ArrowUp") - Number(key === "ArrowDown"));
      this.look(TURN * (Number(key === "ArrowRight") - Number(key === "ArrowLeft")), 0);
    };
  }

  private look(right: number, down: number): void {
    this.draft.bench.engine.ask("look", { right, down });
    this.draft.bench.stage.refresh();
  }

  private walk(steps: number): void {
    const [{ bench }, eye] = [this.draft, this.eye];
    if (!steps || !eye || !bench.hasGame()) return;
    const angle = (eye.heading * Math.PI) / 180;
    const [x, y] = [eye.x + STRIDE * steps * Math.sin(angle), eye.y - STRIDE * steps * Math.cos(angle)];
    bench.engine.ask("visit", { level: bench.level, x, y, base: eye.z });
    bench.stage.refresh();
  }

  private size() {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  private sights(): Sight[] {
    return this.draft.bench.engine.ask("sights", this.size()).sort((one, other) => one.depth - other.depth);
  }

  /** On each frame that is drawn. Lights and the start cannot be seen, so they get marks. */
  follow(eye: Eye): void {
    this.eye = eye;
    if (!this.element.clientWidth) return;
    const own = this.draft.part()?.points[0];
    const mark = ({ sort, column, top, x, y }: Sight) => {
      const className = `${sort} ${x === own?.[0] && y === own[1] ? "selected" : ""}`;
      const element = make("i", { className });
      element.style.translate = `${column}px ${top}px`;
      return element;
    };
    find("marks").replaceChildren(...(this.draft.sheet ? this.sights().map(mark) : []));
  }

  private pick({ clientX, clientY }: PointerEvent): void {
    const [{ draft }, { left, top }] = [this, this.element.getBoundingClientRect()];
    const [column, row] = [clientX - left, clientY - top];
    if (!draft.bench.hasGame()) return;
    const isUnder = (it: Sight) =>
      Math.abs(it.column - column) <= Math.max(MARK, 0.3 * (it.bottom - it.top)) &&
      row >= it.top - MARK &&
      row <= it.bottom + MARK;
    const sight = this.sights().find(isUnder);
    this.onPick();
    if (sight) {
      const own = draft.parts.findLast(
        ({ sort, points: [at] }) => sort === sight.sort && at?.[0] === sight.x && at[1] === sight.y,
      );
      draft.select(own?.path ?? this.giver(sight, "thing"));
      return;
    }
    const { behind, before, isLevel } = draft.bench.engine.ask("pick", { ...this.size(), column, row }) ?? {};
    const line =
      before && draft.shapesAt([before.x, before.y], before.base, 0.02).find(({ isLine }) => isLine);
    // A wall that no shape has built is the wall of the room before it.
    const isOwn = behind && (isLevel || !behind.isWall || this.giver(behind, "wall")?.[0] !== "defaults");
    const place = isOwn && !(isLevel && !behind.isWall) ? behind : (before ?? behind);
    draft.select(
      (!isLevel && line?.path) ||
        (place ? this.giver(place, "isWall" in place && place.isWall ? "wall" : "") : undefined),
    );
  }

  /** The top shape at a place that gives some key, or any with none, or else what gives its cell keys. */
  private giver({ x, y, base }: Place | Sight, key: string): Path | undefined {
    const shape = this.draft
      .shapesAt([x, y], base)
      .find(({ isLine, keys }) => !isLine && (!key || keys[key]));
    return shape?.path ?? this.draft.groundAt([x, y], base);
  }
}
