import { zipSync } from 'fflate';
import bindings, { type transit_realtime as Wire } from 'gtfs-realtime-bindings';

export type FeedEntity = Wire.IFeedEntity;

/** A zip of the given files. The same files give the same bytes. */
export function zipFiles(files: Record<string, string | Buffer>): Buffer {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)] as const);

  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-01-01T12:00:00Z' }));
}

/** A GTFS Realtime message. Enum values may be given by name. */
export function realtimeFeed(
  timestamp: number | null,
  entity: (FeedEntity | object)[],
  header: object = {},
): Buffer {
  const { FeedMessage } = bindings.transit_realtime;
  const message = FeedMessage.fromObject({
    header: { gtfsRealtimeVersion: '2.0', timestamp, ...header },
    entity,
  });

  return Buffer.from(FeedMessage.encode(message).finish());
}

export interface VehicleRow {
  vehicle: string;
  line: string;
  brigade?: string;
  at: number;
  latitude: number;
  longitude: number;
}

let warsawClock: Intl.DateTimeFormat | undefined;

/** Vehicles as the City of Warsaw lists them. */
export function warsawFeed(rows: VehicleRow[]): Buffer {
  const clock = (warsawClock ??= new Intl.DateTimeFormat('sv', {
    timeZone: 'Europe/Warsaw',
    dateStyle: 'short',
    timeStyle: 'medium',
  }));

  const result = rows.map(({ vehicle, line, brigade = '', at, latitude, longitude }) => ({
    Lines: line,
    Lon: longitude,
    VehicleNumber: vehicle,
    Time: clock.format(at * 1000),
    Lat: latitude,
    Brigade: brigade,
  }));

  return Buffer.from(JSON.stringify({ result }));
}
