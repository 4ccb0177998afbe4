// The part of the level that the plan shows, and the presses, drags, pinches and wheel that work on it.

import { between, distance, type Point } from "./geometry";

/** In CSS pixels a unit. */
const [LEAST_SCALE, MOST_SCALE] = [0.05, 240];
/** The CSS pixels that a tap may slide. */
const SLIP = { mouse: 4, finger: 10 };

export interface Drag {
  move(point: Point, isOnPlan: boolean): void;
  end?(): void;
  cancel?(): void;
}

export interface Hand {
  hover(point: Point | undefined): void;
  tap(point: Point): void;
  /** Without a drag of its own, the plan pans. */
  drag(from: Point): Drag | undefined;
}

export class Viewport {
  /** In CSS pixels: where the map's north-west corner is, and the side of a unit. */
  left = 0;
  top = 0;
  scale = 16;
  /** Whether the last pointer was a finger, which needs more room. */
  isFinger = false;
  /** Whether the user has panned or zoomed since it was fitted. */
  isMoved = false;
  private known: Point = [0, 0];
  private readonly pointers = new Map<number, Point>();
  private press?: { from: Point; isSliding: boolean; isPanning: boolean; drag?: Drag };

  constructor(
    private readonly canvas: HTMLElement,
    private readonly hand: Hand,
    private readonly onChange: () => void,
  ) {
    canvas.onpointerdown = (event) => this.down(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.up(event);
    canvas.onpointerleave = () => hand.hover(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    const turnWheel = (event: WheelEvent) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 32 : event.ctrlKey ? 4 : 1);
      this.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 400), this.pixel(event));
    };
    canvas.addEventListener("wheel", turnWheel, { passive: false });
  }

  private pixel({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private size(): Point {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  toMap([x, y]: Point): Point {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  toPixel([x, y]: Point): Point {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** How near a press must be to what it is meant for, in units. */
  reach(): number {
    return (this.isFinger ? 20 : 9) / this.scale;
  }

  fit(least: Point, most: Point): void {
    const [[width, height], [x, y]] = [this.size(), between(least, most)];
    const fitting = Math.min((width - 16) / (most[0] - least[0]), (height - 16) / (most[1] - least[1]));
    this.scale = Math.max(LEAST_SCALE, Math.min(48, fitting));
    this.known = [width, height];
    [this.left, this.top, this.isMoved] = [width / 2 - x * this.scale, height / 2 - y * this.scale, false];
    this.onChange();
  }

  /** After a change of size, what was in the middle is there again. */
  recentre(): void {
    const [width, height] = this.size();
    if (!width) return;
    [this.left, this.top] = [
      this.left + (width - this.known[0]) / 2,
      this.top + (height - this.known[1]) / 2,
    ];
    this.known = [width, height];
    this.onChange();
  }

  /** The map stays where it is under the pixel, by default the middle one. */
  zoom(factor: number, [x, y] = between([0, 0], this.size())): void {
    const [mapX, mapY] = this.toMap([x, y]);
    this.scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, this.scale * factor));
    this.pan(x - mapX * this.scale - this.left, y - mapY * this.scale - this.top);
  }

  private pan(right: number, down: number): void {
    [this.left, this.top, this.isMoved] = [this.left + right, this.top + down, true];
    this.onChange();
  }

  /** Pans just enough to have a point in sight. */
  reveal(point: Point): void {
    const [[x, y], [width, height]] = [this.toPixel(point), this.size()];
    const lack = (at: number, side: number) => Math.max(8, Math.min(side - 8, at)) - at;
    if (width && (lack(x, width) || lack(y, height))) this.pan(lack(x, width), lack(y, height));
  }

  private down(event: PointerEvent): void {
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.pixel(event));
    this.isFinger = event.pointerType === "touch";
    // A second finger makes it a pinch.
    this.press?.drag?.cancel?.();
    const isPanning = event.button !== 0 || this.pointers.size > 1;
    this.press = { from: this.pixel(event), isSliding: isPanning, isPanning };
  }

  private move(event: PointerEvent): void {
    const [pixel, last, { press }] = [this.pixel(event), this.pointers.get(event.pointerId), this];
    if (!last || !press) {
      this.hand.hover(event.buttons ? undefined : this.toMap(pixel));
      return;
    }
    if (!press.isSliding) {
      if (distance(press.from, pixel) <= SLIP[this.isFinger ? "finger" : "mouse"]) return;
      [press.isSliding, press.drag] = [true, this.hand.drag(this.toMap(press.from))];
    }
    this.pointers.set(event.pointerId, pixel);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    const isOnPlan = this.size().every((side, axis) => (pixel[axis] ?? 0) >= 0 && (pixel[axis] ?? 0) < side);
    if (other) this.zoom(distance(other, pixel) / (distance(other, last) || 1), other);
    press.drag?.move(this.toMap(pixel), isOnPlan);
    if (press.drag) return;
    // Zooming about the other finger has left this one's point somewhere along the line between them.
    const held = other ? between(other, last, distance(other, pixel) / (distance(other, last) || 1)) : last;
    this.pan((pixel[0] - held[0]) / this.pointers.size, (pixel[1] - held[1]) / this.pointers.size);
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (!this.pointers.delete(event.pointerId) || this.pointers.size || !press) return;
    this.press = undefined;
    if (event.type === "pointercancel") press.drag?.cancel?.();
    else if (press.isSliding) press.drag?.end?.();
    else this.hand.tap(this.toMap(press.from));
  }
}
