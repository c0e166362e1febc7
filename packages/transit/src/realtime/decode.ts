import { crc32 } from 'node:zlib';
import { InputError } from '@mannerly/config/errors';
import { type Body, unpackBytes } from '@mannerly/net/body';
import { SNAPSHOT_DOWNLOAD } from '../downloads.ts';
import {
  MILLISECONDS_FROM,
  instantOf,
  numberOf,
  readAlert,
  readTripUpdate,
  readVehicle,
} from './entities.ts';
import type { Snapshot } from './snapshot.ts';
import { type WireEntity, decodeEntity, splitFeed } from './wire.ts';

const MAX_ENTITIES = 200_000;

function split(bytes: Buffer) {
  try {
    return splitFeed(bytes, MAX_ENTITIES);
  } catch {
    throw new InputError('This is not a GTFS Realtime feed, or it is cut short.');
  }
}

function addEntity(snapshot: Snapshot, { id, isDeleted, vehicle, update, alert }: WireEntity): void {
  if (isDeleted) return;

  if (vehicle) snapshot.vehicles.push(readVehicle(id, vehicle));
  if (update) snapshot.updates.push(readTripUpdate(update));
  if (alert) snapshot.alerts.push(readAlert(id, alert));
}

export function decodeSnapshot(bytes: Buffer): Snapshot {
  const { header, entities } = split(bytes);
  if (entities.length > MAX_ENTITIES)
    throw new InputError(
      `The feed has more entities than the limit of ${MAX_ENTITIES.toLocaleString('en')}.`,
    );

  const snapshot: Snapshot = {
    at: instantOf(header.timestamp),
    // A sum, because some servers list the same entities in a new order each time.
    contentHash: entities.reduce((sum, entity) => sum + crc32(entity), 0).toString(36),
    inMilliseconds: numberOf(header.timestamp) >= MILLISECONDS_FROM,
    unreadable: 0,
    vehicles: [],
    updates: [],
    alerts: [],
  };

  for (const entity of entities) {
    try {
      addEntity(snapshot, decodeEntity(entity));
    } catch {
      snapshot.unreadable++;
    }
  }
  if (snapshot.unreadable > 0 && snapshot.unreadable === entities.length)
    throw new InputError("None of the feed's entities can be read.");

  return snapshot;
}

/** Reads a snapshot, gzipped or not. */
export async function readSnapshot(body: Body): Promise<Snapshot> {
  return decodeSnapshot(await unpackBytes(body, SNAPSHOT_DOWNLOAD.limits.maxBytes));
}
