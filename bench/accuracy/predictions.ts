import { join } from 'node:path';
import {
  type Snapshot,
  type Timetable,
  addToTally,
  newTally,
  scoreOf,
  startReplay,
} from '@mannerly/transit/files';
import { type Figure, share } from './figure.ts';
import { timetableAt, warsawSnapshots, washingtonSnapshots } from './recordings.ts';

/** The parameters were chosen on these lines alone. */
const TUNED_ON = /^(C53|1\d\d)$/;

type Made = [madeAt: number, expectedAt: number, earliest: number, latest: number];

/** Each call that a replay finds, with every prediction that was served for it. */
export function predictedCalls(snapshots: Snapshot[], timetable: Timetable) {
  const replay = startReplay([timetable]);
  const made = new Map<string, Made[][]>();
  const moments: number[] = [];

  for (const snapshot of snapshots) {
    const now = replay.add(snapshot);
    if (now === null) continue;

    moments.push(now);
    for (const { tripId, calls } of replay.service(now).trips.values()) {
      const ofTrip = made.get(tripId) ?? made.set(tripId, []).get(tripId)!;

      for (const { stopSequence, expectedAt, earliest, latest } of calls())
        if (expectedAt >= now && expectedAt <= now + 1800)
          (ofTrip[stopSequence] ??= []).push([now, expectedAt, earliest, latest]);
    }
  }

  const firstCalls = new Map<string, number>();

  return replay.finish().map(({ run: { tripId, routeId }, stopSequence, arrivedAt, departedAt }) => {
    const cameAt = arrivedAt ?? departedAt!;
    const trackedFrom = firstCalls.get(tripId) ?? firstCalls.set(tripId, cameAt).get(tripId)!;
    const isDue = (at: number) => at >= trackedFrom && at < cameAt && cameAt - at < 900;
    const predictions = made.get(tripId)?.[stopSequence] ?? [];
    const covered = predictions.filter(([madeAt]) => isDue(madeAt)).length;

    return { routeId, cameAt, trackedFrom, predictions, covered, due: moments.filter(isDue).length };
  });
}

export function scored(name: string, calls: ReturnType<typeof predictedCalls>): Figure[] {
  const tally = newTally();
  const inRange: boolean[] = [];
  const sum = (key: 'covered' | 'due') => calls.reduce((total, call) => total + call[key], 0);

  for (const { cameAt, predictions } of calls)
    for (const [madeAt, expectedAt, earliest, latest] of predictions)
      if (addToTally(tally, { madeAt, expectedAt, cameAt }, Infinity))
        inRange.push(cameAt >= earliest && cameAt <= latest);

  const { accuracy, meanErrorSeconds, predictions } = scoreOf(tally)!;

  return [
    {
      name: `${name}: accuracy`,
      value: accuracy,
      detail: `${predictions} predictions of ${calls.length} calls`,
    },
    { name: `${name}: mean error`, value: meanErrorSeconds, detail: 'seconds' },
    share(`${name}: in the 80% range`, inRange),
    {
      name: `${name}: tracked calls predicted`,
      value: sum('covered') / sum('due'),
      detail: 'at each snapshot of their last 15 minutes',
    },
  ];
}

function ofCity(city: string, snapshots: Snapshot[], timetable: Timetable): Figure[] {
  const calls = predictedCalls(snapshots, timetable);
  const heldOut = calls.filter(({ routeId }) => !TUNED_ON.test(routeId ?? ''));

  const underWay = calls.map((call) => ({
    ...call,
    predictions: call.predictions.filter(([madeAt]) => madeAt >= call.trackedFrom),
  }));

  return [
    ...scored(city, calls),
    ...scored(`${city}, lines not tuned on`, heldOut),
    ...scored(`${city}, trips under way`, underWay),
  ];
}

function callsIn(snapshots: Snapshot[], timetable: Timetable) {
  const replay = startReplay([timetable]);
  for (const snapshot of snapshots) replay.add(snapshot);

  return replay.finish().map(({ run, stopSequence, arrivedAt, departedAt }) => ({
    call: `${run.tripId} ${stopSequence} ${run.vehicleId}`,
    journey: `${run.tripId} ${run.vehicleId}`,
    at: arrivedAt ?? departedAt!,
  }));
}

/** Vehicles keep their line and position, and perhaps their direction. */
export function hiddenTrips(snapshots: Snapshot[], timetable: Timetable, keepsDirection: boolean): Figure[] {
  const name = `wmata-bus, trip ids${keepsDirection ? '' : ' and directions'} hidden`;
  const hidden = snapshots.map((snapshot) => ({
    ...snapshot,
    vehicles: snapshot.vehicles.map(({ trip, ...report }) => ({
      ...report,
      trip: { ...trip!, tripId: null, day: null, direction: keepsDirection ? trip!.direction : null },
      status: null,
      stopId: null,
      stopSequence: null,
    })),
  }));

  const [truth, found] = [callsIn(snapshots, timetable), callsIn(hidden, timetable)];
  const foundCalls = new Set(found.map(({ call }) => call));
  const journeys = new Set(
    snapshots.flatMap(({ vehicles }) =>
      vehicles.map(({ trip, vehicleId }) => `${trip!.tripId} ${vehicleId}`),
    ),
  );

  return [
    share(
      `${name}: arrivals on the right trip`,
      truth.map(({ call }) => foundCalls.has(call)),
    ),
    share(
      `${name}: arrivals on a wrong trip`,
      found.map(({ journey }) => !journeys.has(journey)),
    ),
  ];
}

export async function predictions(folder: string, washington: Timetable): Promise<Figure[]> {
  const buses = washingtonSnapshots(folder);
  const warsaw = await timetableAt(join(folder, 'realtime/warsaw-buses/gtfs.zip'));

  return [
    ...ofCity('wmata-bus', buses, washington),
    ...ofCity('warsaw-buses', warsawSnapshots(folder), warsaw),
    ...hiddenTrips(buses, washington, true),
    ...hiddenTrips(buses, washington, false),
  ];
}
