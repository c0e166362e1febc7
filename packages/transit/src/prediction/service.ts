// What riders are told of a source's service: its feeds' runs, joined by journey, each with the times that we serve.
import type { Tracking } from '../follow-feed.ts';
import { STALE_AFTER } from '../realtime/freshness.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type Plan, type Run, journeyOf, planOf, stopIdAt } from '../tracking/run.ts';

/** A call that is still to come. Times are Unix seconds. */
export interface ComingCall {
  /** The stop's place in the trip's pattern; -1 on a trip that is not in the schedule. */
  place: number;
  stopId: string;
  stopSequence: number;
  /** The arrival, or the departure from a trip's first stop. */
  expectedAt: number;
  /** The range that should hold it four times in five. */
  earliest: number;
  latest: number;
  /** When the vehicle is expected to leave. */
  departsAt: number;
  skipped: boolean;
  by: 'ours' | 'operator';
}

export interface LiveTrip extends Pick<
  Run,
  'tripId' | 'day' | 'instance' | 'routeId' | 'direction' | 'startsAt'
> {
  /** Null for a trip that is not in the schedule. */
  plan: Plan | null;
  vehicleId: string | null;
  cancelled: boolean;
  /** Taken out of the timetable, so riders are not shown it at all. */
  deleted: boolean;
  /** The vehicle has left the stops before this place. */
  nextPlace: number;
  /** The time of the newest data behind it. */
  dataAt: number;
  /** In order; worked out on first use. Empty if its data is stale, and then the timetable stands. */
  calls(this: void): ComingCall[];
}

export interface Score {
  /** The mean, over four lengths of notice, of the share of predictions that came true. */
  accuracy: number;
  meanErrorSeconds: number;
  /** How many recent predictions the figures rest on. */
  predictions: number;
}

export interface Scores {
  ours: Score | null;
  operator: Score | null;
  /** Whose times are served where both have some. */
  serving: ComingCall['by'];
}

export interface Service {
  /** The time of the newest data of any feed; null if there never was any. */
  dataAt: number | null;
  isStale: boolean;
  /** By `journeyOf`. */
  trips: Map<string, LiveTrip>;
  scores: Scores;
}

function callsOf(run: Run, plan: Plan | null, nextPlace: number, now: number): ComingCall[] {
  const { delay, startsAt } = run;
  if (!plan || startsAt === null || delay === undefined || now - run.seenAt > STALE_AFTER) return [];

  return plan.pattern.sequences.slice(nextPlace).map((stopSequence, ahead) => {
    const place = nextPlace + ahead;
    const expectedAt = Math.max(now, startsAt + plan.timing[2 * place]! + delay);

    return {
      place,
      stopId: stopIdAt(plan, place),
      stopSequence,
      expectedAt,
      earliest: expectedAt - 60,
      latest: expectedAt + 120,
      departsAt: Math.max(now, startsAt + plan.timing[2 * place + 1]! + delay),
      skipped: run.forecast?.skipped?.includes(stopSequence) ?? false,
      by: run.track || run.progress ? 'ours' : 'operator',
    };
  });
}

export function serviceOf(feeds: Tracking[], timetables: Timetable[], now: number): Service {
  const dataAt = Math.max(0, ...feeds.map(({ liveAt }) => liveAt)) || null;
  const trips = new Map<string, LiveTrip>();

  for (const run of feeds.flatMap(({ runs }) => [...runs.values()])) {
    const { tripId, day, instance, routeId, direction, startsAt } = run;
    const plan = planOf(run, timetables);
    const nextPlace = (run.reached ?? -1) + 1;

    trips.set(journeyOf(run), {
      tripId,
      day,
      instance,
      routeId,
      direction,
      startsAt,
      plan,
      vehicleId: run.vehicleId ?? null,
      cancelled: run.canceled ?? false,
      deleted: run.deleted ?? false,
      nextPlace,
      dataAt: run.seenAt,
      calls: () => (run.canceled || run.deleted ? [] : callsOf(run, plan, nextPlace, now)),
    });
  }

  return {
    dataAt,
    isStale: dataAt === null || now - dataAt > STALE_AFTER,
    trips,
    scores: { ours: null, operator: null, serving: 'ours' },
  };
}
