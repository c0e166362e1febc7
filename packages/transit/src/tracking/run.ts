import type { Pattern, Trip } from '../schedule/schedule.ts';
import type { Timetable } from '../schedule/timetable.ts';

/** Between two reports further apart than this, what the vehicle did is unknown. */
export const LONGEST_GAP = 150;

/** A vehicle that has been off its course for longer may be anywhere. */
export const LONGEST_DETOUR = 600;

/** Weakest first. When two feeds tell of the same call, the stronger basis stands. */
export const BASES = ['prediction', 'status', 'position'] as const;
export type Basis = (typeof BASES)[number];

/** A vehicle's call at a stop. */
export interface Call {
  stopId: string;
  stopSequence: number;
  isFirst?: boolean;
  scheduledArrival: number | null;
  scheduledDeparture: number | null;
  arrivedAt: number | null;
  departedAt: number | null;
  basis: Basis;
}

/** A time, and metres along the course. */
export type Fix = [at: number, along: number];

/** What positions have shown so far. */
export interface Track {
  /** The last few accepted fixes, oldest first. */
  fixes: Fix[];
  /** A leap forward, which counts only if the next fix bears it out. */
  doubted?: Fix | undefined;
  /** Reports in a row that fitted nowhere near the last fix. */
  strays: number;
  /** The first stop not yet reached. */
  next: number;
  /** The call at the stop before `next`, until it is complete. */
  open?: { arrivedAt: number | null; departedAt: number | null } | undefined;
  /** The departure of the last complete call. */
  leftAt?: number | undefined;
  /** Usual speed between stops in m/s, and how many measurements that rests on. */
  speed: number;
  speedCount: number;
  /** Since when, and where, it has stood still. */
  still: Fix;
}

/** What stop statuses have shown so far. */
export interface Progress {
  at: number;
  stopId: string | null;
  stopSequence: number;
  arrivedAt: number | null;
}

/** The last predicted times of a stop that comes soon, by its place in the pattern or else by its own name. */
export type Expected = [
  place: number,
  arrivedAt: number | null,
  departedAt: number | null,
  ...own: OwnStop | [],
];
export type OwnStop = [stopId: string, stopSequence: number, scheduledAt: number | null];

export interface Forecast {
  at: number;
  /** The first place whose call is not yet recorded. */
  next: number;
  expected: Expected[];
  /** For a trip with no pattern, the stops recorded so far. */
  passed?: string[];
  /** The last update's checksum. Before `holdsUntil`, reading the same update again would change nothing. */
  checksum?: number;
  holdsUntil?: number;
  /** What that update gave as the delay. */
  delay?: number | null;
  /** The `stop_sequence` of each stop that the operator says is skipped. */
  skipped?: number[] | undefined;
  /**
   * All of the update's times, as a place, an arrival's delay and a departure's in turn. Each three hold until the
   * next place, and null delays mean no data. For a run with no scheduled start, that start counts as 0.
   */
  delays?: (number | null)[] | undefined;
  /** The vehicle that the update names. */
  vehicleId?: string | undefined;
}

/** One journey of one trip on one day. It is stored between polls, so it is plain data. */
export interface Run {
  tripId: string;
  day: number;
  /** Tells apart the journeys of a trip that repeats by frequency. For any other trip it is -1. */
  instance: number;
  routeId: string | null;
  direction: number | null;
  /** The schedule version that it began under, and keeps to. */
  version?: number;
  /** The trip whose pattern it follows, if that is not `tripId`. */
  original?: string;
  /** The scheduled instant of its first departure. */
  startsAt: number | null;
  seenAt: number;
  vehicleId?: string;
  reportedAt?: number;
  /** When its vehicle last said that it was at a stop. Unset if it never has, or now gives no status. */
  atStopAt?: number | undefined;
  /** Its vehicle came straight from another trip. */
  handedOver?: true;
  underWay?: true;
  finished?: true;
  canceled?: true;
  /** The operator has taken it out of the timetable, or given it other stops. */
  deleted?: true;
  replaced?: true;
  pastMiddle?: true;
  /** The place in the pattern of the last stop it is known to have reached. */
  reached?: number;
  delay?: number;
  /** The place and the departure of its last measured call. */
  leftPlace?: number | undefined;
  leftAt?: number | undefined;
  /** The time that it has taken, in thousandths of what was expected. */
  pace?: number | undefined;
  /** The prediction that it is to be scored on next. */
  trial?: [stopSequence: number, madeAt: number, likelyAt: number, operatorsAt: number | null] | undefined;
  track?: Track | undefined;
  progress?: Progress | undefined;
  forecast?: Forecast | undefined;
}

/** Names a run in the same way in every feed of a source. */
export function journeyOf({ day, instance, tripId }: Pick<Run, 'day' | 'instance' | 'tripId'>): string {
  return `${day}|${instance}|${tripId}`;
}

/** What the schedule says that a run will do. */
export interface Plan {
  timetable: Timetable;
  trip: Trip;
  pattern: Pattern;
  timing: number[];
  startsAt: number | null;
}

export function planOf(run: Run, timetables: Timetable[]): Plan | null {
  const timetable = timetables.find(({ version }) => version === run.version);
  const trip = timetable?.trips.get(run.original ?? run.tripId);

  return timetable && trip ? planFor(timetable, trip, run.startsAt) : null;
}

export function planFor(timetable: Timetable, trip: Trip, startsAt: number | null): Plan {
  const { patterns, timings } = timetable.schedule;

  return {
    timetable,
    trip,
    pattern: patterns[trip.pattern]!,
    timing: timings[trip.timing]!,
    startsAt,
  };
}

export function stopIdAt({ timetable, pattern }: Plan, place: number): string {
  return timetable.schedule.stops[pattern.stops[place]!]!.id;
}

export function plannedCall(
  plan: Plan,
  place: number,
  { arrivedAt, departedAt }: Pick<Call, 'arrivedAt' | 'departedAt'>,
  basis: Basis,
): Call {
  const { pattern, timing, startsAt } = plan;

  return {
    stopId: stopIdAt(plan, place),
    stopSequence: pattern.sequences[place]!,
    isFirst: place === 0,
    scheduledArrival: startsAt === null ? null : startsAt + timing[2 * place]!,
    scheduledDeparture: startsAt === null ? null : startsAt + timing[2 * place + 1]!,
    arrivedAt,
    departedAt,
    basis,
  };
}

/** Where in the pattern a feed's stop is, looking from `from` on; -1 if it is not there. */
export function placeOf(
  plan: Plan,
  stop: { stopId: string | null; stopSequence: number | null },
  from: number,
) {
  const { stopId, stopSequence } = stop;
  const bySequence = stopSequence === null ? -1 : plan.pattern.sequences.indexOf(stopSequence);
  if (stopId === null || (bySequence >= 0 && stopIdAt(plan, bySequence) === stopId)) return bySequence;

  // Some feeds number stops their own way, and a train may use another platform of the same station.
  const station = plan.timetable.stops.get(stopId)?.parentId ?? stopId;
  for (let place = Math.max(0, from); place < plan.pattern.stops.length; place++) {
    const { id, parentId } = plan.timetable.schedule.stops[plan.pattern.stops[place]!]!;
    if (id === stopId || parentId === station) return place;
  }

  return bySequence;
}
