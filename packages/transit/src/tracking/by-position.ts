import type { Point } from '../geometry/path.ts';
import type { Course } from '../schedule/timetable.ts';
import { AT_STOP, callsUpTo, closeCall, endShort, isAtStop, lastReached } from './calls.ts';
import { BACKWARD_SLIP, locateAnywhere, locateNear, scheduledOffset } from './locate.ts';
import { type Call, type Fix, LONGEST_GAP, type Plan, type Run, type Track } from './run.ts';

const CITY_SPEED = 8;
const STRAYS_BEFORE_SEARCH = 3;

/** A vehicle further ahead of its trip than this is coming from the depot, or finishing the trip before. */
const EARLIEST = { fresh: -600, handedOver: -120 };

export interface Sighting extends Point {
  at: number;
  /** The place in the pattern of the stop that the feed names, or -1. */
  place: number;
  /** The feed has already moved the vehicle to another trip, so it may only carry on from where it was. */
  secondHand: boolean;
}

function delayAt(plan: Plan, course: Course, [at, along]: Fix): number | null {
  return plan.startsAt === null
    ? null
    : Math.round(at - plan.startsAt - scheduledOffset(plan, course, along));
}

/** Starts following from a fix, with no claim about what came before it. */
function trackFrom(plan: Plan, course: Course, fix: Fix, old: Track | undefined): Track {
  const next = lastReached(course, fix[1]) + 1;
  const scheduledSpeed = (course.stops.at(-1)! - course.stops[0]!) / Math.max(60, plan.timing.at(-1)!);

  return {
    fixes: [fix],
    strays: 0,
    next,
    open: isAtStop(course, fix[1]) || next === 1 ? { arrivedAt: null, departedAt: null } : undefined,
    speed: old?.speed ?? Math.max(CITY_SPEED, Math.round(scheduledSpeed)),
    speedCount: old?.speedCount ?? 2,
    still: old && Math.abs(old.still[1] - fix[1]) < AT_STOP ? old.still : fix,
  };
}

function search(run: Run, plan: Plan, course: Course, sighting: Sighting): Call[] {
  const along = locateAnywhere(plan, course, sighting, sighting.at, sighting.place);
  if (along === null) return [];

  const old = run.track;
  const track = trackFrom(plan, course, [sighting.at, Math.round(along)], old);
  if (!old || !run.underWay) {
    run.track = track;

    return [];
  }

  // Stops already called at stay so, wherever the vehicle turns up.
  const isWhereItWas = track.next === old.next && track.open !== undefined;
  run.track = { ...track, next: Math.max(track.next, old.next), open: isWhereItWas ? old.open : undefined };

  return isWhereItWas ? [] : closeCall(plan, old);
}

function advance(run: Run, plan: Plan, course: Course, track: Track, fix: Fix): Call[] {
  const isTooEarly = (delayAt(plan, course, fix) ?? 0) < EARLIEST[run.handedOver ? 'handedOver' : 'fresh'];
  const isBackingUp = fix[1] < track.fixes.at(-1)![1] - AT_STOP;

  if (!run.underWay && (isTooEarly || isBackingUp)) {
    run.track = trackFrom(plan, course, fix, track);

    return [];
  }

  const next = track.next;
  const calls = callsUpTo(plan, course, track, fix);
  if (track.next > Math.max(next, 1)) run.underWay = true;

  return calls;
}

function follow(run: Run, plan: Plan, course: Course, sighting: Sighting): Call[] {
  const { track } = run;
  const { at } = sighting;
  const last = track?.fixes.at(-1);
  if (!track || !last || at - last[0] > LONGEST_GAP)
    return sighting.secondHand ? [] : search(run, plan, course, sighting);

  const { doubted } = track;
  const along = locateNear(course, track, sighting, at);
  if (along === null) {
    const isLost = ++track.strays >= (run.underWay ? STRAYS_BEFORE_SEARCH : 1) && !sighting.secondHand;

    return isLost ? search(run, plan, course, sighting) : [];
  }

  const fix: Fix = [at, Math.round(along)];
  track.strays = 0;
  track.doubted = undefined;

  if (doubted && along > doubted[1] - BACKWARD_SLIP / 2)
    return [doubted, fix].flatMap((each) => advance(run, plan, course, run.track!, each));

  const isLeap = along - last[1] > 1.4 * track.speed * (at - last[0]) + 2 * AT_STOP;
  if (isLeap) track.doubted = fix;

  return isLeap ? [] : advance(run, plan, course, track, fix);
}

/** Follows a run by one more position, and returns the calls that it completes. */
export function followPosition(run: Run, plan: Plan, course: Course, sighting: Sighting): Call[] {
  const calls = follow(run, plan, course, sighting);
  const { track } = run;
  if (!track) return calls;

  const delay = delayAt(plan, course, track.fixes.at(-1)!);
  if (delay !== null) run.delay = run.underWay ? delay : Math.max(0, delay);
  if (run.underWay) calls.push(...endShort(plan, course, track));
  if (run.underWay) run.reached = track.next - 1;
  if (run.underWay && track.next === course.stops.length) run.finished = true;

  return calls;
}
