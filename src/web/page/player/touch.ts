// Touch controls: a stick wherever the left thumb lands, a drag to look, and buttons.

import { make } from "./dom";
import type { Engine, News } from "./engine";
import { Hand, stickKeys } from "./stick";

/** In CSS pixels: the stick's reach, and the furthest that a tap may slide. */
const REACH = 52;
const SLIP = 14;
/** A finger's pixels as a mouse's, so that one sweep of a thumb turns round. */
const LOOK = { right: 2.6, down: 1.2 };
/** The share of the view's width that the stick may start in. */
const STICK_SIDE = 0.42;

/** Each button's class, label and key. */
const BUTTONS = [
  ["fire", "Fire", "PadFire"],
  ["use", "Use", "PadUse"],
  ["jump", "Jump", "PadJump"],
  ["weapon", "Swap", "PadNextWeapon"],
  ["map", "Map", "PadMap"],
  ["menu", "Menu", "Escape"],
  ["full", "Full", "F11"],
] as const;

interface Finger {
  start: Touch;
  last: Touch;
  job: "stick" | "look" | "menu";
  button?: HTMLElement;
}

export class TouchControls {
  private readonly knob = make("div");
  private readonly stick = make("div", { className: "stick" }, this.knob);
  readonly element = make("div", { className: "touch", ariaHidden: "true", hidden: true }, this.stick);
  private readonly fingers = new Map<number, Finger>();
  private readonly hand: Hand;
  private isPaused = false;

  constructor(
    private readonly view: HTMLElement,
    private readonly engine: Engine,
  ) {
    this.hand = new Hand(engine);
    for (const [className, label, key] of BUTTONS) {
      if (className === "full" && !document.fullscreenEnabled) continue;
      this.element.appendChild(make("div", { className: `button ${className}` }, label)).dataset.key = key;
    }
    const listen = (type: `touch${"start" | "move" | "end" | "cancel"}`, handle: (touch: Touch) => void) => {
      const listener = (event: TouchEvent) => {
        // Otherwise the page would scroll, and a mouse's events would follow.
        if (event.cancelable) event.preventDefault();
        for (const touch of Array.from(event.changedTouches)) handle(touch);
        this.follow();
      };
      view.addEventListener(type, listener, { passive: false });
    };
    listen("touchstart", (touch) => this.begin(touch));
    listen("touchmove", (touch) => this.move(touch));
    listen("touchend", (touch) => this.end(touch));
    listen("touchcancel", (touch) => this.fingers.delete(touch.identifier));
    view.addEventListener("keydown", () => this.show(false));
    this.show(matchMedia("(pointer: coarse)").matches);
  }

  private show(isShown: boolean): void {
    if (isShown) this.engine.ask("take_up", { device: "touch" });
    this.element.hidden = !isShown;
  }

  update({ isPaused, isArmed }: News): void {
    this.isPaused = isPaused;
    this.element.classList.toggle("paused", isPaused);
    this.element.classList.toggle("unarmed", !isArmed);
  }

  private begin(start: Touch): void {
    this.show(true);
    this.view.focus({ preventScroll: true });
    const { left, width } = this.view.getBoundingClientRect();
    const button = start.target instanceof HTMLElement && start.target.dataset.key ? start.target : undefined;
    const isStick = !button && start.clientX - left < STICK_SIDE * width && !this.steering();
    const job = this.isPaused && !button ? "menu" : isStick ? "stick" : "look";
    this.fingers.set(start.identifier, { start, last: start, job, button });
  }

  private steering(): Finger | undefined {
    return [...this.fingers.values()].find(({ job }) => job === "stick");
  }

  /** A finger on a button looks too, so that one thumb can aim and fire. */
  private move(now: Touch): void {
    const finger = this.fingers.get(now.identifier);
    if (!finger) return;
    const [right, down] = travel(finger.last, now);
    if (finger.job === "look") this.engine.ask("look", { right: right * LOOK.right, down: down * LOOK.down });
    finger.last = now;
  }

  /** In a menu a tap chooses, a swipe across turns a dial, and one up or down steps through the rows. */
  private end(now: Touch): void {
    const finger = this.fingers.get(now.identifier);
    this.fingers.delete(now.identifier);
    // A browser grants full screen as a finger lifts, and not as it lands.
    if (finger?.button?.dataset.key === "F11") this.engine.tap("F11");
    if (finger?.job !== "menu") return;
    const [right, down] = travel(finger.start, now);
    if (Math.abs(down) > Math.max(SLIP, Math.abs(right))) {
      this.engine.tap(down < 0 ? "ArrowUp" : "ArrowDown");
      return;
    }
    this.engine.point(this.view, finger.start);
    this.engine.tap(Math.abs(right) <= SLIP ? "Click" : right < 0 ? "ArrowLeft" : "ArrowRight");
  }

  /** Has the keys and the pictures agree with the fingers. */
  private follow(): void {
    const buttons = [...this.fingers.values()].flatMap(({ button }) => button ?? []);
    for (const child of Array.from(this.element.children)) {
      child.classList.toggle("held", buttons.includes(child as HTMLElement));
    }
    const keys = buttons.flatMap(({ dataset }) => dataset.key ?? []).filter((key) => key !== "F11");
    const finger = this.steering();
    this.stick.style.cssText = this.knob.style.cssText = "";
    if (finger) {
      const [right, down] = travel(finger.start, finger.last);
      const [share, box] = [1 / Math.max(REACH, Math.hypot(right, down)), this.view.getBoundingClientRect()];
      this.stick.classList.add("held");
      this.stick.style.left = `${finger.start.clientX - box.left}px`;
      this.stick.style.top = `${finger.start.clientY - box.top}px`;
      this.knob.style.translate = `${right * share * REACH}px ${down * share * REACH}px`;
      keys.push(...stickKeys(right * share, down * share));
    }
    this.hand.hold(keys);
  }
}

function travel(from: Touch, to: Touch): [right: number, down: number] {
  return [to.clientX - from.clientX, to.clientY - from.clientY];
}
