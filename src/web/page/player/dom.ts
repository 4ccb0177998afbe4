// Making and finding elements. Text always goes in as text.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function find<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page lacks #${id}.`);
  return element as Found;
}

export function context(canvas: HTMLCanvasElement, alpha = false): CanvasRenderingContext2D {
  const found = canvas.getContext("2d", { alpha });
  if (!found) throw new Error("This browser cannot draw on a canvas.");
  return found;
}

/** Gives a canvas a picture, and its size. */
export function show(canvas: HTMLCanvasElement, picture: ImageData, alpha = false): void {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context(canvas, alpha).putImageData(picture, 0, 0);
}

/** Has the browser save a file. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function describe(failure: unknown): string {
  if (failure instanceof Error && failure.name === "RuntimeError") {
    return "The engine has stopped, perhaps for lack of memory. Reload the page to go on.";
  }
  return failure instanceof Error ? failure.message : String(failure);
}
