// The real recordings, as the snapshots that a poller would have got.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fileBody } from '@mannerly/net';
import { realtimeFeed } from '@mannerly/simweb';
import {
  type Snapshot,
  type Timetable,
  decodeSnapshot,
  readSchedule,
  timetableOf,
} from '@mannerly/transit/files';
import Papa from 'papaparse';

export type Row = Record<string, string>;

export function rowsOf(path: string): Row[] {
  return Papa.parse<Row>(gunzipSync(readFileSync(path)).toString(), { header: true, skipEmptyLines: true })
    .data;
}

export async function timetableAt(path: string): Promise<Timetable> {
  const body = await fileBody(path);
  const encoding = path.includes('cp1250') ? 'windows-1250' : undefined;

  return timetableOf((await readSchedule(body, { encoding }).finally(() => body.close())).schedule, 1);
}

export function entityOf(row: Row) {
  const cell = (name: string) => row[`vehicle.${name}`] || undefined;
  const status = cell('current_status');
  const vehicle = {
    trip: {
      tripId: cell('trip.trip_id'),
      routeId: cell('trip.route_id'),
      directionId: cell('trip.direction_id') && Number(cell('trip.direction_id')),
      startDate: cell('trip.start_date'),
    },
    vehicle: { id: cell('vehicle.id') },
    position: cell('position.latitude') && {
      latitude: cell('position.latitude'),
      longitude: cell('position.longitude'),
    },
    currentStopSequence: Number(cell('current_stop_sequence')),
    currentStatus: Number.isNaN(Number(status)) ? status : Number(status),
    stopId: cell('stop_id'),
    timestamp: Number(cell('timestamp')),
  };

  return { id: vehicle.vehicle.id, vehicle };
}

/** A snapshot every 15 seconds, with the latest row of each vehicle that has reported in the last five minutes. */
export function washingtonSnapshots(folder: string): Snapshot[] {
  const entities = rowsOf(join(folder, 'realtime/wmata-bus/positions.csv.gz'))
    .map(entityOf)
    .sort((a, b) => b.vehicle.timestamp - a.vehicle.timestamp);
  const latest = new Map<unknown, (typeof entities)[number]>();
  const snapshots: Snapshot[] = [];

  for (let at = entities.at(-1)!.vehicle.timestamp; entities.length > 0; at += 15) {
    while ((entities.at(-1)?.vehicle.timestamp ?? Infinity) <= at)
      latest.set(entities.at(-1)!.id, entities.pop()!);

    const listed = [...latest.values()].filter(({ vehicle }) => at - vehicle.timestamp <= 300);
    snapshots.push(decodeSnapshot(realtimeFeed(at, listed)));
  }

  return snapshots;
}

export function warsawSnapshots(folder: string): Snapshot[] {
  const polls = gunzipSync(readFileSync(join(folder, 'realtime/warsaw-buses/polls.jsonl.gz')));

  return polls
    .toString()
    .trim()
    .split('\n')
    .map((poll) => decodeSnapshot(Buffer.from(poll)));
}
