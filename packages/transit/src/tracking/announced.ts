// A source's trip updates often come in another feed than its vehicles. This looks up what they say of a vehicle's run.
import type { Observed, Runs } from './observe.ts';
import { type Forecast, LONGEST_GAP, type Run, journeyOf } from './run.ts';

export interface Announced {
  /** The trip updates' own record of the same journey. */
  sameJourney(run: Run): Run | undefined;
  /** Of the trips that the updates give to a vehicle, the one that starts first. */
  runOfVehicle(vehicleId: string): Run | undefined;
}

export function isCurrent(forecast: Forecast | undefined, now: number): forecast is Forecast {
  return forecast !== undefined && now - forecast.at <= LONGEST_GAP;
}

/** `feeds` gives the runs of each feed that may have trip updates. Nothing is loaded until it is asked for. */
export function announcedIn(feeds: () => Runs[], now: number): Announced {
  let index: { journeys: Map<string, Run>; vehicles: Map<string, Run> } | undefined;

  function indexed() {
    if (index) return index;
    index = { journeys: new Map(), vehicles: new Map() };

    for (const run of feeds().flatMap((runs) => [...runs.values()])) {
      if (run.forecast) index.journeys.set(journeyOf(run), run);
      if (!isCurrent(run.forecast, now) || run.forecast.vehicleId === undefined) continue;

      const other = index.vehicles.get(run.forecast.vehicleId);
      const isEarlier = other && (run.startsAt ?? 0) < (other.startsAt ?? 0);
      if (!other || run.seenAt > other.seenAt || (run.seenAt === other.seenAt && isEarlier))
        index.vehicles.set(run.forecast.vehicleId, run);
    }

    return index;
  }

  return {
    sameJourney: (run) => (run.forecast ? run : indexed().journeys.get(journeyOf(run))),
    runOfVehicle: (vehicleId) => indexed().vehicles.get(vehicleId),
  };
}

/** A vehicle that drives past a skipped stop has not called there. */
export function withoutSkipped(calls: Observed[], announced: Announced): Observed[] {
  return calls.filter(
    ({ run, stopSequence }) => !announced.sameJourney(run)?.forecast?.skipped?.includes(stopSequence),
  );
}
