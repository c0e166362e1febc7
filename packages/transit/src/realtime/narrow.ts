// A national feed also speaks of agencies that the source did not choose, and which its schedule therefore lacks.
import type { Timetable } from '../schedule/timetable.ts';
import type { ServiceAlert, Snapshot, TripName } from './snapshot.ts';

function isOurs(trip: Pick<TripName, 'tripId' | 'routeId'> | null, timetables: Timetable[]): boolean {
  return timetables.some(
    ({ trips, routes }) => trips.has(trip?.tripId ?? '') || routes.has(trip?.routeId ?? ''),
  );
}

export function ourTrips(snapshot: Snapshot, timetables: Timetable[]): Snapshot {
  return {
    ...snapshot,
    vehicles: snapshot.vehicles.filter(({ trip }) => isOurs(trip, timetables)),
    updates: snapshot.updates.filter(({ trip }) => isOurs(trip, timetables)),
  };
}

export function ourAlerts(alerts: ServiceAlert[], timetables: Timetable[]): ServiceAlert[] {
  const agencies = new Set(
    timetables.flatMap(({ schedule }) => schedule.routes.map(({ agencyId }) => agencyId)),
  );

  function concernsUs(entity: ServiceAlert['informs'][number]): boolean {
    if (entity.tripId ?? entity.routeId) return isOurs(entity, timetables);
    if (entity.agencyId) return agencies.has(entity.agencyId) || agencies.has(null);

    return timetables.some(({ stops }) => entity.stopId === null || stops.has(entity.stopId));
  }

  return alerts.filter(({ informs }) => informs.length === 0 || informs.some(concernsUs));
}
