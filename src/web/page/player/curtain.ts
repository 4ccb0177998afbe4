// What covers the view while the game loads, and if it cannot run.

import { describe, make } from "./dom";
import type { Bytes } from "./engine";

export class Curtain {
  private readonly words = make("p", {}, "Loading");
  private readonly bar = make("progress", { ariaLabel: "Loading" });
  readonly element = make("div", { className: "curtain", role: "status" }, this.words, this.bar);
  private received = 0;
  private expected = 0;

  /** Fetches a file, and shows how far all of them have come. */
  async fetch(url: string, size?: number): Promise<Bytes> {
    if (location.protocol === "file:") {
      throw new Error("This page needs a web server. In its folder, `python3 -m http.server` starts one.");
    }
    const response = await fetch(url, { cache: "no-cache" }).catch(() => undefined);
    if (!response?.ok || !response.body) throw new Error(`${url} could not be fetched.`);
    this.expected += size ?? Number(response.headers.get("content-length"));
    const counter = new TransformStream<Bytes, Bytes>({
      transform: (chunk, next) => {
        this.received += chunk.length;
        this.bar.value = this.received / Math.max(this.expected, this.received);
        next.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  }

  raise(): void {
    this.element.hidden = true;
  }

  fail(failure: unknown): void {
    this.words.textContent = describe(failure);
    this.element.role = "alert";
    this.element.hidden = false;
    this.bar.hidden = true;
  }
}
