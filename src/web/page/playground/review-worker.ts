// The worker of `reviewer.ts`.

import { Engine } from "../player/engine";
import type { Errand } from "./reviewer";

let engine: Engine | undefined;

self.onmessage = async ({ data: { module, main, files, isFresh } }: MessageEvent<Errand>) => {
  try {
    engine ??= await Engine.of(module);
    if (isFresh) engine.ask("clear", {});
    for (const [path, content] of files) {
      engine.ask("put", { path }, typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
    postMessage(engine.ask("review", { path: main }));
  } catch {
    // It has run out of memory.
    postMessage(undefined);
  }
};
