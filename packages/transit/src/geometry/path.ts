import { cosOf, eastOf, metresBetween, northOf } from './plane.ts';

export interface Point {
  lat: number;
  lon: number;
}

/** A line on the ground. */
export interface Path {
  /** Latitude and longitude in turn. */
  points: number[];
  /** Metres from the start to each point. */
  reached: Float64Array;
}

function pointOf(points: number[], index: number): Point {
  return { lat: points[2 * index]!, lon: points[2 * index + 1]! };
}

export function pathThrough(points: number[]): Path {
  const reached = new Float64Array(points.length / 2);
  for (let at = 1; at < reached.length; at++)
    reached[at] = reached[at - 1]! + metresBetween(pointOf(points, at - 1), pointOf(points, at));

  return { points, reached };
}

/** The index of the last value that is at most `limit`, or -1. */
export function lastUpTo(rising: ArrayLike<number>, limit: number): number {
  let low = -1;

  for (let high = rising.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle]! <= limit) low = middle;
    else high = middle - 1;
  }

  return low;
}

/**
 * Calls `visit` with the nearest spot to `point` on each segment that has a part between `from` and `to` metres.
 * Segments that are further off than `within` may be left out.
 */
export function eachProjection(
  { points, reached }: Path,
  point: Point,
  [from, to]: [number, number],
  visit: (along: number, off: number, segment: number) => void,
  within = Infinity,
): void {
  const cosLat = cosOf(point.lat);

  for (let at = Math.max(0, lastUpTo(reached, from)); at < reached.length - 1 && reached[at]! <= to; at++) {
    const x = eastOf(points[2 * at + 1]!, point.lon, cosLat);
    const y = northOf(points[2 * at]!, point.lat);
    const dx = eastOf(points[2 * at + 3]!, point.lon, cosLat) - x;
    const dy = northOf(points[2 * at + 2]!, point.lat) - y;
    const share = Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    const east = x + share * dx;
    const north = y + share * dy;
    const off = Math.sqrt(east * east + north * north);

    visit(reached[at]! + share * (reached[at + 1]! - reached[at]!), off, at);

    // The path cannot come nearer by more than its own length.
    if (off > 2 * within) at = Math.max(at, lastUpTo(reached, reached[at + 1]! + off - 2 * within) - 1);
  }
}

/**
 * Where each stop lies along the path, and how far off it. The nearest spot alone is wrong on a path that
 * passes a place twice, so this finds the placing, in order, with the least total distance.
 */
export function placeInOrder(path: Path, stops: Point[]): { along: number; off: number }[] {
  const segments = path.reached.length - 1;
  const steps: { along: Float32Array; off: Float32Array; from: Int32Array }[] = [];
  let totals = new Float64Array(segments);

  for (const stop of stops) {
    const step = {
      along: new Float32Array(segments),
      off: new Float32Array(segments),
      from: new Int32Array(segments),
    };
    const before = steps.at(-1)?.along;
    const next = new Float64Array(segments);
    let best = -1;

    eachProjection(path, stop, [-1, Infinity], (along, off, segment) => {
      const staying = totals[segment]! + Math.max(0, (before?.[segment] ?? 0) - along);
      const stays = best < 0 || staying < totals[best]!;

      step.along[segment] = along;
      step.off[segment] = off;
      step.from[segment] = stays ? segment : best;
      next[segment] = off + (stays ? staying : totals[best]!);
      if (best < 0 || totals[segment]! < totals[best]!) best = segment;
    });

    steps.push(step);
    totals = next;
  }

  let segment = totals.indexOf(totals.reduce((least, total) => Math.min(least, total)));
  let limit = Infinity;

  return steps
    .reverse()
    .map((step) => {
      const placed = { along: (limit = Math.min(limit, step.along[segment]!)), off: step.off[segment]! };
      segment = step.from[segment]!;

      return placed;
    })
    .reverse();
}
