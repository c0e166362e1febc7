import type { StopUpdate, TripUpdate } from '../realtime/snapshot.ts';
import { type Expected, type Plan, placeOf, stopIdAt } from './run.ts';

export interface Predictions {
  /** In order, up to the horizon. */
  expected: Expected[];
  /** The first place that the update speaks of. The feed has dropped the stops before it. */
  listedFrom: number;
  /** Places whose times the feed gave itself, not through a delay carried forward. */
  stated: Set<number>;
  /** The places of the skipped stops, and `Forecast.delays`. They end at the horizon unless the whole was read. */
  skipped: number[];
  delays: (number | null)[];
  /** At the first stop still to come. */
  delay: number | null;
  /** Before this time, the same update gives the same predictions. */
  holdUntil: number;
}

/** Only the clock can say which pass of a loop such an update means. */
function isPlacedByClock({ stopSequence, arrivalTime, departureTime }: StopUpdate): boolean {
  return stopSequence === null && arrivalTime === null && departureTime === null;
}

/** On a loop a stop id alone is ambiguous. The first update belongs to the pass that is nearest in time. */
function firstPlace(plan: Plan, stop: StopUpdate, now: number): number {
  const place = placeOf(plan, stop, 0);
  if (place < 0 || stop.stopSequence !== null || plan.startsAt === null) return place;

  const time =
    stop.arrivalTime ?? stop.departureTime ?? now - (stop.arrivalDelay ?? stop.departureDelay ?? 0);
  const away = (each: number) => Math.abs(plan.startsAt! + plan.timing[2 * each]! - time);
  let best = place;

  for (let other = place + 1; other < plan.pattern.stops.length; other++)
    if (stopIdAt(plan, other) === stop.stopId && away(other) < away(best)) best = other;

  return best;
}

/** Works out a time for each stop as the specification says: `time` beats `delay`, and a delay carries forward. */
export function predict(
  plan: Plan,
  update: TripUpdate,
  now: number,
  { horizon, whole }: { horizon: number; whole: boolean },
): Predictions {
  const { timing, startsAt } = plan;
  const result: Predictions = {
    expected: [],
    listedFrom: 0,
    stated: new Set(),
    skipped: [],
    delays: [],
    delay: null,
    holdUntil: Infinity,
  };
  let delay = update.delay;
  let place = 0;
  let isPastHorizon = false;

  const holdUntil = (time: number) => (result.holdUntil = Math.min(result.holdUntil, time));

  function note(arrival: number | null, departure: number | null): void {
    const { delays } = result;
    const arrivalDelay = arrival === null ? null : arrival - (startsAt ?? 0) - timing[2 * place]!;
    const departureDelay = departure === null ? null : departure - (startsAt ?? 0) - timing[2 * place + 1]!;

    if (delays[delays.length - 2] !== arrivalDelay || delays[delays.length - 1] !== departureDelay)
      delays.push(place, arrivalDelay, departureDelay);
  }

  /** Adds the stop at `place`, and says whether later ones still matter. */
  function add(stop?: StopUpdate): boolean {
    const due = startsAt === null ? null : startsAt + timing[2 * place]!;
    const dwell = timing[2 * place + 1]! - timing[2 * place]!;

    delay = stop?.arrivalDelay ?? (stop?.arrivalTime ? null : stop?.departureDelay) ?? delay;
    let arrival = stop?.arrivalTime ?? (due === null || delay === null ? null : due + delay);
    if (due !== null && arrival !== null) delay = arrival - due;

    delay = stop?.departureDelay ?? delay;
    let departure = stop?.departureTime ?? (due === null || delay === null ? null : due + dwell + delay);
    if (due !== null && departure !== null) delay = departure - due - dwell;

    if (stop?.departureTime && !stop.arrivalTime && stop.arrivalDelay === null) arrival = departure! - dwell;
    if (arrival !== null && departure !== null) departure = Math.max(arrival, departure);

    const time = arrival ?? departure;
    note(time, departure ?? time);
    if (time === null || isPastHorizon) return true;

    if (result.delay === null && (departure ?? time) >= now) {
      result.delay = delay;
      holdUntil(departure ?? time);
    }

    if (time > horizon) {
      holdUntil(now + time - horizon);
      isPastHorizon = true;

      return whole;
    }

    if (stop) result.stated.add(place);
    result.expected.push([
      place,
      place === 0 ? null : arrival,
      place === timing.length / 2 - 1 ? null : departure,
    ]);

    return true;
  }

  let isFirst = true;
  for (const stop of update.stops()) {
    const stopPlace = isFirst ? firstPlace(plan, stop, now) : placeOf(plan, stop, place);
    if (isFirst && isPlacedByClock(stop)) holdUntil(now);
    if (stopPlace < place) continue;

    if (isFirst) place = result.listedFrom = stopPlace;
    isFirst = false;
    for (; place < stopPlace; place++) if (!add()) return result;

    if (stop.relationship === 'no_data') {
      delay = null;
      note(null, null);
    } else if (stop.relationship === 'skipped') result.skipped.push(place);
    else if (!add(stop)) return result;
    place++;
  }

  // Past the stops that it lists, the last delay holds to the end, so one more stop tells it all.
  while (place < timing.length / 2 && add() && delay !== null && !isPastHorizon) place++;

  return result;
}

/** For a trip that is not in the schedule: only the times that the feed states. */
export function predictUnplanned(update: TripUpdate, horizon: number): Expected[] {
  const expected: Expected[] = [];

  for (const {
    stopId,
    stopSequence,
    relationship,
    arrivalTime,
    departureTime,
    scheduledTime,
  } of update.stops()) {
    const time = arrivalTime ?? departureTime;
    if (time === null || stopId === null || relationship === 'skipped' || relationship === 'no_data')
      continue;
    if (time > horizon) break;

    expected.push([-1, time, departureTime, stopId, stopSequence ?? -1, scheduledTime]);
  }

  return expected;
}

/** With no timetable to measure by, the delay is what the update states for the next stop, or else for the trip. */
export function statedDelay(update: TripUpdate, now: number): number | null {
  for (const { arrivalTime, departureTime, arrivalDelay, departureDelay } of update.stops()) {
    const delay = arrivalDelay ?? departureDelay;
    if (delay !== null && (departureTime ?? arrivalTime ?? now) >= now) return delay;
  }

  return update.delay;
}
