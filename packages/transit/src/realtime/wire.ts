// The bindings decode each part. The envelopes around the parts are walked here, for two reasons: one faulty
// entity makes the bindings refuse a whole feed, and most of a feed is predictions too far ahead to be needed.
import bindings, { type transit_realtime as Wire } from 'gtfs-realtime-bindings';
import protobuf, { type Reader } from 'protobufjs/minimal.js';

const { Alert, FeedHeader, TripDescriptor, TripUpdate, VehicleDescriptor, VehiclePosition } =
  bindings.transit_realtime;

const number = (field: number) => field << 3;
const message = (field: number) => (field << 3) | 2;

/** The tags of gtfs-realtime.proto. */
const FEED = { header: message(1), entity: message(2) };
const ENTITY = {
  id: message(1),
  isDeleted: number(2),
  tripUpdate: message(3),
  vehicle: message(4),
  alert: message(5),
};
const UPDATE = {
  trip: message(1),
  stop: message(2),
  vehicle: message(3),
  timestamp: number(4),
  delay: number(5),
  properties: message(6),
};

export interface WireUpdate extends Omit<Wire.ITripUpdate, 'stopTimeUpdate'> {
  stopCount: number;
  /** The update lies from `start` to `end` in `bytes`. */
  bytes: Uint8Array;
  start: number;
  end: number;
}

export type WireEntity = Pick<Wire.IFeedEntity, 'id' | 'isDeleted' | 'vehicle' | 'alert'> & {
  update?: WireUpdate;
};

/** Throws if the bytes are not a feed. Stops early once it has more than `mostEntities`. */
export function splitFeed(
  bytes: Buffer,
  mostEntities: number,
): { header: Wire.FeedHeader; entities: Uint8Array[] } {
  const reader = protobuf.Reader.create(bytes);
  const entities: Uint8Array[] = [];
  let header: Wire.FeedHeader | undefined;

  while (reader.pos < reader.len && entities.length <= mostEntities) {
    const tag = reader.uint32();

    if (tag === FEED.header) header = FeedHeader.decode(reader.bytes());
    else if (tag === FEED.entity) entities.push(reader.bytes());
    else reader.skipType(tag & 7);
  }
  if (!header) throw new Error('A feed needs a header.');

  return { header, entities };
}

function decodeUpdate(reader: Reader, length: number): WireUpdate {
  const end = reader.pos + length;
  const update: Omit<WireUpdate, 'trip'> & Partial<WireUpdate> = {
    stopCount: 0,
    bytes: reader.buf,
    start: reader.pos,
    end,
  };

  while (reader.pos < end) {
    const tag = reader.uint32();

    if (tag === UPDATE.stop) {
      update.stopCount++;
      reader.skip(reader.uint32());
    } else if (tag === UPDATE.trip) update.trip = TripDescriptor.decode(reader, reader.uint32());
    else if (tag === UPDATE.vehicle) update.vehicle = VehicleDescriptor.decode(reader, reader.uint32());
    else if (tag === UPDATE.timestamp) update.timestamp = reader.uint64() as Wire.ITripUpdate['timestamp'];
    else if (tag === UPDATE.delay) update.delay = reader.int32();
    else if (tag === UPDATE.properties)
      update.tripProperties = TripUpdate.TripProperties.decode(reader, reader.uint32());
    else reader.skipType(tag & 7);
  }
  if (!update.trip) throw new Error('A trip update needs a trip.');

  return update as WireUpdate;
}

export function decodeEntity(bytes: Uint8Array): WireEntity {
  const reader = protobuf.Reader.create(bytes);
  const entity: Partial<WireEntity> = {};

  while (reader.pos < reader.len) {
    const tag = reader.uint32();

    if (tag === ENTITY.id) entity.id = reader.string();
    else if (tag === ENTITY.isDeleted) entity.isDeleted = reader.bool();
    else if (tag === ENTITY.tripUpdate) entity.update = decodeUpdate(reader, reader.uint32());
    else if (tag === ENTITY.vehicle) entity.vehicle = VehiclePosition.decode(reader, reader.uint32());
    else if (tag === ENTITY.alert) entity.alert = Alert.decode(reader, reader.uint32());
    else reader.skipType(tag & 7);
  }
  if (entity.id === undefined) throw new Error('An entity needs an id.');

  return entity as WireEntity;
}

function decodeStop(reader: Reader, length: number): Wire.TripUpdate.StopTimeUpdate | null {
  const end = reader.pos + length;

  try {
    return TripUpdate.StopTimeUpdate.decode(reader, length);
  } catch {
    return null;
  } finally {
    reader.pos = end;
  }
}

/** Each stop time update, as `read` gives it. Faulty ones are left out. */
export function* decodeStops<Stop>(
  { bytes, start, end }: WireUpdate,
  read: (stop: Wire.TripUpdate.StopTimeUpdate) => Stop,
): Generator<Stop> {
  const reader = protobuf.Reader.create(bytes);
  reader.pos = start;

  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag !== UPDATE.stop) {
      reader.skipType(tag & 7);
      continue;
    }

    const stop = decodeStop(reader, reader.uint32());
    if (stop) yield read(stop);
  }
}
