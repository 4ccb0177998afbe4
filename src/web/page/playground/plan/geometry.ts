// Points and outlines on the plan, in the map's units.

export type Point = [x: number, y: number];

export function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function between(from: Point, to: Point, share = 0.5): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** Each corner with the next. A line's last has none. */
export function edges(corners: Point[], isLine = false): [Point, Point][] {
  const all = corners.map((corner, place): [Point, Point] => [
    corner,
    corners[(place + 1) % corners.length] ?? corner,
  ]);
  return isLine ? all.slice(0, -1) : all;
}

export function distanceToEdge(point: Point, [from, to]: [Point, Point]): number {
  const along = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
  return distance(point, between(from, to, Math.max(0, Math.min(1, along / (distance(from, to) ** 2 || 1)))));
}

/** By the even-odd rule, as the engine has it. */
export function contains(corners: Point[], [x, y]: Point): boolean {
  const isCrossed = ([from, to]: [Point, Point]) =>
    from[1] < y !== to[1] < y && x < between(from, to, (y - from[1]) / (to[1] - from[1]))[0];
  return edges(corners).filter(isCrossed).length % 2 === 1;
}

/** Whether all its corners are on one line. */
export function isFlat([first = [0, 0], ...rest]: Point[]): boolean {
  const spread = ([one, other]: [Point, Point]) =>
    (one[0] - first[0]) * (other[1] - first[1]) - (one[1] - first[1]) * (other[0] - first[0]);
  return edges(rest, true).every((pair) => Math.abs(spread(pair)) < 1e-9);
}

export function bounds(points: Point[]): [least: Point, most: Point] {
  const extreme = (pick: (one: number, other: number) => number) =>
    points.reduce((all, [x, y]): Point => [pick(all[0], x), pick(all[1], y)], points[0] ?? [0, 0]);
  return [extreme(Math.min), extreme(Math.max)];
}

export function rectangle([left, top]: Point, [right, bottom]: Point): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** The first corner is due north, and the rest follow clockwise. */
export function circle([x, y]: Point, radius: number, sides: number): Point[] {
  const corner = (angle: number): Point => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  return Array.from({ length: sides }, (_, number) => corner((2 * Math.PI * number) / sides));
}
