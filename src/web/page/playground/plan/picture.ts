// Drawing the plan: the engine's picture of one storey, and over that the outlines, the handles and the player.

import { context, make, show } from "../../player/dom";
import type { Eye } from "../../player/engine";
import type { Draft, Part } from "../draft";
import type { Swatches } from "../side/swatches";
import { distance, type Point, rectangle } from "./geometry";
import { handles, Selecting } from "./selecting";
import type { Tool } from "./tool";
import type { Viewport } from "./viewport";

const GOLD = "#ffd060";
const CONE = "M0 0 L-26 -31 A40 40 0 0 1 26 -31Z";
const ARROW = "M0 -8 L6 7 L0 3 L-6 7Z";

export interface Marks {
  tool: Tool;
  eye?: Eye;
  /** Where the mouse or the arrow keys are. */
  cursor?: Point;
}

export class Picture {
  private readonly ground = make("canvas");
  private readonly pen: CanvasRenderingContext2D;
  /** What the engine's picture was drawn for. */
  private drawnFor: unknown[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly viewport: Viewport,
    private readonly draft: Draft,
    private readonly swatches: Swatches,
  ) {
    this.pen = context(canvas);
  }

  /** Whether the level has changed since it was drawn. */
  isOutdated(): boolean {
    return this.drawnFor[1] !== this.draft.bench.survey;
  }

  draw({ tool, eye, cursor }: Marks): void {
    const { canvas, pen, draft, viewport } = this;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.dataset.view = [viewport.left, viewport.top, viewport.scale].join(" ");
    const [left, top] = [Math.round(viewport.left * ratio), Math.round(viewport.top * ratio)];
    const request = { width, height, left, top, scale: viewport.scale * ratio, base: draft.base };
    const facts = [JSON.stringify(request), draft.bench.survey];
    if (facts.some((fact, place) => fact !== this.drawnFor[place])) {
      draft.bench.engine.ask("plan", request);
      show(this.ground, draft.bench.engine.image(request));
      this.drawnFor = facts;
    }
    pen.resetTransform();
    pen.drawImage(this.ground, 0, 0);
    pen.scale(ratio, ratio);
    pen.lineJoin = "round";
    this.lattice();
    const [own, selected] = [draft.parts.filter(({ base }) => base === draft.base), draft.part()];
    for (const part of own.filter(({ sort }) => sort === "shapes"))
      this.stroke(part.points, !part.isLine, "#f4ecdc70", 1);
    for (const part of own.filter(({ sort }) => sort !== "shapes")) this.spot(part);
    if (selected?.base === draft.base) this.selection(selected, tool instanceof Selecting);
    this.sketch(tool, cursor);
    if (eye) this.arrow([eye.x, eye.y], eye.heading, "#40ff70", true);
  }

  private trace(points: Point[], isClosed: boolean): void {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...this.viewport.toPixel(point));
    if (isClosed) this.pen.closePath();
  }

  private stroke(points: Point[], isClosed: boolean, strokeStyle: string, lineWidth: number): void {
    this.trace(points, isClosed);
    Object.assign(this.pen, { strokeStyle, lineWidth }).stroke();
  }

  private dot(point: Point, radius: number, fillStyle: string, strokeStyle = "#120b0d"): void {
    this.pen.beginPath();
    this.pen.arc(...this.viewport.toPixel(point), radius, 0, 2 * Math.PI);
    Object.assign(this.pen, { fillStyle, strokeStyle, lineWidth: 1.5 }).fill();
    this.pen.stroke();
  }

  /** A line for each unit, once those are far enough apart. */
  private lattice(): void {
    const { viewport, canvas, pen } = this;
    const size = this.draft.bench.survey?.size ?? [0, 0];
    const [least, most] = [viewport.toMap([0, 0]), viewport.toMap([canvas.clientWidth, canvas.clientHeight])];
    pen.beginPath();
    for (const axis of viewport.scale < 9 ? [] : ([0, 1] as const)) {
      for (let at = Math.max(0, Math.ceil(least[axis])); at <= Math.min(size[axis], most[axis]); at++) {
        pen.moveTo(...viewport.toPixel(axis ? [0, at] : [at, 0]));
        pen.lineTo(...viewport.toPixel(axis ? [size[0], at] : [at, size[1]]));
      }
    }
    Object.assign(pen, { strokeStyle: "#9090a028", lineWidth: 1 }).stroke();
  }

  private spotRadius(): number {
    return Math.max(3, Math.min(15, 0.45 * this.viewport.scale));
  }

  private spot({ sort, keys, points: [point = [0, 0]] }: Part): void {
    const [{ pen }, radius] = [this, this.spotRadius()];
    if (sort === "start") this.arrow(point, Number(keys.heading ?? 0), "#f4ecdc", false);
    if (sort === "lights") this.dot(point, Math.max(2, 0.5 * radius), String(keys.color ?? "#fff"), "#fff");
    // The engine's picture has a dot for each thing.
    if (sort !== "things" || radius < 6) return;
    this.dot(point, radius, "#2a2428", "#f4ecdc");
    const [x, y] = this.viewport.toPixel(point);
    pen.save();
    pen.clip();
    pen.drawImage(this.swatches.ofThing(keys), x - radius, y - radius, 2 * radius, 2 * radius);
    pen.restore();
  }

  private selection(part: Part, hasHandles: boolean): void {
    const { points, isLine, sort, keys } = part;
    if (sort === "shapes") {
      this.stroke(points, !isLine, "#120b0d", 4.5);
      this.stroke(points, !isLine, GOLD, 2.5);
      if (!isLine) Object.assign(this.pen, { fillStyle: "#ffd06020" }).fill("evenodd");
    } else if (points[0]) {
      if (sort === "lights")
        this.dot(points[0], Number(keys.radius ?? 5) * this.viewport.scale, "#ffd06014", "#ffd06090");
      this.dot(points[0], this.spotRadius() + 4, "#0000", GOLD);
    }
    const size = this.viewport.isFinger ? 7 : 5;
    for (const { point, isCorner } of hasHandles ? handles(part, this.viewport.reach()) : []) {
      this.dot(point, isCorner ? size : 0.7 * size, isCorner ? GOLD : "#f4ecdc");
    }
  }

  private sketch(tool: Tool, cursor?: Point): void {
    const { corners = [], isClosed = false } = tool.sketch?.() ?? {};
    const aim = cursor && (tool.aim?.(cursor) ?? { point: cursor, isCell: false });
    const line = aim && corners.length && !isClosed ? [...corners, aim.point] : corners;
    this.stroke(line, isClosed, "#120b0d", 4.5);
    this.stroke(line, isClosed, GOLD, 2.5);
    for (const [number, corner] of corners.entries()) this.dot(corner, number || isClosed ? 4 : 7, GOLD);
    const [first, , opposite] = corners;
    const measure =
      isClosed && first && opposite
        ? [0, 1].map((axis) => Math.abs((opposite[axis] ?? 0) - (first[axis] ?? 0)))
        : [];
    if (opposite && measure.length && first && distance(first, opposite))
      this.caption(measure.join(" × "), opposite);
    if (aim?.isCell) this.stroke(rectangle(aim.point, [aim.point[0] + 1, aim.point[1] + 1]), true, GOLD, 2);
    else if (aim && (tool.aim || this.canvas.parentElement?.matches(":focus-visible")))
      this.dot(aim.point, 3.5, GOLD);
  }

  private caption(text: string, point: Point): void {
    const [{ pen }, [x, y]] = [this, this.viewport.toPixel(point)];
    Object.assign(pen, { font: "600 13px system-ui", fillStyle: GOLD, strokeStyle: "#120b0d", lineWidth: 4 });
    pen.strokeText(text, x + 10, y - 10);
    pen.fillText(text, x + 10, y - 10);
  }

  private arrow(point: Point, heading: number, fillStyle: string, hasCone: boolean): void {
    const { pen } = this;
    pen.save();
    pen.translate(...this.viewport.toPixel(point));
    pen.rotate((heading * Math.PI) / 180);
    pen.fillStyle = "#fff3";
    if (hasCone) pen.fill(new Path2D(CONE));
    else pen.scale(1.5, 1.5);
    Object.assign(pen, { fillStyle, strokeStyle: "#000", lineWidth: 2 }).stroke(new Path2D(ARROW));
    pen.fill(new Path2D(ARROW));
    pen.restore();
  }
}
