// The level from above, with the player on it. A click or Enter chooses a cell.

import { context, find, make, show } from "../player/dom";
import type { Engine, Eye, PlanLayout } from "../player/engine";
import type { Cell } from "./sheet";

/** In CSS pixels. Smaller cells would be hard to hit, so a large level scrolls. */
const LEAST_CELL = 11;
const LARGEST_CELL = 40;
const LARGEST_SIDE = 2048;
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Plan {
  readonly paper = find("paper");
  private readonly canvas = find<HTMLCanvasElement>("chart");
  private readonly storeys = find<HTMLSelectElement>("storeys");
  /** The engine's picture of every storey. */
  private readonly picture = make("canvas");
  private layout?: PlanLayout;
  private eye?: Eye;
  private cursor?: [number, number];

  /** `isMore` says that a stroke goes on from its last cell. */
  constructor(private readonly onChoose: (cell: Cell, isMore: boolean) => void) {
    const { canvas, paper } = this;
    canvas.addEventListener("pointerdown", (event) => {
      this.cursor = this.cellAt(event);
      if (event.button === 0 && this.isPainting()) this.choose(false);
    });
    // Moving waits for the click, so that a finger can scroll.
    canvas.addEventListener("click", () => this.isPainting() || this.choose(false));
    canvas.addEventListener("pointermove", (event) => this.sweep(this.cellAt(event), event.buttons === 1));
    paper.addEventListener("keydown", (event) => this.press(event));
    this.storeys.addEventListener("change", () => this.draw());
    new ResizeObserver(() => this.draw(true)).observe(paper);
  }

  private isPainting(): boolean {
    return this.paper.classList.contains("painting");
  }

  private cellAt({ offsetX, offsetY }: PointerEvent): [number, number] {
    const side = this.canvas.clientWidth / (this.layout?.columns ?? 1);
    return this.within(offsetX / side, offsetY / side);
  }

  private within(x: number, y: number): [number, number] {
    const clamp = (at: number, size = 1) => Math.max(0, Math.min(size - 1, Math.floor(at)));
    return [clamp(x, this.layout?.columns), clamp(y, this.layout?.rows)];
  }

  /** A quick stroke skips no cell. */
  private sweep([toX, toY]: [number, number], isDown: boolean): void {
    const [x, y] = this.cursor ?? [toX, toY];
    const steps = isDown && this.isPainting() ? Math.max(Math.abs(toX - x), Math.abs(toY - y)) : 0;
    for (let step = 1; step <= steps; step++) {
      this.cursor = [Math.round(x + ((toX - x) * step) / steps), Math.round(y + ((toY - y) * step) / steps)];
      this.choose(true);
    }
    this.cursor = [toX, toY];
    this.draw();
  }

  private press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const [x, y] = this.cursor ?? [this.eye?.x ?? 0, this.eye?.y ?? 0];
    this.cursor = this.within(x + (step?.[0] ?? 0), y + (step?.[1] ?? 0));
    if (!step) this.choose(false);
    this.reveal(...this.cursor);
    this.draw();
  }

  private panel() {
    return this.layout?.panels[this.storeys.selectedIndex];
  }

  private choose(isMore: boolean): void {
    const [x, y] = this.cursor ?? [0, 0];
    if (this.layout) this.onChoose({ x, y, base: this.panel()?.base ?? null }, isMore);
  }

  update(engine: Engine, level: number): void {
    const [layout, chosen] = [engine.ask("plan", { level }), this.storeys.value];
    show(this.picture, engine.image(layout));
    const labels = layout.panels.map(({ base }) => (base === null ? "Ground" : `Storey at ${base}`));
    this.storeys.replaceChildren(...labels.map((label) => new Option(label)));
    this.storeys.selectedIndex = Math.max(0, labels.indexOf(chosen));
    this.storeys.hidden = labels.length < 2;
    this.layout = layout;
    this.canvas.hidden = false;
    this.draw();
  }

  /** For when there is no level. */
  clear(): void {
    this.layout = this.eye = this.cursor = undefined;
    this.canvas.hidden = this.storeys.hidden = true;
    find("place").textContent = "";
  }

  follow(eye: Eye): void {
    const old = this.eye;
    if (old?.x === eye.x && old.y === eye.y && old.z === eye.z && old.heading === eye.heading) return;
    this.eye = eye;
    find("place").textContent = `x ${eye.x.toFixed(1)}  y ${eye.y.toFixed(1)}  ${eye.heading.toFixed(0)}°`;
    this.draw(true);
  }

  /** Scrolls just enough to keep a point well inside. */
  private reveal(x: number, y: number): void {
    const { paper } = this;
    const side = this.canvas.clientWidth / (this.layout?.columns ?? 1);
    const keep = (scroll: number, at: number, size: number) =>
      Math.min(at * side - 0.25 * size, Math.max(scroll, at * side - 0.75 * size));
    paper.scrollTo(
      keep(paper.scrollLeft, x, paper.clientWidth),
      keep(paper.scrollTop, y, paper.clientHeight),
    );
  }

  private draw(revealsPlayer = false): void {
    const [{ canvas, paper, layout, eye, cursor }, panel] = [this, this.panel()];
    if (!layout || !panel || !paper.offsetWidth) return;
    const { columns, rows, scale } = layout;
    const fitting = Math.floor(
      Math.min((paper.offsetWidth - 16) / columns, (paper.offsetHeight - 16) / rows),
    );
    const side = Math.min(
      Math.max(fitting, LEAST_CELL),
      LARGEST_CELL,
      LARGEST_SIDE / Math.max(columns, rows),
    );
    const [width, height] = [
      Math.round(columns * side * devicePixelRatio),
      Math.round(rows * side * devicePixelRatio),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${columns * side}px`;
    const pen = context(canvas);
    pen.setTransform(width / columns, 0, 0, height / rows, 0, 0);
    pen.drawImage(this.picture, panel.left, panel.top, columns * scale, rows * scale, 0, 0, columns, rows);
    pen.lineWidth = 1.5 / side;
    pen.strokeStyle = "#ffd060";
    if (cursor) pen.strokeRect(...cursor, 1, 1);
    if (!eye) return;
    pen.translate(eye.x, eye.y);
    pen.rotate((eye.heading * Math.PI) / 180);
    pen.scale(1 / side, 1 / side);
    pen.fillStyle = "#fff3";
    pen.fill(new Path2D("M0 0 L-26 -31 A40 40 0 0 1 26 -31Z"));
    const arrow = new Path2D("M0 -8 L6 7 L0 3 L-6 7Z");
    Object.assign(pen, { fillStyle: "#40ff70", strokeStyle: "#000", lineWidth: 2 });
    pen.stroke(arrow);
    pen.fill(arrow);
    if (revealsPlayer) this.reveal(eye.x, eye.y);
  }
}
