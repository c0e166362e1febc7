import { type Point, eachProjection, lastUpTo } from '../geometry/path.ts';
import type { Course } from '../schedule/timetable.ts';
import type { Plan, Track } from './run.ts';

const OFF_COURSE = 80;
const GPS_ERROR = 15;
export const BACKWARD_SLIP = 60;

/** The spot that best fits both the position and what was expected. Null if the position is off the course. */
function bestSpot(
  course: Course,
  point: Point,
  range: [number, number],
  surprise: (along: number) => number,
) {
  const { reached } = course.path;
  let best: number | null = null;
  let least = Infinity;
  let wasAtEnd = range[0] <= 0;

  function weigh(along: number, off: number, segment: number): void {
    const isAtStart = along - reached[segment]! < 1e-6;
    const isAtEnd = reached[segment + 1]! - along < 1e-6;
    if (isAtStart && isAtEnd) return;

    // A segment's end counts only where the path turns away on both sides. Otherwise a nearer spot lies next to it.
    const isNearest = isAtStart ? wasAtEnd : !isAtEnd || along >= reached.at(-1)! - 1e-6;
    wasAtEnd = isAtEnd;
    if (!isNearest) return;

    // A road strays from the straight line between two stops, the more so the further apart they are.
    const leeway = course.isShape ? 0 : 0.4 * (reached[segment + 1]! - reached[segment]!);
    if (off > OFF_COURSE + leeway || along < range[0] || along > range[1]) return;

    const cost = (off / (GPS_ERROR + leeway / 4)) ** 2 + surprise(along);
    if (cost < least) [best, least] = [along, cost];
  }

  eachProjection(course.path, point, range, weigh, course.isShape ? OFF_COURSE : Infinity);

  return best as number | null;
}

/** Looks only as far as the vehicle can have gone, which keeps it on the right pass of a course that crosses itself. */
export function locateNear(course: Course, track: Track, point: Point, at: number): number | null {
  const [lastAt, last] = track.fixes.at(-1)!;
  const usual = track.speed * (at - lastAt);
  const furthest = Math.max(35 * (at - lastAt), 3 * usual) + 100;

  return bestSpot(course, point, [last - BACKWARD_SLIP, last + furthest], (along) => {
    const beyond = Math.max(0, last - along, along - last - usual);

    return (beyond / (2 * GPS_ERROR + usual / 2)) ** 2;
  });
}

/** When the schedule has the vehicle at a spot, in seconds from the trip's start. */
export function scheduledOffset({ timing }: Plan, { stops }: Course, along: number): number {
  const place = lastUpTo(stops, along);
  if (place < 0 || place === stops.length - 1) return place < 0 ? 0 : timing[2 * place]!;

  const share = (along - stops[place]!) / (stops[place + 1]! - stops[place]!);

  return timing[2 * place + 1]! + share * (timing[2 * place + 2]! - timing[2 * place + 1]!);
}

/** Looks along the whole course. Where it passes a spot twice, the feed's stop decides, or else the time. */
export function locateAnywhere(plan: Plan, course: Course, point: Point, at: number, statedPlace: number) {
  const length = course.path.reached.at(-1)!;

  return bestSpot(course, point, [0, length], (along) => {
    if (statedPlace >= 0) return Math.min(20, Math.abs(along - course.stops[statedPlace]!) / 100);

    const delay = plan.startsAt === null ? 0 : at - plan.startsAt - scheduledOffset(plan, course, along);

    // Late is likelier than early, and a vehicle at a loop's terminus is likelier to be starting than done.
    return Math.min(10, delay < 0 ? -delay / 60 : delay / 600) + (along > length - 150 ? 11 : 0);
  });
}
