import { isoDate, isoInstant } from '../schedule/service-day.ts';
import type { Period, Snapshot, TripName } from './snapshot.ts';

/** One entity of a snapshot, for a person to read. Each kind has further fields of its own. */
export interface RealtimeRecord {
  kind: 'vehicle' | 'tripUpdate' | 'alert';
  id: string | null;
  routeId?: string | null;
  tripId?: string | null;
  at: string | null;
}

function shownTrip(trip: TripName | null) {
  const {
    tripId = null,
    routeId = null,
    direction = null,
    day = null,
    start = null,
    relationship = null,
  } = trip ?? {};

  return {
    routeId,
    tripId,
    direction,
    serviceDate: day === null ? null : isoDate(day),
    startSeconds: start,
    relationship,
  };
}

function shownPeriod({ start, end }: Period) {
  return { start: isoInstant(start), end: isoInstant(end) };
}

export function recordsOf(snapshot: Snapshot): RealtimeRecord[] {
  const vehicles = snapshot.vehicles.map(({ vehicleId, trip, at, ...rest }) => ({
    kind: 'vehicle' as const,
    id: vehicleId,
    ...shownTrip(trip),
    at: isoInstant(at ?? snapshot.at),
    ...rest,
  }));

  const updates = snapshot.updates.map(({ vehicleId, trip, copy, at, delay, stops }) => ({
    kind: 'tripUpdate' as const,
    id: vehicleId,
    ...shownTrip({ ...trip, ...copy }),
    at: isoInstant(at ?? snapshot.at),
    delay,
    stops: Array.from(stops(), (stop) => ({
      ...stop,
      arrivalTime: isoInstant(stop.arrivalTime),
      departureTime: isoInstant(stop.departureTime),
      scheduledTime: isoInstant(stop.scheduledTime),
    })),
  }));

  const alerts = snapshot.alerts.map((alert) => ({
    kind: 'alert' as const,
    ...alert,
    at: isoInstant(snapshot.at),
    periods: alert.periods.map(shownPeriod),
    communicationPeriods: alert.communicationPeriods.map(shownPeriod),
    impactPeriods: alert.impactPeriods.map(shownPeriod),
    informs: alert.informs.map(({ trip, ...rest }) => ({ ...rest, trip: trip && shownTrip(trip) })),
  }));

  return [...vehicles, ...updates, ...alerts];
}
