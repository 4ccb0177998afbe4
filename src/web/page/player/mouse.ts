// The mouse. A click captures it. Where that is refused, a drag looks and a click fires.

import type { Engine } from "./engine";

const BUTTONS = ["Click", undefined, "RightClick"];
/** The milliseconds from one step of the wheel to the next, since a touchpad sends a flood. */
const WHEEL_REST = 150;
/** A press that moves further than this many pixels is a drag. */
const CLICK_TRAVEL = 5;
/** The milliseconds that a browser takes to capture the mouse, if it is going to. */
const CAPTURE_TIME = 250;
/** Chromium refuses for over a second after Esc, so resuming goes on asking for these milliseconds. */
const INSISTENCE = 2000;

export class Mouse {
  private isPaused = false;
  /** Whether it has ever been captured, and whether the last click failed to do that. */
  private isWanted = false;
  private isRefused = false;
  /** When capturing was last asked for, and until when it is asked for again. */
  private asked = 0;
  private deadline = 0;
  /** The press that is under way without capture. */
  private press?: { name: string; travel: number };

  constructor(
    private readonly view: HTMLElement,
    private readonly engine: Engine,
    onFreed: () => void,
  ) {
    view.addEventListener("mousedown", (event) => this.down(event));
    addEventListener("mouseup", (event) => this.up(event));
    view.addEventListener("mousemove", (event) => this.move(event));
    // Esc is no gesture to a browser, so after resuming with it capturing may have to wait for another key.
    view.addEventListener("keydown", () => this.isPaused || this.insist());
    document.addEventListener("pointerlockchange", () => {
      if (!this.isCaptured()) return onFreed();
      [this.isWanted, this.isRefused, this.deadline, this.press] = [true, false, 0, undefined];
    });
    let lastStep = 0;
    const turnWheel = (event: WheelEvent) => {
      if (document.activeElement !== view || (event.ctrlKey && !this.isCaptured()) || !event.deltaY) return;
      event.preventDefault();
      if (event.timeStamp - lastStep < WHEEL_REST) return;
      lastStep = event.timeStamp;
      engine.tap(event.deltaY < 0 ? "WheelUp" : "WheelDown");
    };
    view.addEventListener("wheel", turnWheel, { passive: false });
    view.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  private isCaptured(): boolean {
    return document.pointerLockElement === this.view;
  }

  /** On each frame. A pause frees the mouse, and resuming captures it again. */
  update(isPaused: boolean): void {
    if (this.isPaused && !isPaused) this.insist();
    this.isPaused = isPaused;
    const now = performance.now();
    if (isPaused && this.isCaptured()) document.exitPointerLock();
    if (isPaused || document.activeElement !== this.view) this.deadline = 0;
    if (now < this.deadline && now > this.asked + CAPTURE_TIME) this.capture();
  }

  private insist(): void {
    if (this.isWanted && !this.isCaptured()) this.deadline = performance.now() + INSISTENCE;
  }

  private capture(): void {
    this.asked = performance.now();
    (async () => this.view.requestPointerLock())().catch(() => {});
  }

  private down(event: MouseEvent): void {
    const name = BUTTONS[event.button];
    this.engine.ask("take_up", { device: "keyboard" });
    if (!name) return;
    if (this.isPaused) this.point(event);
    if (this.isPaused || this.isCaptured()) {
      this.engine.key(name, true);
    } else if (this.press) {
      // One button drags the view, so the other acts at once.
      this.press.travel = Infinity;
      this.engine.key(name, true);
    } else {
      this.press = { name, travel: 0 };
      this.capture();
      this.insist();
    }
  }

  private up({ button }: MouseEvent): void {
    const [name, press] = [BUTTONS[button], this.press];
    if (!name) return;
    this.engine.key(name, false);
    if (press?.name !== name) return;
    this.press = undefined;
    if (press.travel > CLICK_TRAVEL) return;
    const click = () => {
      this.isRefused = !this.isCaptured();
      if (this.isRefused && !this.isPaused) this.engine.tap(name);
    };
    if (this.isRefused) click();
    else setTimeout(click, CAPTURE_TIME);
  }

  private move(event: MouseEvent): void {
    if (!event.buttons) this.press = undefined;
    if (this.press) this.press.travel += Math.hypot(event.movementX, event.movementY);
    if (this.isPaused) this.point(event);
    else if (this.isCaptured() || event.buttons) {
      this.engine.ask("look", { right: event.movementX, down: event.movementY });
    }
  }

  private point(place: MouseEvent): void {
    this.engine.point(this.view, place);
  }
}
