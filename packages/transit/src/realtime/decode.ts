import { crc32 } from 'node:zlib';
import { InputError } from '@mannerly/platform/errors';
import { type Body, unpackBytes } from '@mannerly/net/body';
import bindings from 'gtfs-realtime-bindings';
import { SNAPSHOT_DOWNLOAD } from '../downloads.ts';
import {
  MILLISECONDS_FROM,
  idOf,
  instantOf,
  numberOf,
  readAlert,
  readTripUpdate,
  readVehicle,
} from './entities.ts';
import { type JsonFields, rowsOf, snapshotOfRows } from './json-vehicles.ts';
import type { ServiceAlert, Snapshot } from './snapshot.ts';
import { type WireEntity, decodeEntity, splitFeed } from './wire.ts';

/** Two bytes on the wire can make an object, so the size of a snapshot does not bound its memory. */
const LIMITS = {
  entities: 200_000,
  'stop time updates': 5_000_000,
  'places, periods and texts in its alerts': 1_000_000,
};
const MAX_ENTITY_BYTES = 2 ** 20;
const MAX_JSON_BYTES = 16 * 2 ** 20;
/** A protobuf feed starts with a newline, and its header's length may read as a bracket, so one more token is checked. */
const JSON_START = /^\s*(\{\s*["}]|\[\s*[{\]])/;
const { DIFFERENTIAL } = bindings.transit_realtime.FeedHeader.Incrementality;

function checkCount(count: number, of: keyof typeof LIMITS): void {
  if (count > LIMITS[of])
    throw new InputError(`The feed has more ${of} than the limit of ${LIMITS[of].toLocaleString('en')}.`);
}

function partsOf(alert: ServiceAlert): number {
  return Object.values(alert).reduce((sum: number, part) => sum + (Array.isArray(part) ? part.length : 0), 0);
}

function split(bytes: Buffer) {
  try {
    return splitFeed(bytes, LIMITS.entities);
  } catch {
    throw new InputError('This is not a GTFS Realtime feed, or it is cut short.');
  }
}

function addEntity(snapshot: Snapshot, { id, vehicle, update, alert }: WireEntity, checksum: number): void {
  if (vehicle) snapshot.vehicles.push(readVehicle(id, vehicle));
  if (update) snapshot.updates.push(readTripUpdate(update, checksum));
  if (alert) snapshot.alerts.push(readAlert(id, alert));
}

function decodeProtobuf(bytes: Buffer): Snapshot {
  const { header, entities } = split(bytes);
  checkCount(entities.length, 'entities');
  if (entities.some((entity) => entity.length > MAX_ENTITY_BYTES))
    throw new InputError('One of the feed’s entities is larger than the limit of 1 MB.');

  const checksums = entities.map((entity) => crc32(entity));
  const snapshot: Snapshot = {
    at: instantOf(header.timestamp),
    // A sum, because some servers list the same entities in a new order each time.
    contentHash: checksums.reduce((sum, checksum) => sum + checksum, 0).toString(36),
    inMilliseconds: numberOf(header.timestamp) >= MILLISECONDS_FROM,
    unreadable: 0,
    differential: header.incrementality === DIFFERENTIAL,
    deleted: [],
    vehicles: [],
    updates: [],
    alerts: [],
  };

  let stopUpdates = 0;
  let alertParts = 0;

  for (const [index, encoded] of entities.entries()) {
    try {
      const entity = decodeEntity(encoded);
      if (entity.isDeleted) {
        snapshot.deleted.push(idOf(entity.id) ?? '');
        continue;
      }

      addEntity(snapshot, entity, checksums[index]! | 0);
      stopUpdates += entity.update?.stopCount ?? 0;
      if (entity.alert) alertParts += partsOf(snapshot.alerts.at(-1)!);
    } catch {
      snapshot.unreadable++;
    }

    checkCount(stopUpdates, 'stop time updates');
    checkCount(alertParts, 'places, periods and texts in its alerts');
  }
  if (snapshot.unreadable > 0 && snapshot.unreadable === entities.length)
    throw new InputError("None of the feed's entities can be read.");

  return snapshot;
}

export interface SnapshotOptions {
  /** The fields of a JSON feed, if they are not Warsaw's. */
  json?: JsonFields | undefined;
  /** Left out for a recording. */
  now?: number;
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length > MAX_JSON_BYTES) throw new InputError('The JSON is larger than the limit of 16 MB.');

  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('This JSON is broken, or cut short.');
  }
}

/** GTFS Realtime, or a JSON list of vehicles. */
export function decodeSnapshot(bytes: Buffer, { json, now }: SnapshotOptions = {}): Snapshot {
  if (!JSON_START.test(bytes.toString('utf8', 0, 200))) return decodeProtobuf(bytes);

  const rows = rowsOf(parseJson(bytes), json);
  checkCount(rows.length, 'entities');

  return snapshotOfRows(rows, json, now);
}

/** Reads a snapshot, gzipped or not. */
export async function readSnapshot(body: Body, options?: SnapshotOptions): Promise<Snapshot> {
  return decodeSnapshot(await unpackBytes(body, SNAPSHOT_DOWNLOAD.limits.maxBytes), options);
}
