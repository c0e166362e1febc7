import type { TripUpdate } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { predict, predictUnplanned, statedDelay } from './predictions.ts';
import {
  type Call,
  type Expected,
  type Forecast,
  LONGEST_GAP,
  type Plan,
  type Run,
  planOf,
  plannedCall,
} from './run.ts';

/** A stop that the feed drops this long before its predicted time was not simply passed. */
const DROPPED_EARLY = 60;
/** Some feeds go on listing stops that are behind. One predicted this long ago has been passed. */
const SETTLED_AFTER = 120;
const OLDEST_BELIEVED = 12 * 3600;

function timeOf([, arrivedAt, departedAt]: Expected): number {
  return arrivedAt ?? departedAt ?? 0;
}

function settlesAt(stop: Expected): number {
  return (stop[2] ?? timeOf(stop)) + SETTLED_AFTER;
}

/** Records the calls at stops that are now behind the vehicle. None can be later than `now`. */
function record(run: Run, plan: Plan | null, forecast: Forecast, passed: Expected[], now: number): Call[] {
  return passed.flatMap((stop): Call[] => {
    const [place, arrival, departure, stopId, stopSequence = -1, scheduled = null] = stop;
    if (timeOf(stop) < now - OLDEST_BELIEVED || timeOf(stop) === 0) return [];

    const times = {
      arrivedAt: arrival && Math.min(arrival, now),
      departedAt: departure && Math.min(departure, now),
    };

    if (plan && place >= 0) {
      // Positions in the same feed show that the vehicle has not got there, whatever was predicted.
      const isContradicted =
        run.track && now - run.track.fixes.at(-1)![0] < LONGEST_GAP && run.track.next <= place;
      if (isContradicted) return [];

      forecast.next = place + 1;
      run.reached = Math.max(run.reached ?? 0, place);

      return [plannedCall(plan, place, times, 'prediction')];
    }

    if (stopId === undefined) return [];
    const count = (forecast.passed ??= []).push(`${stopId}|${stopSequence}`);

    return [
      {
        stopId,
        stopSequence: stopSequence < 0 ? count : stopSequence,
        scheduledArrival: scheduled,
        scheduledDeparture: scheduled,
        ...times,
        basis: 'prediction',
      },
    ];
  });
}

function justPassed(forecast: Forecast, now: number, isDropped: (stop: Expected) => boolean): Expected[] {
  // After a long silence, only what was imminent when it began can stand.
  const latest = now - forecast.at > LONGEST_GAP ? forecast.at + DROPPED_EARLY : now + DROPPED_EARLY;

  return forecast.expected.filter((stop) => timeOf(stop) <= latest && isDropped(stop));
}

/** The feed no longer lists the trip, so the stops that were about due have been passed. */
export function closeForecast(run: Run, plan: Plan | null, now: number): Call[] {
  const { forecast } = run;
  if (!forecast) return [];

  const calls = record(
    run,
    plan,
    forecast,
    justPassed(forecast, now, () => true),
    now,
  );
  forecast.expected = [];
  forecast.holdsUntil = 0;

  return calls;
}

function plannedStops(plan: Plan, forecast: Forecast, update: TripUpdate, now: number, horizon: number) {
  // What lies past the horizon is only served, so it is read once for each update.
  const whole = forecast.checksum !== update.checksum || !forecast.delays;
  const { expected, listedFrom, stated, skipped, delays, delay, holdUntil } = predict(plan, update, now, {
    horizon,
    whole,
  });
  const { sequences } = plan.pattern;

  // A skipped stop leaves the update once it is behind, which may be before a position shows it passed.
  const skippedBefore = forecast.skipped?.filter((sequence) => sequence < sequences[listedFrom]!) ?? [];

  // A delay carried onto a stop that was already behind when we first heard of it is no evidence of a call.
  const isEvidence = (stop: Expected) =>
    stated.has(stop[0]) || timeOf(stop) >= now || forecast.expected.some(([place]) => place === stop[0]);

  return {
    listed: expected.filter((stop) => stop[0] >= forecast.next && isEvidence(stop)),
    dropped: justPassed(forecast, now, ([place]) => place < listedFrom),
    skipped: whole
      ? [...skippedBefore, ...skipped.map((place) => sequences[place]!)]
      : (forecast.skipped ?? []),
    delays: whole ? delays : forecast.delays,
    delay,
    holdUntil,
  };
}

function listsStop(update: TripUpdate, stopId: string | undefined): boolean {
  for (const stop of update.stops()) if (stop.stopId === stopId) return true;

  return false;
}

function unplannedStops(forecast: Forecast, update: TripUpdate, now: number, horizon: number) {
  return {
    listed: predictUnplanned(update, horizon).filter(
      (stop) => !forecast.passed?.includes(`${stop[3]}|${stop[4]}`),
    ),
    dropped: justPassed(forecast, now, (stop) => !listsStop(update, stop[3])),
    skipped: [],
    delays: undefined,
    delay: statedDelay(update, now),
    holdUntil: 0,
  };
}

function readUpdate(
  run: Run,
  plan: Plan | null,
  forecast: Forecast,
  update: TripUpdate,
  now: number,
): Call[] {
  const horizon = now + LONGEST_GAP + DROPPED_EARLY;
  // Riders have no timetable for an extra trip, so all of its stops are kept.
  const isExtra = update.trip.relationship !== 'scheduled';
  const { listed, dropped, skipped, delays, delay, holdUntil } = plan
    ? plannedStops(plan, forecast, update, now, horizon)
    : unplannedStops(forecast, update, now, isExtra ? Infinity : horizon);

  // An update that is itself old cannot vouch for what has happened since.
  const ahead = listed.findIndex((stop) => settlesAt(stop) >= Math.min(now, update.at ?? now));
  const settled = listed.splice(0, ahead < 0 ? listed.length : ahead);
  const calls = record(run, plan, forecast, [...dropped, ...settled], now);

  // A passed stop that gave no call is weighed again each time, because positions may yet bear it out.
  const isDone = calls.length === dropped.length + settled.length;

  forecast.expected = listed;
  forecast.checksum = update.checksum;
  forecast.holdsUntil = isDone
    ? Math.min(holdUntil, listed[0] ? settlesAt(listed[0]) : now + OLDEST_BELIEVED)
    : 0;
  forecast.delay = delay;
  forecast.delays = delays;
  forecast.skipped = skipped.length > 0 ? skipped : undefined;
  forecast.vehicleId = update.vehicleId ?? undefined;

  return calls;
}

/** Follows a run by its trip update. The last prediction for a stop, once the stop is behind, stands for the call. */
export function followPrediction(run: Run, timetables: Timetable[], update: TripUpdate, now: number): Call[] {
  const forecast = (run.forecast ??= {
    at: now,
    next: 0,
    expected: [],
    checksum: 0,
    holdsUntil: 0,
    delay: null,
  });
  const holds =
    forecast.checksum === update.checksum &&
    now >= forecast.at &&
    now < (forecast.holdsUntil ?? 0) &&
    timetables.some(({ version }) => version === run.version);
  const calls = holds ? [] : readUpdate(run, planOf(run, timetables), forecast, update, now);

  forecast.at = now;
  if (typeof forecast.delay === 'number' && !run.track && !run.progress) run.delay = forecast.delay;
  if (calls.length > 0 && !run.track) run.underWay = true;

  return calls;
}
