import type { ComingCall, LiveTrip } from '../prediction/service.ts';
import type { Trip } from '../schedule/schedule.ts';
import { type Plan, stopIdAt } from '../tracking/run.ts';

export const DEPARTURE_STATUSES = ['predicted', 'scheduled', 'cancelled', 'skipped'] as const;

/** One journey's departure from one stop. Times are Unix seconds. */
export interface StopDeparture {
  status: (typeof DEPARTURE_STATUSES)[number];
  /** When it leaves, as far as we know. A board is in this order. */
  at: number;
  tripId: string;
  day: number;
  routeId: string | null;
  direction: number | null;
  headsign: string | null;
  stopId: string;
  stopSequence: number;
  scheduledAt: number | null;
  /** Set where the timetable promises only an interval, and no times. */
  headway: number | null;
  prediction: Pick<ComingCall, 'earliest' | 'latest' | 'by'> | null;
  vehicleId: string | null;
}

/** The interval of a journey that starts this many seconds into its service day, unless it keeps exact times. */
export function headwayOf({ frequencies }: Trip, start: number): number | null {
  const period = frequencies?.findLast(({ from }) => from <= start) ?? frequencies?.[0];

  return period && !period.exact ? period.every : null;
}

/** What a vehicle shows at a place in its pattern. With no headsign, the name of its last stop. */
export function headsignAt({ timetable, trip, pattern }: Plan, place: number): string {
  return pattern.headsigns?.[place] ?? trip.headsign ?? timetable.schedule.stops[pattern.stops.at(-1)!]!.name;
}

/** With no start time, a plan gives no time either, and then `at` is before any board begins. */
export function plannedDeparture(plan: Plan, day: number, place: number): StopDeparture {
  const { timetable, trip, pattern, timing, startsAt } = plan;
  const scheduledAt = startsAt === null ? null : startsAt + timing[2 * place + 1]!;

  return {
    status: 'scheduled',
    at: scheduledAt ?? 0,
    tripId: trip.id,
    day,
    routeId: timetable.schedule.routes[trip.route]!.id,
    direction: trip.direction,
    headsign: headsignAt(plan, place),
    stopId: stopIdAt(plan, place),
    stopSequence: pattern.sequences[place]!,
    scheduledAt,
    headway: headwayOf(trip, (startsAt ?? 0) - timetable.startOf(day)),
    prediction: null,
    vehicleId: null,
  };
}

/** For a trip that is not in the schedule. */
export function addedDeparture(trip: LiveTrip, call: ComingCall, headsign: string | null): StopDeparture {
  const { tripId, day, routeId, direction, vehicleId } = trip;
  const { stopId, stopSequence, departsAt: at } = call;
  const unplanned = { scheduledAt: null, headway: null, prediction: null };

  return withCall(
    {
      status: 'scheduled',
      at,
      tripId,
      day,
      routeId,
      direction,
      headsign,
      stopId,
      stopSequence,
      vehicleId,
      ...unplanned,
    },
    call,
  );
}

export function withCall(departure: StopDeparture, call: ComingCall): StopDeparture {
  const { departsAt, expectedAt, earliest, latest, by } = call;
  if (call.skipped) return { ...departure, status: 'skipped', at: Math.max(departure.at, departsAt) };

  // The call's range is around its arrival.
  const wait = departsAt - expectedAt;
  const prediction = { earliest: earliest + wait, latest: latest + wait, by };

  return { ...departure, status: 'predicted', at: departsAt, prediction };
}
