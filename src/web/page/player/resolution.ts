// How many pixels to draw, so as to hold 60 frames a second.

import type { Size } from "./engine";

const MOST_PIXELS = 1920 * 1080;
const LEAST_PIXELS = 320 * 200;
/** The milliseconds of a frame that drawing may take. The browser needs the rest to show it. */
const BUDGET = 9;
/** A gap between frames of more milliseconds than this means that one was missed. */
const LATE = 21;
/** The frames that one judgement rests on, unless they take longer than these milliseconds. */
const SAMPLES = 20;
const PATIENCE = 400;

/** Those of the words, and the height that F1's list needs. */
const OVERLAY_PIXELS = 1600 * 900;
const OVERLAY_HEIGHT = 330;
/** In CSS pixels. */
const SMALL_VIEW = 420;

function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** For a view of this many of the screen's pixels, when time is no object. */
export function fullSize(view: Size, pixels = MOST_PIXELS): Size {
  return scaled(view, Math.min(1, Math.sqrt(pixels / (view.width * view.height))));
}

/** Each of its pixels is a whole number of the screen's, so that letters stay sharp. */
export function overlaySize(view: Size): Size {
  // On a phone's fine screen, letters of single pixels would be too small to read.
  const least = view.height < SMALL_VIEW * devicePixelRatio ? Math.floor(devicePixelRatio) : 1;
  const shrink = Math.max(least, Math.ceil(Math.sqrt((view.width * view.height) / OVERLAY_PIXELS)));
  return scaled(view, Math.max(1 / shrink, Math.min(2, OVERLAY_HEIGHT / view.height)));
}

export class Resolution {
  private pixels = 1280 * 720;
  private samples: { work: number; gap: number }[] = [];
  /** The judgements to let pass before growing, so that the size does not swing to and fro. */
  private rest = 0;

  /** For a view of this many of the screen's pixels. */
  fit(view: Size): Size {
    return fullSize(view, this.pixels);
  }

  /** Takes a frame's pixels, the milliseconds spent on it, and those since the one before. */
  note(drawn: number, work: number, gap: number): void {
    this.samples.push({ work, gap });
    const elapsed = this.samples.reduce((sum, sample) => sum + sample.gap, 0);
    if (this.samples.length < 3 || (this.samples.length < SAMPLES && elapsed < PATIENCE)) return;
    const usual = median(this.samples.map((sample) => sample.work));
    const isLate = median(this.samples.map((sample) => sample.gap)) > LATE;
    this.samples = [];
    // A phone that saves power shows 30 frames a second, however little is drawn.
    if (usual > BUDGET || (isLate && usual > BUDGET / 3)) {
      this.pixels = Math.max(LEAST_PIXELS, drawn * Math.min(0.8, (0.9 * BUDGET) / usual));
      this.rest = 15;
    } else if (--this.rest < 0 && !isLate && usual < 0.65 * BUDGET) {
      this.pixels = Math.min(MOST_PIXELS, Math.max(this.pixels, drawn * 1.25));
    }
  }
}

function median(values: number[]): number {
  return values.sort((one, other) => one - other)[values.length >> 1] ?? 0;
}
