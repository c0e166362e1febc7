import { crc32 } from 'node:zlib';
import { InputError } from '@mannerly/config/errors';
import { type Body, unpackBytes } from '@mannerly/net/body';
import bindings, { type transit_realtime as Wire } from 'gtfs-realtime-bindings';
import protobuf from 'protobufjs/minimal.js';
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

const { FeedEntity, FeedHeader } = bindings.transit_realtime;

const MAX_ENTITIES = 200_000;

const HEADER_TAG = (1 << 3) | 2;
const ENTITY_TAG = (2 << 3) | 2;

/** Splits the message by hand, because one faulty entity makes the bindings refuse the whole feed. */
function split(bytes: Buffer): { header: Wire.FeedHeader; entities: Uint8Array[] } | null {
  const reader = protobuf.Reader.create(bytes);
  const entities: Uint8Array[] = [];
  let header: Wire.FeedHeader | undefined;

  try {
    while (reader.pos < reader.len && entities.length <= MAX_ENTITIES) {
      const tag = reader.uint32();

      if (tag === HEADER_TAG) header = FeedHeader.decode(reader.bytes());
      else if (tag === ENTITY_TAG) entities.push(reader.bytes());
      else reader.skipType(tag & 7);
    }
  } catch {
    return null;
  }

  return header ? { header, entities } : null;
}

function addEntity(snapshot: Snapshot, { id, isDeleted, vehicle, tripUpdate, alert }: Wire.FeedEntity): void {
  if (isDeleted) return;

  if (vehicle) snapshot.vehicles.push(readVehicle(id, vehicle));
  if (tripUpdate) snapshot.updates.push(readTripUpdate(tripUpdate));
  if (alert) snapshot.alerts.push(readAlert(id, alert));
}

export function decodeSnapshot(bytes: Buffer): Snapshot {
  const message = split(bytes);
  if (!message) throw new InputError('This is not a GTFS Realtime feed, or it is cut short.');

  const { header, entities } = message;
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
      addEntity(snapshot, FeedEntity.decode(entity));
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
