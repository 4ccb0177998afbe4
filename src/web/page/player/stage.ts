// The view: the loop that joins the controls, the engine, the canvas and the speaker.

import { Curtain } from "./curtain";
import { download, make, show } from "./dom";
import { Engine, type News, type Size } from "./engine";
import { Gamepads } from "./gamepad";
import { listenToKeys } from "./keyboard";
import { Mouse } from "./mouse";
import { fullSize, overlaySize, Resolution } from "./resolution";
import type { Saves } from "./saves";
import { Speaker } from "./speaker";
import { TouchControls } from "./touch";

/** The milliseconds that a browser takes to start its sound, if it is going to. */
const WAKING_TIME = 1500;

/** In CSS pixels: the height of a menu's row on a touch screen. */
const THUMB = { least: 36, most: 48 };

export interface Host {
  hasGame(): boolean;
  /** Whether time passes. While it does not, the view is drawn only when it has changed. */
  isRunning(): boolean;
  /** Whether only the level is drawn, with no weapon, gauge or word over it. */
  isBare?(): boolean;
  onFrame?(news: News): void;
}

export class Stage {
  private readonly canvas = make("canvas");
  /** The words lie apart, so that they keep their size while the resolution adapts. */
  private readonly overlay = make("canvas", { className: "overlay" });
  private readonly resolution = new Resolution();
  private readonly speaker = new Speaker();
  readonly curtain = new Curtain();
  private isPaused = false;
  private isStale = true;
  private hasPadWoken = false;

  constructor(private readonly view: HTMLElement) {
    view.append(this.canvas, this.overlay, this.curtain.element);
  }

  async loadEngine(url: string): Promise<Engine> {
    return Engine.start(await this.curtain.fetch(url, WASM_BYTES));
  }

  /** Has the next frame drawn even if no time passes. */
  refresh(): void {
    this.isStale = true;
  }

  run(engine: Engine, saves: Saves, host: Host): void {
    const { view } = this;
    const pause = () => {
      if (host.hasGame() && host.isRunning()) engine.ask("pause", {});
    };
    const [touch, gamepads] = [new TouchControls(view, engine), new Gamepads(engine)];
    // Of the Esc that frees the mouse, a page is told no more than that the mouse is free.
    const mouse = new Mouse(view, engine, pause);
    view.append(touch.element);
    listenToKeys(view, engine, () => this.isPaused);
    for (const type of ["keydown", "mousedown", "touchend"])
      view.addEventListener(type, () => this.speaker.wake());
    addEventListener("blur", pause);
    document.addEventListener("visibilitychange", () => document.hidden && pause());
    new ResizeObserver(() => this.refresh()).observe(view);

    let last: number | undefined;
    const frame = (now: number) => {
      const [isRunning, gap] = [host.isRunning() && !document.hidden, Math.max(0, now - (last ?? now))];
      last = now;
      try {
        if (!host.hasGame()) this.curtain.raise();
        else if (isRunning || this.isStale) {
          const began = performance.now();
          if (isRunning && gamepads.poll(Math.min(gap, 100) / 1000, this.isPaused))
            this.wakeByPad(engine, host);
          const news = engine.ask("update", { seconds: isRunning ? gap / 1000 : 0, now: Date.now() / 1000 });
          for (const [name, text] of news.stored) saves.keep(name, text);
          this.obey(engine, news);
          mouse.update(news.isPaused);
          touch.update(news);
          if (isRunning) this.speaker.feed(engine);
          const drawn = this.draw(engine, host.isBare?.() ?? false);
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

  /** Not every browser takes a gamepad's button as leave to make sound. */
  private wakeByPad(engine: Engine, host: Host): void {
    this.speaker.wake();
    if (this.hasPadWoken) return;
    this.hasPadWoken = true;
    const explain = () => engine.ask("tell", { text: "For sound, click or press a key once." });
    setTimeout(() => this.speaker.isHeldBack() && host.hasGame() && explain(), WAKING_TIME);
  }

  /** In the screen's pixels. */
  private size(): Size {
    const side = (length: number) => Math.max(1, length * devicePixelRatio);
    return { width: side(this.view.clientWidth), height: side(this.view.clientHeight) };
  }

  /** Gives the number of pixels. */
  private draw(engine: Engine, isBare: boolean): number {
    const view = this.size();
    const [size, overlay] = [this.resolution.fit(view), overlaySize(view)];
    const thumb =
      (Math.max(THUMB.least, Math.min(THUMB.most, this.view.clientHeight / 9)) * overlay.height) /
      (this.view.clientHeight || 1);
    const areWordsNew = isBare ? engine.ask("view", size) : engine.ask("draw", { ...size, overlay, thumb });
    this.overlay.hidden = isBare;
    show(this.canvas, engine.image(size));
    if (areWordsNew) {
      engine.ask("overlay", {});
      show(this.overlay, engine.image(overlay), true);
      this.overlay.style.imageRendering = overlay.height > view.height ? "auto" : "pixelated";
    }
    return size.width * size.height;
  }

  private obey(engine: Engine, news: News): void {
    this.isPaused = news.isPaused;
    for (const line of news.log.filter((line) => /^(error|warning)/.test(line))) console.warn(line);
    if (news.quit) engine.ask("tell", { text: "Close the page to quit." });
    if ((news.quit || news.fullScreen) && document.fullscreenElement) document.exitFullscreen();
    else if (news.fullScreen) this.view.requestFullscreen?.().catch(() => {});
    if (news.screenshot) {
      const [canvas, size] = [make("canvas"), fullSize(this.size())];
      engine.ask("view", size);
      show(canvas, engine.image(size));
      canvas.toBlob((picture) => picture && download("skycaster.png", picture));
    }
  }
}
