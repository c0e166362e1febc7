import { departuresAround, type Timetable } from '../schedule/timetable.ts';
import { isAtStop } from '../tracking/calls.ts';
import { type Plan, type Run, planOf } from '../tracking/run.ts';

/** Most telling first. The first three often share one cause, so a line has only one of them open at a time. */
export const KINDS = ['stalled', 'gap', 'late', 'cancelled'] as const;
export type DisruptionKind = (typeof KINDS)[number];

/** All in seconds, unless named otherwise. */
const THRESHOLDS = {
  stalledFor: 225,
  stalledAtStopFor: 8 * 60,
  notCallingFor: 180,
  terminusMetres: 250,
  gapAtLeast: 20 * 60,
  gapTrips: 3,
  lateBy: 15 * 60,
  lateUntil: 8 * 60,
  lateVehicles: 2,
  cancelledAhead: 2 * 3600,
};

const RECENT = 90;
const LAY_BY_METRES = 40;
const GRACE = 5 * 60;

/** What was measured. `count` is of vehicles or trips, and `place` is a stop's name or a destination. */
export interface Facts {
  count: number;
  minutes: number | null;
  place: string | null;
}

export interface Finding {
  facts: Facts;
  stopIds: string[];
}

/** When a line's vehicles last passed the middle of their route in one direction, and how many have. */
export type Passage = [at: number, count: number];

export interface LineView {
  routeId: string;
  runs: Run[];
  timetables: Timetable[];
  passages: (Passage | null)[];
  now: number;
  /** It is already open, so a lower threshold keeps it open. */
  isOpen: boolean;
}

function factsOf(count: number, seconds: number | null, place: string | null = null): Facts {
  return { count, minutes: seconds && Math.round(seconds / 60), place };
}

function isMoving(run: Run, now: number): boolean {
  return run.underWay === true && !run.finished && !run.canceled && now - run.seenAt <= RECENT;
}

function stopOf({ timetable, pattern }: Plan, place: number) {
  return timetable.schedule.stops[pattern.stops[place]!]!;
}

function stalled({ runs, timetables, now }: LineView): Finding | null {
  const stuck = runs.flatMap((run) => {
    const { track } = run;
    if (!track) return [];

    const [at, along] = track.fixes.at(-1)!;
    const standing = at - track.still[0];
    if (standing < THRESHOLDS.stalledFor || now - at > RECENT || !isMoving(run, now)) return [];

    const plan = planOf(run, timetables);
    const course = plan?.timetable.course(plan.trip.pattern);
    if (!plan || !course) return [];

    const fromTerminus = Math.min(along - course.stops[0]!, course.stops.at(-1)! - along);
    if (fromTerminus < THRESHOLDS.terminusMetres) return [];

    // A vehicle that reports its calls, and reports none here, is held up beside the stop.
    const isHeldUp = at - (run.atStopAt ?? at) >= THRESHOLDS.notCallingFor;

    // Drivers change over and wait for their time at stops, so one vehicle standing at a stop means little at first.
    const isOrdinary =
      !isHeldUp &&
      isAtStop(course, track.still[1], LAY_BY_METRES) &&
      (standing < THRESHOLDS.stalledAtStopFor || (run.delay ?? Infinity) < GRACE);
    const isBehind = (run.delay ?? Infinity) > 60;

    return [{ standing, isOrdinary, isBehind, stop: stopOf(plan, Math.max(0, track.next - 1)) }];
  });
  if (stuck.every(({ isOrdinary }) => isOrdinary) && stuck.filter(({ isBehind }) => isBehind).length < 2)
    return null;

  const longest = stuck.reduce((a, b) => (b.standing > a.standing ? b : a));

  return {
    facts: factsOf(stuck.length, longest.standing, longest.stop.name),
    stopIds: stuck.map(({ stop }) => stop.id),
  };
}

function gap({ routeId, runs, timetables, passages, now }: LineView): Finding | null {
  // With no vehicle of the line in sight, or one that we cannot follow, it is the data that has a gap.
  const inSight = runs.filter((run) => now - run.seenAt <= RECENT && !run.canceled);
  if (inSight.length === 0 || inSight.some((run) => run.version === undefined)) return null;

  for (const [direction, passage] of passages.entries()) {
    if (!passage || passage[1] < 3 || now - passage[0] < THRESHOLDS.gapAtLeast) continue;

    const missed = departuresAround(timetables, routeId, now).filter(({ trip, startsAt, timing }) => {
      const due = startsAt + timing[2 * middleOf(timing.length / 2)]!;

      return (trip.direction ?? 0) === direction && due > passage[0] && due < now - GRACE;
    });
    if (missed.length < THRESHOLDS.gapTrips) continue;

    return { facts: factsOf(missed.length, now - passage[0], missed[0]!.trip.headsign), stopIds: [] };
  }

  return null;
}

function late({ runs, now, isOpen }: LineView): Finding | null {
  const delays = runs
    .filter(
      (run) =>
        isMoving(run, now) &&
        run.delay !== undefined &&
        (!run.track || now - run.track.fixes.at(-1)![0] <= RECENT),
    )
    .map((run) => run.delay!)
    .sort((a, b) => a - b);
  const median = delays[Math.floor((delays.length - 1) / 2)] ?? 0;

  const isLate = isOpen
    ? median >= THRESHOLDS.lateUntil
    : median >= THRESHOLDS.lateBy && delays.length >= THRESHOLDS.lateVehicles;

  return isLate ? { facts: factsOf(delays.length, median), stopIds: [] } : null;
}

function cancelled({ runs, timetables, now }: LineView): Finding | null {
  const { length } = runs.filter((run) => {
    const { canceled, startsAt } = run;
    if (!canceled || startsAt === null || startsAt > now + THRESHOLDS.cancelledAhead) return false;

    return now < startsAt + (planOf(run, timetables)?.timing.at(-1) ?? 0);
  });

  return length > 0 ? { facts: factsOf(length, null), stopIds: [] } : null;
}

export function middleOf(stopCount: number): number {
  return Math.floor(stopCount / 2);
}

export const FINDERS: Record<DisruptionKind, (line: LineView) => Finding | null> = {
  stalled,
  gap,
  late,
  cancelled,
};
