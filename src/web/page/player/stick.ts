// What a gamepad and a touch screen have in common.

import type { Engine } from "./engine";

/** The keys for a stick that is pushed right and down, each from −1 to 1. */
export function stickKeys(right: number, down: number): string[] {
  const reach = Math.hypot(right, down);
  if (reach < 0.25) return [];
  // Eight ways, with straight ahead the widest.
  const ways = {
    PadForward: down < -0.4 * reach,
    PadBack: down > 0.4 * reach,
    PadLeft: right < -0.5 * reach,
    PadRight: right > 0.5 * reach,
    PadRun: reach > 0.92,
  };
  return Object.entries(ways).flatMap(([name, isDown]) => (isDown ? [name] : []));
}

/** Holds just the keys that it was last given. */
export class Hand {
  private held = new Set<string>();

  constructor(private readonly engine: Engine) {}

  hold(names: string[]): void {
    const wanted = new Set(names);
    for (const name of this.held) if (!wanted.has(name)) this.engine.key(name, false);
    for (const name of wanted) if (!this.held.has(name)) this.engine.key(name, true);
    this.held = wanted;
  }
}
