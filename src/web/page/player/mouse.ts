// The mouse. A click captures it, and where that is refused a drag looks.

import type { Engine } from "./engine";

const BUTTONS = ["Click", undefined, "RightClick"];
/** The milliseconds from one step of the wheel to the next, since a touchpad sends a flood. */
const WHEEL_REST = 150;

export function listenToMouse(view: HTMLElement, engine: Engine, isPaused: () => boolean): void {
  const isCaptured = () => document.pointerLockElement === view;
  const point = ({ clientY }: MouseEvent) => {
    const { top, height } = view.getBoundingClientRect();
    engine.ask("point", { down: (clientY - top) / height });
  };
  view.addEventListener("mousedown", (event) => {
    const name = BUTTONS[event.button];
    if (isPaused()) point(event);
    if (isPaused() || isCaptured()) return name && engine.key(name, true);
    Promise.resolve(view.requestPointerLock?.()).catch(() => {});
  });
  addEventListener("mouseup", (event) => {
    const name = BUTTONS[event.button];
    if (name) engine.key(name, false);
  });
  view.addEventListener("mousemove", (event) => {
    if (isPaused()) return point(event);
    if (isCaptured() || event.buttons) engine.ask("look", { right: event.movementX, down: event.movementY });
  });
  let lastStep = 0;
  const turnWheel = (event: WheelEvent) => {
    if (document.activeElement !== view || event.ctrlKey || !event.deltaY) return;
    event.preventDefault();
    if (event.timeStamp - lastStep < WHEEL_REST) return;
    lastStep = event.timeStamp;
    engine.tap(event.deltaY < 0 ? "WheelUp" : "WheelDown");
  };
  view.addEventListener("wheel", turnWheel, { passive: false });
  view.addEventListener("contextmenu", (event) => event.preventDefault());
}
