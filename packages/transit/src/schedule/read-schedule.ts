import { setImmediate as letOthersRun } from 'node:timers/promises';
import { InputError } from '@mannerly/platform/errors';
import { isEncoding } from '@mannerly/text';
import type { Body } from '@mannerly/net/body';
import { type Archive, withArchive } from './archive.ts';
import { readServices, readSpan } from './calendars.ts';
import { addFrequencies } from './frequencies.ts';
import { readAgencies, readAttributions, readRoutes, readStops } from './network.ts';
import { completeTimes, patternPool } from './patterns.ts';
import type { Pattern, Schedule, ScheduleSummary, Stop, Trip } from './schedule.ts';
import { readShapes } from './shapes.ts';
import { BLANK, readStopTimes } from './stop-times.ts';
import { type TableReader, tableReader } from './table.ts';
import { type TripEntry, readTrips } from './trips.ts';

export interface ScheduleOptions {
  encoding?: string | undefined;
  /** Keeps only these agencies, named by id or by name. */
  agencies?: string[] | undefined;
  stopping?: AbortSignal | undefined;
}

async function timeTrips(
  reader: TableReader,
  entries: TripEntry[],
  tripPlaces: Map<string, number | null>,
  stops: Stop[],
) {
  const stopTimes = await readStopTimes(reader, tripPlaces, stops);
  const { patterns, timings, add } = patternPool(stopTimes.headsigns);
  const trips: Trip[] = [];

  for (const [place, { shape, ...entry }] of entries.entries()) {
    // The same process is polling realtime feeds meanwhile.
    if (place % 500 === 0) await letOthersRun();

    const times = stopTimes.ofTrip(place);
    if (times.length < 2 || times[0]!.arrival === BLANK || times.at(-1)!.arrival === BLANK) {
      reader.warn('a trip without a first and a last time cannot be followed', entry.id);
      continue;
    }

    if (completeTimes(times, stops).ranBackwards) reader.warn("a trip's times run backwards", entry.id);
    trips.push(Object.assign(entry, add(times, shape)));
  }
  if (trips.length === 0) reader.fail(['no trip has times', ...reader.warnings()].join('. '));

  return { trips, patterns, timings, stopTimes: stopTimes.count };
}

/** Drops the stops that only other agencies serve, and renumbers the patterns to match. */
function servedStops(stops: Stop[], patterns: Pattern[]): Stop[] {
  const served = new Set(patterns.flatMap((pattern) => pattern.stops));
  const parents = new Set([...served].map((place) => stops[place]!.parentId));
  const kept = stops.filter((stop, place) => served.has(place) || parents.has(stop.id));
  const places = new Map(kept.map((stop, place) => [stop, place]));

  for (const pattern of patterns) pattern.stops = pattern.stops.map((place) => places.get(stops[place]!)!);

  return kept;
}

async function readArchive(archive: Archive, { encoding, agencies: chosen = [], stopping }: ScheduleOptions) {
  const reader = tableReader(archive, encoding, stopping);
  const { agencies, isKept } = await readAgencies(reader, chosen);
  const isNarrowed = [...isKept.values()].includes(false);
  const routesById = await readRoutes(reader, isNarrowed ? isKept : null);
  const allStops = await readStops(reader);
  const listed = await readTrips(reader, routesById, await readServices(reader));
  const { entries, routes, services, tripPlaces, shapeIds } = listed;
  await addFrequencies(reader, entries, tripPlaces);
  const { stopTimes, ...timed } = await timeTrips(reader, entries, tripPlaces, allStops);

  const span = await readSpan(reader, services);
  if (span.endsOn === 0)
    throw new InputError('No service_id in trips.txt has a day in calendar.txt or calendar_dates.txt.');

  const stops = isNarrowed ? servedStops(allStops, timed.patterns) : allStops;
  const shapes = await readShapes(reader, shapeIds);
  const attributions = await readAttributions(reader);
  const timeZone = agencies[0]!.timeZone;

  return {
    schedule: { timeZone, ...span, attributions, routes, stops, services, shapes, ...timed },
    summary: {
      agencies: agencies.length,
      routes: routes.length,
      stops: stops.length,
      trips: entries.length,
      stopTimes,
      warnings: reader.warnings(),
    },
  };
}

/** Streams a GTFS archive into a compact schedule, or throws an `InputError` that names the file and line. */
export async function readSchedule(
  body: Body,
  options: ScheduleOptions = {},
): Promise<{ schedule: Schedule; summary: ScheduleSummary }> {
  const { encoding } = options;
  if (encoding && !isEncoding(encoding)) throw new InputError(`${encoding} is not a known encoding.`);

  return withArchive(body, (archive) => readArchive(archive, options));
}
