// The engine in WebAssembly. `src/web/main.rs` is its other half.

import { decompress } from "fzstd";

export interface Eye {
  x: number;
  y: number;
  z: number;
  heading: number;
}

/** What has come of letting time pass. */
export interface News {
  isPaused: boolean;
  isArmed: boolean;
  /** Whether a saved game has brought an older text than the one that was last loaded. */
  isOlder: boolean;
  level: number;
  eye: Eye;
  quit: boolean;
  fullScreen: boolean;
  screenshot: boolean;
  log: string[];
  stored: [name: string, text: string][];
}

export interface Problem {
  severity: "error" | "warning" | "info";
  path: string | null;
  line: number | null;
  column: number | null;
  text: string;
}

export interface Report {
  problems: Problem[];
  name: string;
  levels: string[];
  /** All that were read or looked for. */
  files: string[];
}

/** The level that is being played. */
export interface Survey {
  level: number;
  size: [columns: number, rows: number];
  /** Those of its storeys. */
  bases: number[];
  start: Eye;
  kinds: string[];
  /** Those of all the levels. */
  titles: string[];
}

/** What is at a point that is not in void. */
export interface Place {
  x: number;
  y: number;
  base: number | null;
  isWall: boolean;
  floor: number;
}

/** A thing, a light or the start, with where it is in the view. */
export interface Sight {
  sort: "things" | "lights" | "start";
  x: number;
  y: number;
  base: number | null;
  column: number;
  top: number;
  bottom: number;
  depth: number;
}

/** A built-in texture, a picture's path, a level's kind, a sky, or the name of a picture whose bytes are given. */
export type Sample =
  | { texture: string }
  | { picture: string }
  | { kind: string; level: number }
  | { sky: string }
  | { name: string };

export type Size = { width: number; height: number };
type Nothing = Record<string, never>;

/** Each request's arguments and its reply. */
interface Requests {
  put: [{ path: string }, null];
  clear: [Nothing, null];
  stop: [Nothing, null];
  stock: [{ game: string; texts: Record<string, string> }, null];
  play: [{ path: string }, string];
  /** Goes on in a new version of the game, with the problems that loading finds. A review finds them all. */
  load: [{ path: string }, Report];
  review: [{ path: string }, Report];
  /** It says whether any light had yet to catch up with the last load. */
  relight: [Nothing, boolean];
  vocabulary: [Nothing, string];
  swatch: [Sample, Size & { side: number }];
  replay: [{ path: string }, unknown];
  unzip: [{ path: string }, { main: string | null; sizes: [string, number][] }];
  key: [{ name: string; down: boolean }, null];
  release: [Nothing, null];
  look: [{ right: number; down: number }, null];
  point: [{ across: number; down: number }, null];
  take_up: [{ device: "keyboard" | "gamepad" | "touch" }, null];
  /** `now` is in seconds since 1970. */
  update: [{ seconds: number; now: number }, News];
  offer_skills: [Nothing, null];
  /** With an overlay of its own size the words go there, and the reply says whether they have changed. */
  draw: [Size & { overlay?: Size; thumb?: number }, boolean];
  overlay: [Nothing, null];
  view: [Size, false];
  sound: [{ frames: number }, null];
  tell: [{ text: string }, null];
  level: [Nothing, number];
  pause: [Nothing, null];
  catch_up: [Nothing, null];
  resume: [Nothing, null];
  visit: [{ level: number; x?: number; y?: number; base?: number }, null];
  survey: [Nothing, Survey];
  plan: [Size & { left: number; top: number; scale: number; base: number | null }, null];
  place: [{ x: number; y: number; z: number }, Place | null];
  pick: [
    Size & { column: number; row: number },
    { behind: Place | null; before: Place | null; isLevel: boolean } | null,
  ];
  sights: [Size, Sight[]];
  convert: [{ level: number }, string];
}

interface Exports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  answer(jsonLength: number): number;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export class Engine {
  /** The last reply's bytes. They last until the next request. */
  bytes: Bytes = new Uint8Array();

  private readonly exports: Exports;

  /** A worker can be sent the `module`, to have an engine of its own. */
  private constructor(
    readonly module: WebAssembly.Module,
    { exports }: WebAssembly.Instance,
  ) {
    this.exports = exports as unknown as Exports;
  }

  static async of(module: WebAssembly.Module): Promise<Engine> {
    return new Engine(module, await WebAssembly.instantiate(module));
  }

  static async start(wasm: Bytes): Promise<Engine> {
    try {
      // `bundle.js` has packed the engine into this section.
      const [packed] = WebAssembly.Module.customSections(await WebAssembly.compile(wasm), "zstd");
      return await Engine.of(await WebAssembly.compile(decompress(new Uint8Array(packed ?? [])) as Bytes));
    } catch (cause) {
      throw new Error(
        "This browser cannot run the game. It needs WebAssembly with SIMD, and Chrome 110, Firefox 115 or Safari 16.4.",
        { cause },
      );
    }
  }

  ask<Verb extends keyof Requests>(
    verb: Verb,
    request: Requests[Verb][0],
    given: Uint8Array = new Uint8Array(),
  ): Requests[Verb][1] {
    const { memory, inbox, answer } = this.exports;
    const json = new TextEncoder().encode(JSON.stringify({ do: verb, ...request }));
    // An address comes signed, and any call may move the memory.
    const address = inbox(json.length + given.length) >>> 0;
    new Uint8Array(memory.buffer).set(json, address);
    new Uint8Array(memory.buffer).set(given, address + json.length);
    const header = answer(json.length) >>> 0;
    const [text, textLength, bytes, length] = new Uint32Array(memory.buffer, header, 4);
    this.bytes = new Uint8Array(memory.buffer, bytes, length);
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, text, textLength)));
    if (reply?.failure) throw new Error(reply.failure);
    return reply;
  }

  /** The last reply's bytes as a picture, which lasts no longer than they do. */
  image({ width, height }: Size): ImageData {
    const { buffer, byteOffset, length } = this.bytes;
    return new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), width, height);
  }

  point(view: HTMLElement, { clientX, clientY }: MouseEvent | Touch): void {
    const { left, top, width, height } = view.getBoundingClientRect();
    this.ask("point", { across: (clientX - left) / width, down: (clientY - top) / height });
  }

  key(name: string, down: boolean): void {
    this.ask("key", { name, down });
  }

  tap(name: string): void {
    this.key(name, true);
    this.key(name, false);
  }
}
