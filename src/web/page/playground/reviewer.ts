// Finding all of a project's problems, such as an exit that cannot be reached. That is too slow to wait for
// after each edit, so a worker does it with an engine of its own.

import type { Report } from "../player/engine";
import type { Project } from "./project";

export interface Errand {
  module: WebAssembly.Module;
  main: string;
  /** Those that differ from the last errand's, or all of them if it `isFresh`. */
  files: [path: string, content: string | Uint8Array][];
  isFresh: boolean;
}

export class Reviewer {
  private worker?: Worker;
  private sent = new Map<string, string | Uint8Array>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly module: WebAssembly.Module) {}

  /** It gives nothing if the review has failed, or was no longer wanted by the time that its turn came. */
  review(project: Project, isWanted = () => true): Promise<Report | undefined> {
    const result = this.queue.then(() => (isWanted() ? this.send(project) : undefined));
    this.queue = result;
    return result;
  }

  private send({ main, texts, media }: Project): Promise<Report | undefined> {
    const [old, all] = [this.sent, new Map<string, string | Uint8Array>([...texts, ...media])];
    const isFresh = [...old.keys()].some((path) => !all.has(path));
    const files = [...all].filter(([path, content]) => isFresh || old.get(path) !== content);
    const worker = this.worker ?? new Worker("reviewer.js");
    [this.worker, this.sent] = [worker, all];
    return new Promise((done) => {
      worker.onmessage = worker.onerror = (event: MessageEvent | ErrorEvent) => {
        const report = "data" in event ? event.data : undefined;
        if (!report) {
          worker.terminate();
          [this.worker, this.sent] = [undefined, new Map()];
        }
        done(report);
      };
      worker.postMessage({ module: this.module, main, files, isFresh } satisfies Errand);
    });
  }
}
