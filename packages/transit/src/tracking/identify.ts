import type { TripName, TripUpdate } from '../realtime/snapshot.ts';
import { type Trip, runsOn } from '../schedule/schedule.ts';
import { DAY_SECONDS } from '../schedule/service-day.ts';
import { type Timetable, inForce } from '../schedule/timetable.ts';
import type { Run } from './run.ts';

const HALF_DAY = DAY_SECONDS / 2;
const NOT_IN_CALENDAR = 4 * 3600;
const NOT_IN_FORCE = 60;

export interface Mention {
  trip: TripName;
  copy?: TripUpdate['copy'];
  vehicleId: string | null;
}

/** A run's key among its feed's runs, from the feed's own words. Null if they name no trip. */
export function keyOf({ trip, copy, vehicleId }: Mention, timetables: Timetable[]): string | null {
  const { tripId, routeId, direction, start } = trip;
  if (copy?.tripId) return copy.tripId;
  if (tripId === null) return routeId !== null && start !== null ? `${routeId}|${direction}|${start}` : null;

  const repeats = timetables.some(({ trips }) => trips.get(tripId)?.frequencies);

  return repeats ? `${tripId}|${start ?? `vehicle ${vehicleId}`}` : tripId;
}

function tripIn(timetable: Timetable, name: TripName, day: number): Trip | undefined {
  if (name.tripId !== null) return timetable.trips.get(name.tripId);

  return timetable
    .departures(name.routeId ?? '', day)
    .find(({ trip, start }) => start === name.start && (name.direction ?? trip.direction) === trip.direction)
    ?.trip;
}

/** The version and service day on which the trip runs nearest to `at`. */
function bestMatch(timetables: Timetable[], name: TripName, start: number | null, at: number) {
  let best: { timetable: Timetable; trip: Trip; day: number; cost: number } | undefined;

  for (const timetable of timetables) {
    const today = timetable.dayAt(at);

    for (let day = today - 2; day <= today + 1; day++) {
      const trip = tripIn(timetable, name, day);
      if (!trip) continue;

      const from = start ?? trip.frequencies?.[0]?.from ?? trip.start;
      const to =
        (start ?? trip.frequencies?.at(-1)?.to ?? from) + timetable.schedule.timings[trip.timing]!.at(-1)!;
      const time = at - timetable.startOf(day);
      const away = Math.max(0, from - time, time - to);

      // The feed's own date stands, unless it is the calendar date of a trip that belongs to the day before.
      const isStated = day === name.day && (away < HALF_DAY || from < DAY_SECONDS);
      const cost =
        (isStated ? -DAY_SECONDS : away) +
        (runsOn(timetable.schedule.services[trip.service]!, day) ? 0 : NOT_IN_CALENDAR) +
        (inForce(timetables, day) === timetable ? 0 : NOT_IN_FORCE);

      if (!best || cost < best.cost) best = { timetable, trip, day, cost };
    }
  }

  return best;
}

/** Starts a run for a trip that the feed has not mentioned lately. */
export function newRun(key: string, { trip: name, copy }: Mention, timetables: Timetable[], at: number): Run {
  const { relationship, routeId, direction } = name;
  const statedDay = copy?.day ?? name.day;
  const today = timetables[0]?.dayAt(at) ?? Math.floor(at / DAY_SECONDS);
  const hasOwnStops = relationship === 'new' || relationship === 'replacement';
  const movesStart = relationship === 'duplicated' || relationship === 'added';
  const ownStart = copy?.start ?? name.start;
  const match = bestMatch(timetables, { ...name, day: statedDay }, movesStart ? ownStart : null, at);

  if (!match || relationship === 'new') {
    const day = statedDay !== null && Math.abs(statedDay - today) <= 2 ? statedDay : today;

    return {
      tripId: copy?.tripId ?? name.tripId ?? key,
      day,
      instance: -1,
      routeId,
      direction,
      startsAt: null,
      seenAt: at,
    };
  }

  const { timetable, trip, day } = match;
  const dayStart = timetable.startOf(day);
  const start = trip.frequencies || movesStart ? ownStart : trip.start;

  return {
    tripId: copy?.tripId ?? trip.id,
    day,
    instance: trip.frequencies || (movesStart && !copy?.tripId) ? (start ?? Math.max(0, at - dayStart)) : -1,
    routeId: timetable.schedule.routes[trip.route]!.id,
    direction: trip.direction,
    ...(hasOwnStops ? {} : { version: timetable.version }),
    ...(copy?.tripId ? { original: trip.id } : {}),
    startsAt: start === null ? null : dayStart + start,
    seenAt: at,
  };
}
