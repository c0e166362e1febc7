import { departuresAround, type Timetable } from '../schedule/timetable.ts';
import { isoInstant } from '../schedule/service-day.ts';
import { type Run, planOf } from '../tracking/run.ts';
import { type Habits, judgeStand } from './habits.ts';
import { RECENT, type Stand, isRunning } from './stands.ts';

/** Most telling first. The first three often share one cause, so a line has only one of them open at a time. */
export const KINDS = ['stalled', 'gap', 'late', 'cancelled'] as const;
export type DisruptionKind = (typeof KINDS)[number];

/** All in seconds, unless named otherwise. */
const THRESHOLDS = {
  gapAtLeast: 20 * 60,
  gapTrips: 3,
  lateBy: 15 * 60,
  lateUntil: 8 * 60,
  lateVehicles: 2,
  cancelledAhead: 2 * 3600,
};

const GRACE = 5 * 60;

export interface CancelledTrip {
  tripId: string;
  /** When it was to leave its first stop, which is `from`. */
  departsAt: string;
  from: string;
  towards: string;
}

/** What was measured. `count` is of vehicles or trips, and `place` is a stop's name or a destination. */
export interface Facts {
  count: number;
  minutes: number | null;
  place: string | null;
  /** For a cancellation, the trips, with the latest news first. */
  trips?: CancelledTrip[];
  /** The operator's, in which to show the trips' times. */
  timeZone?: string;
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
  stands: Stand[];
  habits: Habits;
  now: number;
}

function factsOf(count: number, seconds: number | null, place: string | null = null): Facts {
  return { count, minutes: seconds && Math.round(seconds / 60), place };
}

function stalled({ stands, habits }: LineView): Finding | null {
  const stuck = stands.filter((stand) => judgeStand(stand, habits) !== 'ordinary');
  if (stuck.length < 2 && !stuck.some((stand) => judgeStand(stand, habits) === 'stalled')) return null;

  const longest = stuck.reduce((a, b) => (b.seconds > a.seconds ? b : a));

  return {
    facts: factsOf(stuck.length, longest.seconds, longest.stop.name),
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

/** Once it is open, a lower threshold keeps it open. */
function late({ runs, now }: LineView, isOpen: boolean): Finding | null {
  const delays = runs
    .filter(
      (run) =>
        isRunning(run, now) &&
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
  const trips = runs
    .filter(({ canceled, startsAt }) => canceled && (startsAt ?? Infinity) <= now + THRESHOLDS.cancelledAhead)
    .sort((a, b) => a.startsAt! - b.startsAt!)
    .flatMap((run): CancelledTrip[] => {
      const plan = planOf(run, timetables);
      if (!plan || now >= run.startsAt! + plan.timing.at(-1)!) return [];

      const nameAt = (place: number) => plan.timetable.schedule.stops[plan.pattern.stops.at(place)!]!.name;
      const departsAt = isoInstant(run.startsAt)!;

      return [{ tripId: run.tripId, departsAt, from: nameAt(0), towards: plan.trip.headsign ?? nameAt(-1) }];
    });
  if (trips.length === 0) return null;

  return {
    facts: { ...factsOf(trips.length, null), trips, timeZone: timetables[0]!.schedule.timeZone },
    stopIds: [],
  };
}

export function middleOf(stopCount: number): number {
  return Math.floor(stopCount / 2);
}

export const FINDERS: Record<DisruptionKind, (line: LineView, isOpen: boolean) => Finding | null> = {
  stalled,
  gap,
  late,
  cancelled,
};
