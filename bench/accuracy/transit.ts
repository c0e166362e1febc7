import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { drive, fixAt, progressAt, realtimeFeed, seeded } from '@mannerly/simweb';
import { type Arrival, type Snapshot, type Timetable, type Tracking } from '@mannerly/transit';
import { decodeSnapshot, followFeed, replaySnapshots } from '@mannerly/transit';
import { blockages } from './blockages.ts';
import { type Figure, share } from './figure.ts';
import { predictions } from './predictions.ts';
import { type Row, entityOf, rowsOf, timetableAt } from './recordings.ts';

function quantile(values: number[], part: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * part)] ?? NaN;
}

function seconds(time: string | null): number {
  return Date.parse(time ?? '') / 1000;
}

/** A snapshot for each distinct time in the rows, holding the vehicles that reported then. */
function snapshotsOf(rows: Row[]): Snapshot[] {
  const byTime = new Map<number, object[]>();

  for (const row of rows) {
    const entity = entityOf(row);
    const { timestamp } = entity.vehicle;
    byTime.set(timestamp, [...(byTime.get(timestamp) ?? []), entity]);
  }

  return [...byTime]
    .sort(([a], [b]) => a - b)
    .map(([at, entities]) => decodeSnapshot(realtimeFeed(at, entities)));
}

/** Buses with known times on a real schedule's shapes: a fix every 20 s, with 10 m of noise each way. */
async function simulated(name: string, timetable: Timetable): Promise<Figure[]> {
  const { trips, patterns, startsOn } = timetable.schedule;
  const random = seeded(name);
  const errors: number[] = [];
  let stops = 0;

  for (let count = 0; count < 200; count++) {
    const trip = trips[Math.floor(random() * trips.length)]!;
    const course = timetable.course(trip.pattern)!;
    const road = { ...course.path, stops: course.stops };
    const leavesAt = timetable.startOf(startsOn + 7) + trip.start;
    const calls = drive(road, leavesAt, random);
    const snapshots: Snapshot[] = [];

    for (let at = leavesAt - Math.floor(20 * random()); at < calls.at(-1)!.arrivedAt + 20; at += 20) {
      const position = fixAt(road, progressAt(road, calls, at).along, 10, random);
      snapshots.push(
        decodeSnapshot(realtimeFeed(at, [{ id: '1', vehicle: { trip: { tripId: trip.id }, position } }])),
      );
    }

    stops += calls.length - 1;
    for (const { stopSequence, arrivedAt } of await replaySnapshots(snapshots, [timetable])) {
      const place = patterns[trip.pattern]!.sequences.indexOf(stopSequence);
      if (place > 0 && arrivedAt) errors.push(Math.abs(seconds(arrivedAt) - calls[place]!.arrivedAt));
    }
  }

  return [
    {
      name: `simulated on ${name}: stops with an arrival`,
      value: errors.length / stops,
      detail: `${errors.length} of ${stops}`,
    },
    { name: `simulated on ${name}: median error`, value: quantile(errors, 0.5), detail: 'seconds' },
    { name: `simulated on ${name}: 95th percentile`, value: quantile(errors, 0.95), detail: 'seconds' },
  ];
}

function inOrder(arrivals: Arrival[]): boolean[] {
  return [...new Set(arrivals.map(({ tripId }) => tripId))].map((tripId) =>
    arrivals
      .filter((arrival) => arrival.tripId === tripId)
      .sort((a, b) => a.stopSequence - b.stopSequence)
      .flatMap(({ arrivedAt, departedAt }) => [arrivedAt, departedAt].filter((time) => time !== null))
      .every((time, at, times) => at === 0 || time >= times[at - 1]!),
  );
}

async function realBuses(folder: string, timetable: Timetable): Promise<Figure[]> {
  const rows = rowsOf(join(folder, 'positions.csv.gz'));
  const counts = new Map<string, number>();
  const halved = rows.filter(({ id = '' }) => counts.set(id, (counts.get(id) ?? 0) + 1).get(id)! % 2 === 1);

  const all = await replaySnapshots(snapshotsOf(rows), [timetable]);
  const times = new Map(
    all.map(({ tripId, stopSequence, arrivedAt }) => [`${tripId} ${stopSequence}`, seconds(arrivedAt)]),
  );
  const shifts = (await replaySnapshots(snapshotsOf(halved), [timetable]))
    .map(({ tripId, stopSequence, arrivedAt }) =>
      Math.abs(seconds(arrivedAt) - (times.get(`${tripId} ${stopSequence}`) ?? NaN)),
    )
    .filter(Number.isFinite);

  // The feed's own stop numbers show which stops each trip was seen to pass.
  const passed = new Set(
    rows.map((row) => `${row['vehicle.trip.trip_id']} ${Number(row['vehicle.current_stop_sequence'])}`),
  );
  const opened: string[] = [];
  let tracking: Tracking | null = null;

  for (const snapshot of snapshotsOf(rows)) {
    const at = snapshot.at!;
    const followed = followFeed(tracking, {
      snapshot,
      timetables: [timetable],
      at,
      now: at,
      othersHaveVehicles: false,
    });

    tracking = followed.tracking;
    for (const change of followed.disruptions)
      if (change.action === 'new')
        opened.push(
          `\n      ${new Date(at * 1000).toISOString()} ${change.routeId}: ${change.kind} ${JSON.stringify(change.facts)}`,
        );
  }

  return [
    share('wmata-bus: trips with arrivals in order', inOrder(all)),
    share(
      'wmata-bus: stops that the feed names and we time',
      [...passed].map((key) => times.has(key)),
    ),
    {
      name: 'wmata-bus: median shift with half the fixes',
      value: quantile(shifts, 0.5),
      detail: `seconds, over ${shifts.length} of ${all.length}`,
    },
    { name: 'wmata-bus: disruptions', value: opened.length, detail: opened.join('') },
  ];
}

async function realTrains(folder: string): Promise<Figure> {
  const arrivals = await replaySnapshots(
    snapshotsOf(rowsOf(join(folder, 'vehicle_positions_flat_input.csv.gz'))),
    [],
  );
  const theirs = rowsOf(join(folder, 'pipeline_flat_out.csv.gz')).filter((row) => row.vp_stop_timestamp);

  return share(
    "mbta-rail: MBTA's stop times found within a second",
    theirs.map((row) =>
      arrivals.some(
        ({ tripId, stopId, arrivedAt }) =>
          tripId === row.trip_id &&
          stopId === row.stop_id &&
          Math.abs(seconds(arrivedAt) - Number(row.vp_stop_timestamp)) <= 1,
      ),
    ),
  );
}

async function everyFile(folder: string): Promise<Figure> {
  const paths = ['schedules', 'realtime'].flatMap((part) =>
    readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' }).map((name) =>
      join(folder, part, name),
    ),
  );
  const results: boolean[] = [];

  for (const path of paths) {
    if (path.endsWith('.zip')) results.push((await timetableAt(path)).trips.size > 0);
    if (path.endsWith('.pb')) results.push(decodeSnapshot(readFileSync(path)).unreadable === 0);
  }

  return share('archives and snapshots read', results);
}

export async function transit(folder: string): Promise<Figure[]> {
  const washington = await timetableAt(join(folder, 'realtime/wmata-bus/gtfs.zip'));

  return [
    await everyFile(folder),
    ...(await simulated('Washington shapes', washington)),
    ...(await simulated(
      'Brooklyn shapes',
      await timetableAt(join(folder, 'schedules/mta-brooklyn-bus.zip')),
    )),
    ...blockages(washington),
    ...(await realBuses(join(folder, 'realtime/wmata-bus'), washington)),
    await realTrains(join(folder, 'realtime/mbta-rail')),
    ...(await predictions(folder, washington)),
  ];
}
