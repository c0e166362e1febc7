import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type Run, planOf } from './run.ts';

export const SHOWN_FOR = 300;

export interface VehicleSighting {
  id: string;
  routeId: string | null;
  tripId: string | null;
  headsign: string | null;
  lat: number;
  lon: number;
  bearing: number | null;
  delaySeconds: number | null;
  at: number;
}

/** The vehicles that a map can show. One that reports only its stop is put at that stop. */
export function sightVehicles(
  snapshot: Snapshot,
  runs: (Run | null)[],
  timetables: Timetable[],
  now: number,
) {
  return snapshot.vehicles.flatMap((report, index): VehicleSighting[] => {
    const run = runs[index];
    const plan = run && planOf(run, timetables);
    const stop = timetables[0]?.stops.get(report.stopId ?? '');
    const lat = report.lat ?? stop?.lat ?? null;
    const lon = report.lon ?? stop?.lon ?? null;
    const at = Math.min(report.at ?? now, now);
    if (lat === null || lon === null || now - at > SHOWN_FOR) return [];

    return [
      {
        id: report.vehicleId,
        routeId: run?.routeId ?? report.trip?.routeId ?? null,
        tripId: run?.tripId ?? null,
        headsign: plan?.trip.headsign ?? null,
        lat,
        lon,
        bearing: report.bearing,
        delaySeconds: run?.delay ?? null,
        at,
      },
    ];
  });
}
