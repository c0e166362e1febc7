// A stop's next departures: the live trips that will call there, and the timetable for all the others.
import type { LiveTrip, Service } from '../prediction/service.ts';
import { type Trip, runsOn } from '../schedule/schedule.ts';
import { type Timetable, departuresOf, inForce } from '../schedule/timetable.ts';
import { journeyOf } from '../tracking/run.ts';
import { type StopDeparture, addedDeparture, headwayOf, plannedDeparture, withCall } from './departure.ts';
import { boardingsAt } from './stop-index.ts';

/** Times may run past 48:00:00. */
const DAYS_BACK = 2;
/** Enough for a stop that is served once a week. */
const DAYS_AHEAD = 7;
/** A rider who is waiting for a cancelled trip should still find it on the board. */
const CANCELLED_SHOWN_FOR = 300;

export interface BoardRequest {
  /** A stop or a station. */
  stopId: string;
  now: number;
  limit: number;
  isWanted?(this: void, way: Pick<StopDeparture, 'routeId' | 'direction'>): boolean;
}

type Trips = Service['trips'];

function addedDepartures(trip: LiveTrip, { stops }: Timetable, stopId: string): StopDeparture[] {
  const calls = trip.calls();
  const headsign = stops.get(calls.at(-1)?.stopId ?? '')?.name ?? null;

  return calls
    .slice(0, -1)
    .filter((call) => call.stopId === stopId || stops.get(call.stopId)?.parentId === stopId)
    .map((call) => addedDeparture(trip, call, headsign));
}

function liveDepartures(trip: LiveTrip, timetables: Timetable[], stopId: string): StopDeparture[] {
  const { plan, tripId, day, vehicleId } = trip;
  if (trip.deleted) return [];
  if (!plan) return addedDepartures(trip, inForce(timetables, day)!, stopId);

  return boardingsAt(plan.timetable, stopId)
    .filter(({ pattern, place }) => pattern === plan.trip.pattern && place >= trip.nextPlace)
    .map(({ place }) => {
      const planned = { ...plannedDeparture(plan, day, place), tripId, vehicleId };
      const call = trip.calls().find((each) => each.place === place);
      if (trip.cancelled) return { ...planned, status: 'cancelled' };

      return call ? withCall(planned, call) : planned;
    });
}

/**
 * Journeys that keep only an interval start when they like, so a live one is none of the timetable's by name. Where a
 * trip has live ones, those stand for all that have started. Gives the latest start that is covered, by trip.
 */
function coveredUntil(trips: Trips, now: number): Map<Trip, number> {
  const covered = new Map<Trip, number>();

  for (const { plan, instance, calls } of trips.values()) {
    const headway = plan && headwayOf(plan.trip, instance);
    if (!headway || calls().length === 0) continue;

    covered.set(plan.trip, Math.max(covered.get(plan.trip) ?? now, (plan.startsAt ?? 0) + headway / 2));
  }

  return covered;
}

/** One service day's departures from `now` on, of the journeys that no feed speaks of. */
function* timetabled(
  timetable: Timetable,
  day: number,
  trips: Trips,
  { stopId, now }: BoardRequest,
  covered: Map<Trip, number>,
) {
  const { services, patterns, timings } = timetable.schedule;
  const dayStart = timetable.startOf(day);

  for (const { place, trips: calling } of boardingsAt(timetable, stopId))
    for (const trip of calling) {
      if (!runsOn(services[trip.service]!, day)) continue;

      const timing = timings[trip.timing]!;
      for (const { start } of departuresOf(trip)) {
        const startsAt = dayStart + start;
        if (startsAt + timing[2 * place + 1]! < now || startsAt <= (covered.get(trip) ?? 0)) continue;
        if (trips.has(journeyOf({ day, instance: trip.frequencies ? start : -1, tripId: trip.id }))) continue;

        yield plannedDeparture(
          { timetable, trip, pattern: patterns[trip.pattern]!, timing, startsAt },
          day,
          place,
        );
      }
    }
}

export function nextDepartures(
  trips: Trips,
  timetables: Timetable[],
  request: BoardRequest,
): StopDeparture[] {
  const { stopId, now, limit, isWanted = () => true } = request;
  if (timetables.length === 0) return [];

  const today = timetables[0]!.dayAt(now);
  const covered = coveredUntil(trips, now);
  const found = [...trips.values()]
    .flatMap((trip) => liveDepartures(trip, timetables, stopId))
    .filter(
      (each) => isWanted(each) && each.at + (each.status === 'cancelled' ? CANCELLED_SHOWN_FOR : 0) >= now,
    );

  for (let day = today - DAYS_BACK; day <= today + DAYS_AHEAD; day++) {
    const timetable = inForce(timetables, day)!;
    if (found.filter(({ at }) => at < timetable.startOf(day)).length >= limit) break;

    for (const each of timetabled(timetable, day, trips, request, covered))
      if (isWanted(each)) found.push(each);
  }

  return found.sort((a, b) => a.at - b.at).slice(0, limit);
}
