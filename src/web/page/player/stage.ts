// The view: the loop that joins the controls, the engine, the canvas and the speaker.

import { Curtain } from "./curtain";
import { context, download, make } from "./dom";
import { Engine, type News } from "./engine";
import { Gamepads } from "./gamepad";
import { listenToKeys } from "./keyboard";
import { listenToMouse } from "./mouse";
import { Resolution } from "./resolution";
import * as saves from "./saves";
import { Speaker } from "./speaker";
import { TouchControls } from "./touch";

export interface Host {
  /** Whether time passes. While it does not, the view is drawn only when it has changed. */
  isRunning(): boolean;
  /** The player has pressed Esc to free the mouse, of which a page is told no more than this. */
  onMouseFreed(): void;
  onFrame?(news: News): void;
}

export class Stage {
  private readonly canvas = make("canvas");
  private readonly resolution = new Resolution();
  private readonly speaker = new Speaker();
  readonly curtain = new Curtain();
  private isPaused = false;
  private isStale = true;

  constructor(private readonly view: HTMLElement) {
    view.append(this.canvas, this.curtain.element);
  }

  async loadEngine(url: string): Promise<Engine> {
    const engine = await Engine.start(await this.curtain.fetch(url, WASM_BYTES));
    saves.restore(engine);
    return engine;
  }

  /** Has the next frame drawn even if no time passes. */
  refresh(): void {
    this.isStale = true;
  }

  pause(engine: Engine): void {
    if (!this.isPaused) engine.tap("Escape");
    this.isPaused = true;
  }

  /** The engine must have a game. */
  run(engine: Engine, host: Host): void {
    const { view } = this;
    const [touch, gamepads] = [new TouchControls(view, engine), new Gamepads(engine)];
    view.append(touch.element);
    listenToKeys(view, engine, () => this.isPaused);
    listenToMouse(view, engine, () => this.isPaused);
    for (const type of ["keydown", "mousedown", "touchend"])
      view.addEventListener(type, () => this.speaker.wake());
    document.addEventListener("pointerlockchange", () => document.pointerLockElement || host.onMouseFreed());
    new ResizeObserver(() => this.refresh()).observe(view);

    let last: number | undefined;
    const frame = (now: number) => {
      const [isRunning, gap] = [host.isRunning(), Math.max(0, now - (last ?? now))];
      last = now;
      try {
        if (isRunning || this.isStale) {
          const began = performance.now();
          if (isRunning) gamepads.poll(Math.min(gap, 100) / 1000, this.isPaused);
          const news = engine.ask("update", { seconds: isRunning ? gap / 1000 : 0 });
          this.obey(engine, news);
          touch.update(news);
          if (isRunning) this.speaker.feed(engine);
          const drawn = this.draw(engine, "draw");
          if (isRunning) this.resolution.note(drawn, performance.now() - began, gap);
          this.isStale = false;
          this.curtain.raise();
          host.onFrame?.(news);
        }
      } catch (failure) {
        this.curtain.fail(failure);
        // An engine that has only refused something can go on once that is mended.
        if (failure instanceof WebAssembly.RuntimeError) return;
      }
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    view.focus({ preventScroll: true });
  }

  /** Gives the number of pixels. */
  private draw(engine: Engine, what: "draw" | "view"): number {
    const { canvas, view } = this;
    const size = this.resolution.fit(
      view.clientWidth * devicePixelRatio,
      view.clientHeight * devicePixelRatio,
    );
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    engine.ask(what, size);
    context(canvas).putImageData(engine.image(size), 0, 0);
    return size.width * size.height;
  }

  private obey(engine: Engine, news: News): void {
    this.isPaused = news.isPaused;
    if (news.isPaused && document.pointerLockElement) document.exitPointerLock();
    for (const line of news.log.filter((line) => /^(error|warning)/.test(line))) console.warn(line);
    for (const [name, text] of news.stored) saves.keep(engine, name, text);
    if (news.quit) engine.ask("tell", { text: "Close the page to quit." });
    if ((news.quit || news.fullScreen) && document.fullscreenElement) document.exitFullscreen();
    else if (news.fullScreen) this.view.requestFullscreen?.().catch(() => {});
    if (news.screenshot) {
      this.draw(engine, "view");
      this.canvas.toBlob((picture) => picture && download("skycaster.png", picture));
    }
  }
}
