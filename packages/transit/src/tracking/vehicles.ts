import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type Announced, isCurrent } from './announced.ts';
import { type Run, planOf } from './run.ts';

export const SHOWN_FOR = 300;

export interface MapVehicle {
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

/** Our own measurement, or else the operator's. */
function delayOf(run: Run, announced: Announced, now: number): number | null {
  if (run.delay !== undefined && (run.track ?? run.progress)) return run.delay;

  const forecast = announced.sameJourney(run)?.forecast;

  return isCurrent(forecast, now) ? (forecast.delay ?? null) : null;
}

/** The vehicles that a map can show. One that reports only its stop is put at that stop. */
export function vehiclesOnMap(
  snapshot: Snapshot,
  runs: (Run | null)[],
  { timetables, announced, now }: { timetables: Timetable[]; announced: Announced; now: number },
) {
  return snapshot.vehicles.flatMap((report, index): MapVehicle[] => {
    const run = runs[index] ?? announced.runOfVehicle(report.vehicleId);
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
        delaySeconds: run ? delayOf(run, announced, now) : null,
        at,
      },
    ];
  });
}

/** The vehicles shown so far that a differential snapshot leaves as they were. */
export function unmentioned(shown: MapVehicle[], { vehicles, deleted }: Snapshot, now: number): MapVehicle[] {
  const mentioned = new Set([...deleted, ...vehicles.map(({ vehicleId }) => vehicleId)]);

  return shown.filter(({ id, at }) => !mentioned.has(id) && now - at <= SHOWN_FOR);
}
