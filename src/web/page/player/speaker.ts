// The engine's samples, queued a little ahead of the browser's clock.

import type { Engine } from "./engine";

const RATE = 44_100;
/** In frames of sound: how far ahead the queue is kept, and the least that is worth adding. */
const AHEAD = 4096;
const LEAST = 512;

export class Speaker {
  private context?: AudioContext;
  /** The frame at which the queue ends. */
  private end = 0;

  /** A browser allows sound only after a key, a touch or, in some, a gamepad's button. With no device the game is silent. */
  wake(): void {
    this.context ??= globalThis.AudioContext && new AudioContext({ sampleRate: RATE });
    if (this.context?.state !== "running") this.context?.resume().catch(() => {});
  }

  /** Whether it has been woken, and the browser still holds the sound back. */
  isHeldBack(): boolean {
    return this.context?.state === "suspended";
  }

  feed(engine: Engine): void {
    if (this.context?.state !== "running") return;
    const now = Math.ceil(this.context.currentTime * RATE);
    if (this.end < now) this.end = now + LEAST;
    const frames = now + AHEAD - this.end;
    if (frames < LEAST) return;
    engine.ask("sound", { frames });
    const samples = new Float32Array(engine.bytes.slice().buffer);
    const buffer = this.context.createBuffer(2, frames, RATE);
    for (const ear of [0, 1]) buffer.copyToChannel(samples.subarray(ear * frames, (ear + 1) * frames), ear);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.end / RATE);
    this.end += frames;
  }
}
