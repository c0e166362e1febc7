import { lastUpTo } from '../geometry/path.ts';
import type { Stop } from '../schedule/schedule.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { isAtStop } from '../tracking/calls.ts';
import { type Run, planOf } from '../tracking/run.ts';

/** In seconds. With a fix every 30 s, this is the longest wait that still gets a push out within five minutes. */
export const STALLED_FOR = 225;
/** A stand at a stop that ends sooner than this was a change of drivers or a slow boarding, and no blockage. */
export const LINGERS_UP_TO = 8 * 60;
export const RECENT = 90;

/** Longer than boarding takes. */
const SHORTEST_STAND = 75;
const NOT_CALLING_FOR = 180;
const TERMINUS_METRES = 250;
const LAY_BY_METRES = 40;

/** A vehicle standing still in the middle of its trip. */
export interface Stand {
  run: Run;
  since: number;
  seconds: number;
  /** The last stop that it reached. */
  stop: Stop;
  /** Set if it may be calling at a stop: the timetable's own wait there, and how long ago it was due to leave. */
  call: { scheduledWait: number; overdue: number } | null;
}

export function isRunning(run: Run, now: number): boolean {
  return run.underWay === true && !run.finished && !run.canceled && now - run.seenAt <= RECENT;
}

export function standOf(run: Run, timetables: Timetable[], now: number): Stand | null {
  const { track } = run;
  if (!track) return null;

  const [at, along] = track.fixes.at(-1)!;
  const [since, spot] = track.still;
  if (at - since < SHORTEST_STAND || now - at > RECENT || !isRunning(run, now)) return null;

  const plan = planOf(run, timetables);
  const course = plan?.timetable.course(plan.trip.pattern);
  if (!plan || !course) return null;
  if (Math.min(along - course.stops[0]!, course.stops.at(-1)! - along) < TERMINUS_METRES) return null;

  const { timetable, pattern, timing, startsAt } = plan;
  const stop = timetable.schedule.stops[pattern.stops[Math.max(0, track.next - 1)]!]!;
  const stand = { run, since, seconds: at - since, stop };

  // A vehicle that reports its calls, and reports none here, is held up beside the stop.
  const isHeldUp = at - (run.atStopAt ?? at) >= NOT_CALLING_FOR;
  if (isHeldUp || !isAtStop(course, spot, LAY_BY_METRES)) return { ...stand, call: null };

  const place = lastUpTo(course.stops, spot + LAY_BY_METRES);
  const [arrival, departure] = [timing[2 * place]!, timing[2 * place + 1]!];
  const overdue = startsAt === null ? Infinity : at - startsAt - departure;

  return { ...stand, call: { scheduledWait: departure - arrival, overdue } };
}
