// What riders are told of a source's service: its feeds' runs, joined by journey, each with the times that we serve.
import type { Tracking } from '../follow-feed.ts';
import { STALE_AFTER } from '../realtime/freshness.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type Plan, type Run, journeyOf, planFor, planOf } from '../tracking/run.ts';
import { type ComingCall, type Evidence, type Tracked, comingCalls } from './coming-calls.ts';
import { sharedOutlooks } from './legs.ts';
import { whereaboutsOf } from './likely-times.ts';
import { type Scores, newScoreboard, scoresOf } from './scores.ts';

export type { ComingCall, Scores };

type Journey = Pick<Run, 'tripId' | 'day' | 'instance' | 'routeId' | 'direction' | 'startsAt'>;

export interface LiveTrip extends Journey {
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
  /** In order; worked out when asked for. Empty if its data is stale, and then the timetable stands. */
  calls(this: void): ComingCall[];
}

export interface Service {
  /** The time of the newest data of any feed; null if there never was any. */
  dataAt: number | null;
  isStale: boolean;
  /** By `journeyOf`. */
  trips: Map<string, LiveTrip>;
  scores: Scores;
}

export type FeedView = Pick<Tracking, 'runs' | 'learned' | 'liveAt'>;

function nextPlaceOf({ underWay, track, progress, reached = -1, finished }: Run): number {
  const isAtStop = track ? track.open?.departedAt === null : typeof progress?.arrivedAt === 'number';

  return underWay ? reached + (isAtStop && !finished ? 0 : 1) : 0;
}

/** The trip that a vehicle's block has next. */
function nextJourney({ run, plan: { timetable, trip: last } }: Tracked): [Journey, Plan] | null {
  const trip = run.original ? undefined : timetable.nextInBlock(last, run.day);
  if (!trip) return null;

  const startsAt = timetable.startOf(run.day) + trip.start;
  const routeId = timetable.schedule.routes[trip.route]!.id;

  return [
    { tripId: trip.id, day: run.day, instance: -1, routeId, direction: trip.direction, startsAt },
    planFor(timetable, trip, startsAt),
  ];
}

export function serviceOf(feeds: FeedView[], timetables: Timetable[], now: number): Service {
  const dataAt = Math.max(0, ...feeds.map(({ liveAt }) => liveAt)) || null;
  const [busiest] = feeds.flatMap(({ learned }) => learned ?? []).sort((a, b) => b.legs.size - a.legs.size);
  const scores = scoresOf(busiest?.scoreboard ?? newScoreboard());
  const trips = new Map<string, LiveTrip & Evidence>();
  /** The trip that each vehicle is running now. */
  const running = new Map<string | undefined, Tracked>();

  function tripOf(journey: Journey, plan: Plan | null): LiveTrip & Evidence {
    const { tripId, day, instance, routeId, direction, startsAt } = journey;
    const key = journeyOf(journey);
    const trip: LiveTrip & Evidence = trips.get(key) ?? {
      tripId,
      day,
      instance,
      routeId,
      direction,
      startsAt,
      plan,
      vehicleId: null,
      cancelled: false,
      deleted: false,
      nextPlace: 0,
      dataAt: 0,
      calls: () =>
        trip.cancelled || trip.deleted
          ? []
          : comingCalls(trip, { nextPlace: trip.nextPlace, serving: scores.serving, now }),
    };
    trips.set(key, trip);

    return trip;
  }

  for (const { runs, learned } of feeds) {
    const outlookOf = learned && sharedOutlooks(learned, now);

    for (const run of runs.values()) {
      const plan = planOf(run, timetables);
      const trip = tripOf(run, plan);
      const { reportedAt = 0, forecast } = run;

      trip.cancelled ||= run.canceled ?? false;
      trip.deleted ||= run.deleted ?? false;
      trip.vehicleId = run.vehicleId ?? trip.vehicleId ?? forecast?.vehicleId ?? null;
      trip.dataAt = Math.max(trip.dataAt, reportedAt, forecast?.at ?? 0) || run.seenAt;
      if (run.replaced) trip.plan = null;
      if (forecast && forecast.at >= (trip.forecast?.at ?? 0)) trip.forecast = forecast;
      if (!trip.tracked) trip.nextPlace = Math.max(trip.nextPlace, nextPlaceOf(run));
      if (!plan || !outlookOf || now - reportedAt > STALE_AFTER) continue;

      // A position shows which stops are left better than a prediction does.
      trip.tracked = { run, plan, spread: learned.spread, outlookOf };
      trip.nextPlace = run.underWay ? nextPlaceOf(run) : (whereaboutsOf(run, plan)?.place ?? trip.nextPlace);
      if (run.underWay && run.seenAt > (running.get(run.vehicleId)?.run.seenAt ?? 0))
        running.set(run.vehicleId, trip.tracked);
    }
  }

  for (const trip of trips.values()) {
    // Its vehicle has been given other work.
    const { run } = trip.tracked ?? {};
    if (run && run.seenAt < (running.get(run.vehicleId)?.run.seenAt ?? 0)) trip.tracked = undefined;
  }

  for (const before of running.values()) {
    const next = before.run.finished ? null : nextJourney(before);
    const trip = next && tripOf(...next);
    if (!trip || (trip.vehicleId ?? before.run.vehicleId) !== before.run.vehicleId) continue;

    trip.before = before;
    trip.vehicleId = before.run.vehicleId ?? null;
    trip.dataAt = Math.max(trip.dataAt, before.run.reportedAt!);
  }

  return { dataAt, isStale: dataAt === null || now - dataAt > STALE_AFTER, trips, scores };
}
