// Vehicle positions as a JSON list, which many cities publish in place of GTFS Realtime.
import { crc32 } from 'node:zlib';
import { InputError } from '@mannerly/platform/errors';
import { Temporal } from 'temporal-polyfill';
import { idOf, instantOf, placeFrom } from './entities.ts';
import type { Snapshot, VehicleReport } from './snapshot.ts';

/** Where a feed keeps each fact. A name with dots, such as `position.lat`, looks inside an object. */
export interface JsonFields {
  /** Left out if the whole answer is the list. */
  list?: string | undefined;
  vehicle: string;
  lat: string;
  lon: string;
  line?: string | undefined;
  block?: string | undefined;
  trip?: string | undefined;
  direction?: string | undefined;
  bearing?: string | undefined;
  time?: string | undefined;
  /** Of the times that state no offset. */
  timeZone?: string | undefined;
}

const WARSAW: JsonFields = {
  list: 'result',
  vehicle: 'VehicleNumber',
  lat: 'Lat',
  lon: 'Lon',
  line: 'Lines',
  block: 'Brigade',
  time: 'Time',
  timeZone: 'Europe/Warsaw',
};

/** In seconds. A row this far ahead of the clock, or of every other row, has a broken time. */
const AHEAD = 120;
const HINT = 'For a shape other than Warsaw’s, name its fields under `json`.';

function valueAt(value: unknown, path: string | undefined): unknown {
  if (path === undefined) return undefined;

  const dot = path.indexOf('.');
  if (dot >= 0) return valueAt(valueAt(value, path.slice(0, dot)), path.slice(dot + 1));

  return (value as Record<string, unknown> | null | undefined)?.[path];
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' || typeof value === 'number' ? idOf(String(value)) : null;
}

function numberIn(value: unknown): number {
  return typeof value === 'number' ? value : Number(textOf(value) ?? NaN);
}

/** Reads Unix times and ISO 8601. Asking for a zone's offset is slow, so it is asked once for each minute. */
function timeReader(timeZone: string | undefined, now: number) {
  const minutes = new Map<string, number | null>();

  function startOf(minute: string, zone: string): number | null {
    try {
      const [earlier, later] = (['earlier', 'later'] as const).map(
        (disambiguation) =>
          Temporal.PlainDateTime.from(minute).toZonedDateTime(zone, { disambiguation }).epochMilliseconds /
          1000,
      );

      // When clocks go back an hour comes twice, and the second time counts once it has begun.
      return Number.isFinite(now) && later! <= now + AHEAD ? later! : earlier!;
    } catch {
      return null;
    }
  }

  return (text: string): number | null => {
    const [, minute, seconds = 0] =
      /^(\d{4}-\d\d-\d\d[ T]\d\d:\d\d)(?::([0-5]\d)(?:\.\d+)?)?$/.exec(text) ?? [];
    if (!minute)
      return instantOf(/\d(Z|[+-]\d\d:?\d\d)$/.test(text) ? Date.parse(text) : Math.floor(Number(text)));
    if (!timeZone) throw new InputError('The feed’s times state no offset, so `json.timeZone` is needed.');

    if (!minutes.has(minute)) minutes.set(minute, startOf(minute, timeZone));
    const start = minutes.get(minute);

    return start ? instantOf(start + Number(seconds)) : null;
  };
}

function vehicleOf(row: unknown, fields: JsonFields, readTime: (text: string) => number | null) {
  const text = (path: string | undefined) => textOf(valueAt(row, path));
  const number = (path: string | undefined) => numberIn(valueAt(row, path));

  const [vehicleId, tripId, routeId] = [text(fields.vehicle), text(fields.trip), text(fields.line)];
  const { lat, lon } = placeFrom(number(fields.lat), number(fields.lon));
  const at = fields.time ? readTime(text(fields.time) ?? '') : null;
  if (vehicleId === null || lat === null || (fields.time && at === null)) return null;

  const [heading, bearing] = [number(fields.direction), number(fields.bearing)];
  const direction = heading === 0 || heading === 1 ? heading : null;
  const trip = { tripId, routeId, direction, day: null, start: null, relationship: 'scheduled' } as const;

  return {
    vehicleId,
    trip: (tripId ?? routeId) === null ? null : trip,
    block: text(fields.block),
    at,
    lat,
    lon,
    bearing: Number.isFinite(bearing) ? Math.round(bearing) : null,
    status: null,
    stopSequence: null,
    stopId: null,
  } satisfies VehicleReport;
}

/** The newest time that another row bears out, or else the newest. */
function newestOf(vehicles: VehicleReport[]): number | null {
  const times = vehicles.flatMap(({ at }) => at ?? []).sort((a, b) => b - a);
  const [first = null, second = 0, third = 0] = times;

  return first !== null && first - second > AHEAD && second - third <= AHEAD && third > 0 ? second : first;
}

export function rowsOf(json: unknown, fields = WARSAW): unknown[] {
  const rows = Array.isArray(json) ? json : valueAt(json, fields.list);
  if (Array.isArray(rows)) return rows;

  throw new InputError(
    typeof rows === 'string'
      ? `The feed has a message in place of its vehicles: ${rows.slice(0, 200)}`
      : `This JSON has no list of vehicles${fields.list ? ` under "${fields.list}"` : ''}. ${HINT}`,
  );
}

/** `now` is left out for a recording. A vehicle that is listed twice keeps its newer row. */
export function snapshotOfRows(rows: unknown[], fields = WARSAW, now = Infinity): Snapshot {
  const readTime = timeReader(fields.timeZone, now);
  const read = rows.flatMap((row) => vehicleOf(row, fields, readTime) ?? []);
  if (read.length === 0 && rows.length > 0)
    throw new InputError(`None of the feed’s rows has a vehicle, a position and a time. ${HINT}`);

  const at = newestOf(read.filter((vehicle) => (vehicle.at ?? 0) <= now + AHEAD));
  const sound = read.filter((vehicle) => (vehicle.at ?? 0) <= (at ?? Infinity));
  const vehicles = new Map<string, VehicleReport>();
  for (const vehicle of sound)
    if ((vehicle.at ?? 0) >= (vehicles.get(vehicle.vehicleId)?.at ?? 0))
      vehicles.set(vehicle.vehicleId, vehicle);

  return {
    at,
    contentHash: sound
      .reduce(
        (sum, { vehicleId, at: time, lat, lon }) => sum + crc32(`${vehicleId} ${time} ${lat} ${lon}`),
        0,
      )
      .toString(36),
    inMilliseconds: false,
    unreadable: rows.length - sound.length,
    differential: false,
    deleted: [],
    vehicles: [...vehicles.values()],
    updates: [],
    alerts: [],
  };
}
