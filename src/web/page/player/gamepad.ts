// Gamepads of the standard layout.

import type { Engine } from "./engine";
import { Hand, stickKeys } from "./stick";

/** Each button's key in play, and in a menu. */
const BUTTONS: Record<number, [string, string?]> = {
  0: ["PadJump", "Enter"],
  1: ["PadUse", "Escape"],
  2: ["PadUse", "Enter"],
  3: ["PadNextWeapon"],
  4: ["PadPreviousWeapon"],
  5: ["PadNextWeapon"],
  6: ["PadRun"],
  7: ["PadFire"],
  8: ["PadMap"],
  9: ["Escape", "Escape"],
  12: ["PadForward", "ArrowUp"],
  13: ["PadBack", "ArrowDown"],
  14: ["ArrowLeft", "ArrowLeft"],
  15: ["ArrowRight", "ArrowRight"],
};
/** The right stick at its limit, in a mouse's pixels a second. */
const LOOK_SPEED = { right: 1400, down: 600 };
const DEAD_ZONE = 0.15;

export class Gamepads {
  private readonly hand: Hand;
  /** A button keeps the key that it had when it went down, so that closing a menu is no jump. */
  private pressed = new Map<number, string | undefined>();

  constructor(private readonly engine: Engine) {
    this.hand = new Hand(engine);
  }

  /** Says whether a button has just gone down. */
  poll(seconds: number, isPaused: boolean): boolean {
    const [keys, pressed] = [[] as string[], new Map<number, string | undefined>()];
    for (const pad of connected()) {
      const [right = 0, down = 0, turn = 0, tilt = 0] = pad.axes;
      pad.buttons.forEach((button, number) => {
        const key = this.pressed.has(number) ? this.pressed.get(number) : BUTTONS[number]?.[isPaused ? 1 : 0];
        if (button.pressed) pressed.set(number, key);
      });
      if (isPaused) {
        if (Math.abs(down) > 0.6) keys.push(down < 0 ? "ArrowUp" : "ArrowDown");
        else if (Math.abs(right) > 0.6) keys.push(right < 0 ? "ArrowLeft" : "ArrowRight");
      } else {
        keys.push(...stickKeys(right, down));
        const look = { right: eased(turn) * LOOK_SPEED.right, down: eased(tilt) * LOOK_SPEED.down };
        this.engine.ask("look", { right: look.right * seconds, down: look.down * seconds });
      }
    }
    const isPressed = [...pressed.keys()].some((number) => !this.pressed.has(number));
    if (isPressed || keys.length) this.engine.ask("take_up", { device: "gamepad" });
    this.pressed = pressed;
    this.hand.hold([...keys, ...[...pressed.values()].filter((key) => key !== undefined)]);
    return isPressed;
  }
}

/** A page in a frame may be refused them. */
function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard");
  } catch {
    return [];
  }
}

/** Fine near the middle, for aiming. */
function eased(axis: number): number {
  return Math.sign(axis) * (Math.max(Math.abs(axis) - DEAD_ZONE, 0) / (1 - DEAD_ZONE)) ** 2;
}
