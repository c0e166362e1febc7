import { lastUpTo } from '../geometry/path.ts';
import type { Course } from '../schedule/timetable.ts';
import { type Call, type Fix, type Plan, type Track, plannedCall } from './run.ts';
import { drivingSpeed } from './speed.ts';

/** A fix this near to a stop is at the stop. */
export const AT_STOP = 25;
const TERMINUS = 200;
const STANDING = 40;
/** Longer than a red light. */
const LAYOVER = 150;
const CRAWL = 3;

/** The last stop that a vehicle at this spot has reached. */
export function lastReached({ stops }: Course, along: number): number {
  return lastUpTo(stops, along + AT_STOP);
}

export function isAtStop({ stops }: Course, along: number, within = AT_STOP): boolean {
  return along <= (stops[lastUpTo(stops, along + within)] ?? -Infinity) + within;
}

/** Completes the open call with what is known. Standing at the first stop is no arrival. */
export function closeCall(plan: Plan, track: Track): Call[] {
  const { open, next } = track;
  track.open = undefined;
  track.leftAt = open?.departedAt ?? track.leftAt;

  return open && open.arrivedAt !== null ? [plannedCall(plan, next - 1, open, 'position')] : [];
}

function isNonstop(course: Course, from: Fix, to: Fix): boolean {
  return !isAtStop(course, from[1]) && lastReached(course, from[1]) === lastReached(course, to[1]);
}

function remember(course: Course, track: Track, fix: Fix): void {
  const last = track.fixes.at(-1)!;
  const speed = (fix[1] - last[1]) / (fix[0] - last[0]);

  if (speed > CRAWL && fix[0] - last[0] >= 5 && isNonstop(course, last, fix)) {
    track.speedCount = Math.min(track.speedCount + 1, 12);
    track.speed = Math.round((track.speed + (speed - track.speed) / track.speedCount) * 100) / 100;
  }

  // The first fix of a halt may be from just before it, and is noisy, so those of the next minute refine the spot.
  const [since, spot] = track.still;
  if (Math.abs(fix[1] - spot) > STANDING) track.still = fix;
  else if (fix[0] - since <= 60) track.still = [since, Math.round((spot + fix[1]) / 2)];

  track.fixes = [last, fix];
}

/** Many vehicles let their riders off short of the last stop's pole, and lay over there. */
export function endShort(plan: Plan, { stops }: Course, track: Track): Call[] {
  const [at, along] = track.fixes.at(-1)!;
  const arrivedAt = Math.max(track.still[0], track.leftAt ?? 0);
  const isOnLastLeg = track.next === stops.length - 1 && !track.open;
  const isNear = stops.at(-1)! - along < Math.min(TERMINUS, (stops.at(-1)! - stops.at(-2)!) / 2);
  if (!isOnLastLeg || !isNear || at - arrivedAt < LAYOVER) return [];

  return [plannedCall(plan, track.next++, { arrivedAt, departedAt: null }, 'position')];
}

/** Moves a track on to a fix, and returns the calls that this completes. */
export function callsUpTo(plan: Plan, course: Course, track: Track, fix: Fix): Call[] {
  const { stops } = course;
  const previous = track.fixes.at(-2);
  const last = track.fixes.at(-1)!;
  const reached = Math.max(lastReached(course, fix[1]), track.next - 1);
  const isAtReached = fix[1] <= (stops[reached] ?? -Infinity) + AT_STOP;
  const calls: Call[] = [];

  // A vehicle often pulls forward at the terminus and waits again; only its last start is the departure.
  const isWaiting = fix[1] - last[1] < AT_STOP && fix[1] < stops[0]! + TERMINUS;
  if (track.next === 1 && reached === 0 && isWaiting) {
    track.open = { arrivedAt: null, departedAt: null };
    remember(course, track, fix);

    return calls;
  }

  const isLeaving = track.open?.departedAt === null;
  if (reached < track.next && (!isLeaving || isAtReached)) {
    remember(course, track, fix);

    return calls;
  }

  const from: Fix = isLeaving && track.next > 1 ? [last[0], stops[track.next - 1]!] : last;
  const to: Fix = isAtReached ? [fix[0], stops[reached]!] : fix;
  const before =
    previous && !isLeaving ? { fix: previous, nonstop: isNonstop(course, previous, last) } : undefined;
  const duration = to[0] - from[0];
  const distance = Math.max(0, to[1] - from[1]);
  const speed = Math.max(drivingSpeed(track.speed, { from, to, before }), distance / (duration + 2), 0.1);

  // The time not spent driving is shared among the stops. A fix at a stop falls, on average, halfway through its dwell.
  const dwells = reached - track.next + 1 + (isLeaving ? 0.5 : 0) - (isAtReached ? 0.5 : 0);
  const dwell = Math.max(0, duration - distance / speed) / dwells;
  let waited = isLeaving ? dwell / 2 : 0;

  if (track.open && isLeaving)
    track.open.departedAt = Math.max(Math.round(from[0] + waited), track.open.arrivedAt ?? 0);

  for (; track.next <= reached; track.next++) {
    const arrival = from[0] + Math.max(0, stops[track.next]! - from[1]) / speed + waited;
    const arrivedAt = Math.max(Math.round(arrival), track.open?.departedAt ?? 0);
    const isStillThere = track.next === reached && isAtReached;

    if (track.open) calls.push(plannedCall(plan, track.next - 1, track.open, 'position'));
    track.open = {
      arrivedAt: track.next === 0 ? null : arrivedAt,
      departedAt:
        isStillThere || track.next === stops.length - 1
          ? null
          : Math.max(arrivedAt, Math.round(arrival + dwell)),
    };
    waited += dwell;
  }

  if (track.next === stops.length || (track.next > 1 && track.open?.departedAt))
    calls.push(...closeCall(plan, track));
  remember(course, track, fix);

  return calls.filter((call) => call.arrivedAt !== null || call.isFirst);
}
