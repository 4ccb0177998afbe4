// Makes pages of the manual, for the playground's Help to lead to.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";

const STYLE = `body { max-width: 52rem; margin: auto; padding: 1rem; font: 16px / 1.5 system-ui, sans-serif; }
img { max-width: 100%; } pre, table { display: block; overflow-x: auto; } pre { padding: 1em; background: #8882; }
table { border-collapse: collapse; } td, th { padding: 0.3em 0.6em; border: 1px solid #8884; text-align: left; }`;

const marked = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    // The project's other files are not there to lead to.
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      return href.startsWith("../")
        ? words
        : `<a href="${href.replace(/^([\w-]+)\.md/, "$1.html")}">${words}</a>`;
    },
  },
});

export function writeManual(docs, folder) {
  cpSync(join(docs, "images"), join(folder, "images"), { recursive: true });
  for (const name of readdirSync(docs).filter((name) => name.endsWith(".md"))) {
    const text = readFileSync(join(docs, name), "utf8");
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="dark light">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${text.match(/^# (.*)/)[1]}</title>
<style>${STYLE}</style><a href="README.html">Skycaster's manual</a>\n${marked.parse(text)}</html>`;
    writeFileSync(join(folder, name.replace(/md$/, "html")), page);
  }
}
