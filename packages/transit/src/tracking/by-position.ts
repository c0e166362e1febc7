import type { Point } from '../geometry/path.ts';
import type { Course } from '../schedule/timetable.ts';
import { AT_STOP, callsUpTo, closeCall, endShort, isAtStop, lastReached } from './calls.ts';
import { BACKWARD_SLIP, locateAnywhere, locateNear, scheduledOffset } from './locate.ts';
import { type Call, type Fix, LONGEST_GAP, type Plan, type Run, type Track } from './run.ts';

const CITY_SPEED = 8;
const STRAYS_BEFORE_SEARCH = 3;

/** A vehicle further ahead of its trip than this is coming from the depot, or finishing the trip before. */
const EARLIEST = { fresh: -600, handedOver: -120 };

export interface Position extends Point {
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

/** One stray report may be an error of the receiver. After more, or a long one, the vehicle really has left its route. */
function wasAway({ strays, fixes }: Track, at: number): boolean {
  return strays > (at - fixes.at(-1)![0] > LONGEST_GAP ? 0 : 1);
}

/** Starts following from a fix, with no claim about what came before it. */
function trackFrom(plan: Plan, course: Course, fix: Fix, old: Track | undefined): Track {
  const next = lastReached(course, fix[1]) + 1;
  const scheduledSpeed = (course.stops.at(-1)! - course.stops[0]!) / Math.max(60, plan.timing.at(-1)!);

  return {
    fixes: [fix],
    strays: 0,
    next,
    open: isAtStop(course, fix[1]) ? { arrivedAt: null, departedAt: null } : undefined,
    speed: old?.speed ?? Math.max(CITY_SPEED, Math.round(scheduledSpeed)),
    speedCount: old?.speedCount ?? 2,
    still: old && !wasAway(old, fix[0]) && Math.abs(old.still[1] - fix[1]) < AT_STOP ? old.still : fix,
  };
}

/** Takes a vehicle up again where it has reappeared. The stops that it has got past meanwhile get no call. */
function resume(run: Run, plan: Plan, course: Course, fix: Fix): Call[] {
  const old = run.track;
  const track = trackFrom(plan, course, fix, old);
  if (!old || !run.underWay) {
    run.track = track;

    return [];
  }

  // Stops already called at stay so, wherever the vehicle turns up.
  const isWhereItWas = track.next === old.next && track.open !== undefined;
  run.track = { ...track, next: Math.max(track.next, old.next), open: isWhereItWas ? old.open : undefined };

  return isWhereItWas ? [] : closeCall(plan, old);
}

function search(run: Run, plan: Plan, course: Course, position: Position): Call[] {
  const along = locateAnywhere(plan, course, position, position.at, position.place);
  if (along !== null) return resume(run, plan, course, [position.at, Math.round(along)]);
  if (run.track) run.track.strays ||= 1;

  return [];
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

function follow(run: Run, plan: Plan, course: Course, position: Position): Call[] {
  const { track } = run;
  const { at } = position;
  const last = track?.fixes.at(-1);
  if (!track || !last || at - last[0] > LONGEST_GAP)
    return position.secondHand ? [] : search(run, plan, course, position);

  const { doubted } = track;
  const along = locateNear(course, track, position, at);
  if (along === null) {
    const isLost = ++track.strays >= (run.underWay ? STRAYS_BEFORE_SEARCH : 1) && !position.secondHand;

    return isLost ? search(run, plan, course, position) : [];
  }

  const fix: Fix = [at, Math.round(along)];
  if (track.strays >= STRAYS_BEFORE_SEARCH && run.underWay) return resume(run, plan, course, fix);

  if (wasAway(track, at)) track.still = fix;
  track.strays = 0;
  track.doubted = undefined;

  if (doubted && along > doubted[1] - BACKWARD_SLIP / 2)
    return [doubted, fix].flatMap((each) => advance(run, plan, course, run.track!, each));

  const isLeap = along - last[1] > 1.4 * track.speed * (at - last[0]) + 2 * AT_STOP;
  if (isLeap) track.doubted = fix;

  return isLeap ? [] : advance(run, plan, course, track, fix);
}

/** Follows a run by one more position, and returns the calls that it completes. */
export function followPosition(run: Run, plan: Plan, course: Course, position: Position): Call[] {
  const calls = follow(run, plan, course, position);
  const { track } = run;
  if (!track) return calls;

  const fix = track.fixes.at(-1)!;
  const delay = delayAt(plan, course, fix);
  if (position.at - fix[0] > LONGEST_GAP) run.delay = undefined;
  else if (delay !== null) run.delay = run.underWay ? delay : Math.max(0, delay);

  if (run.underWay) calls.push(...endShort(plan, course, track));
  if (run.underWay) run.reached = track.next - 1;
  if (run.underWay && track.next === course.stops.length) run.finished = true;

  return calls;
}
