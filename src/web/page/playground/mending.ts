// The plan and the form never leave a level that cannot be played.

import { type Draft, START } from "./draft";
import { notify } from "./notice";
import { between, bounds, contains, distance, type Point } from "./plan/geometry";

/** The places that are tried for a start that has been walled in. */
const MOST_TRIES = 6;

/** For when a tool or a control has finished. An edit that has broken the level is mended, or else taken back. */
export function mend(draft: Draft): void {
  const { bench } = draft;
  const isSuspect = draft.isUnproven;
  draft.isUnproven = false;
  if (!isSuspect || bench.isPlayable()) return;
  const error = bench.report.problems.find(({ severity }) => severity === "error");
  draft.read();
  const isOfStart = error?.line === draft.sheet?.outline.node(START)?.loc.start.line;
  const moves = ([x, y]: Point) => {
    draft.edit(
      ({ outline }) => [...outline.set([...START, "x"], x), ...outline.set([...START, "y"], y)],
      true,
    );
    return bench.isPlayable();
  };
  if (isOfStart && clearings(draft).slice(0, MOST_TRIES).some(moves)) {
    notify("The start would have been in a wall, so it has moved.");
    return;
  }
  bench.editor.undo();
  bench.isPlayable();
  const cause = error?.text.replace(/^.*?:\d+:\d+: /, "");
  throw new Error(
    isOfStart ? "That would leave the player nowhere to start." : `That cannot be done: ${cause}`,
  );
}

/** Places where the shapes leave a floor, nearest to the start first. */
function clearings(draft: Draft): Point[] {
  const start = draft.parts.find(({ sort }) => sort === "start")?.points[0] ?? [0, 0];
  const rooms = draft.parts.filter(
    ({ sort, isLine, base, keys }) => sort === "shapes" && !isLine && base === null && !keys.wall,
  );
  const middles = rooms.flatMap(({ points }) =>
    [between(...bounds(points))].filter((it) => contains(points, it)),
  );
  const around = [1, 2, 3].flatMap((far) =>
    [-far, far].flatMap((by): Point[] => [
      [start[0] + by, start[1]],
      [start[0], start[1] + by],
    ]),
  );
  const isClear = (point: Point) => {
    const top = draft
      .shapesAt(point, null)
      .find(({ isLine, keys }) => !isLine && (keys.wall !== undefined || keys.void));
    const cell = {
      ...draft.sheet?.outline.table(["defaults"]),
      ...draft.sheet?.outline.table(draft.groundAt(point, null) ?? []),
    };
    return !(top?.keys ?? cell).wall && !top?.keys.void;
  };
  const isRoomy = ([x, y]: Point) => [-0.3, 0.3].every((by) => isClear([x + by, y]) && isClear([x, y + by]));
  return [...around, ...middles]
    .filter(isRoomy)
    .sort((one, other) => distance(one, start) - distance(other, start));
}
