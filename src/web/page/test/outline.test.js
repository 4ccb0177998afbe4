// The small edits of a text that drawing makes, and what the cursor is taken to be in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

async function load(path) {
  const entryPoints = [fileURLToPath(new URL(`../playground/${path}.ts`, import.meta.url))];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
const [{ Outline }, { cursorAt }] = await Promise.all(["text/outline", "text/cursor"].map(load));

function edited(text, changesOf) {
  const changes = changesOf(Outline.of(text)).sort((one, other) => one.from - other.from);
  return changes.reduceRight(
    (all, { from, to, insert }) => all.slice(0, from) + insert + all.slice(to),
    text,
  );
}

test("setting a key keeps the comments and the layout", () => {
  for (const [before, path, value, after] of [
    ["[a]\n  x   = 1 # one\n", ["a", "x"], 2.5, "[a]\n  x   = 2.5 # one\n"],
    ["[a]\n  x = 1 # one\n\n# b\n[b]\n", ["a", "y"], 'q"', '[a]\n  x = 1 # one\n  y = "q\\""\n\n# b\n[b]\n'],
    ["t = [{ x = 1 }, {}]", ["t", 0, "y"], true, "t = [{ x = 1, y = true }, {}]"],
    ["t = [{ x = 1 }, {}]", ["t", 1, "#"], [1, 2], 't = [{ x = 1 }, { "#" = [1, 2] }]'],
    ["a.x = 1\n[b]", ["a", "y"], { west: 0 }, "a.x = 1\na.y = { west = 0 }\n[b]"],
    ["[b]", ["a", "y"], 0.1 + 0.2, "[b]\n\n[a]\ny = 0.3\n"],
    ["[a]\nx = 1 # one\ny = 2\n", ["a", "x"], undefined, "[a]\ny = 2\n"],
    ["a = { x = 1, y = 2 }", ["a", "y"], undefined, "a = { x = 1 }"],
    ["a = { x = 1, y = 2 }", ["a", "x"], undefined, "a = { y = 2 }"],
    ["[a]\n[a.s]\nx = 1\n", ["a", "s"], undefined, "[a]\n"],
  ]) {
    assert.equal(
      edited(before, (outline) => outline.set(path, value)),
      after,
    );
  }
});

test("a part is added and removed in the way that its list is written", () => {
  for (const [before, after] of [
    ["[map]\n", "[map]\n\n[[t]]\nx = 2\n"],
    ["[[t]]\nx = 1 # one\n\n# b\n[b]\n", "[[t]]\nx = 1 # one\n\n[[t]]\nx = 2\n\n# b\n[b]\n"],
    ["t = [\n  { x = 1 }, # one\n]\n", "t = [\n  { x = 1 }, # one\n  { x = 2 },\n]\n"],
    ["t = [{ x = 1 }] # one\n", "t = [{ x = 1 }, { x = 2 }] # one\n"],
    ["t = []\n", "t = [{ x = 2 }]\n"],
  ]) {
    assert.equal(
      edited(before, (outline) => outline.insert(["t"], { x: 2 })),
      after,
    );
    assert.equal(
      edited(after, (outline) => outline.remove(["t", outline.list(["t"]).length - 1])),
      before,
    );
  }
  const bare = edited("t = [\n  { x = 1 } # one\n]\n", (outline) => outline.insert(["t"], { x: 2 }));
  assert.equal(bare, "t = [\n  { x = 1 }, # one\n  { x = 2 },\n]\n");
});

test("the cursor's table is known in a text that is half typed", () => {
  for (const [before, role, path] of [
    ["[[shapes]]\nflo", "key", ["shapes"]],
    ["[legend]\n'[' = { wall = \"br", "value", ["legend", "[", "wall"]],
    ["things = [\n  { x = 1 }, # [\n  { x = 2, ", "key", ["things"]],
    ["[map]\ngrid = '''\n[{\"\n'''\nstart.", "key", ["map", "start"]],
    ["[kinds.rat]\nsounds = { wake = ", "value", ["kinds", "rat", "sounds", "wake"]],
    ["x = 1\n[[tri", "header", []],
    ["[map]\n# na", "none", ["map"]],
  ]) {
    const cursor = cursorAt(before);
    assert.deepEqual([cursor.role, cursor.path], [role, path], before);
  }
});
