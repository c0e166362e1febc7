// Every poll reads and writes all of a feed's runs. Most of a run is whole numbers, which JSON is slow at, so the
// stored form is one line of JSON and then 32-bit cells.
import type { Tracking } from '../follow-feed.ts';
import type { Runs } from '../tracking/observe.ts';
import type { Expected, Forecast, Run } from '../tracking/run.ts';
import { CellReader, CellWriter, type Whole } from './cells.ts';
import { nextFleet, nextLearned, putFleet, putLearned } from './packed-learning.ts';
import { nextTrack, putTrack } from './packed-track.ts';
import { compress, expand } from './packed.ts';

/** Raise it whenever the cells change, and go on reading the released ones. */
const FORMAT = 4;
/** The first release's, whose states name no format. It has fewer cells, and keeps a track in the line of JSON. */
const FIRST_FORMAT = 1;
const USUAL_CELLS_PER_RUN = 52;

type Head = Omit<Tracking, 'runs' | 'fleet' | 'learned'> & { format?: number; elsewhere: unknown[] };

function putForecast(cells: CellWriter, forecast: Forecast): void {
  cells.put(forecast.at);
  cells.put(forecast.next);
  cells.put(forecast.passed);
  cells.put(forecast.checksum);
  cells.put(forecast.holdsUntil);
  cells.put(forecast.delay);
  cells.put(forecast.skipped);
  cells.put(forecast.vehicleId);
  cells.putList(forecast.delays);
  cells.put(forecast.expected.length);

  for (const stop of forecast.expected) {
    if (stop.length > 3) cells.put(stop);
    else for (let cell = 0; cell < 3; cell++) cells.put(stop[cell]);
  }
}

function nextForecast(cells: CellReader, isCurrent: boolean): Forecast {
  const forecast: Forecast = {
    at: cells.next(),
    next: cells.next(),
    passed: cells.next(),
    checksum: cells.next(),
    holdsUntil: cells.next(),
    delay: cells.next(),
    skipped: isCurrent ? cells.next() : undefined,
    vehicleId: isCurrent ? cells.next() : undefined,
    delays: isCurrent ? cells.nextList() : undefined,
    expected: [],
  } satisfies Whole<Forecast>;

  for (let left = cells.next<number>(); left > 0; left--) {
    const first = cells.next<number | Expected>();
    forecast.expected.push(typeof first === 'number' ? [first, cells.next(), cells.next()] : first);
  }

  return forecast;
}

function putRun(cells: CellWriter, key: string, run: Run): void {
  cells.put(run.tripId === key ? undefined : run.tripId);
  cells.put(run.day);
  cells.put(run.instance);
  cells.put(run.routeId);
  cells.put(run.direction);
  cells.put(run.version);
  cells.put(run.original);
  cells.put(run.startsAt);
  cells.put(run.seenAt);
  cells.put(run.vehicleId);
  cells.put(run.reportedAt);
  cells.put(run.atStopAt);
  cells.put(run.handedOver);
  cells.put(run.underWay);
  cells.put(run.finished);
  cells.put(run.canceled);
  cells.put(run.deleted);
  cells.put(run.replaced);
  cells.put(run.pastMiddle);
  cells.put(run.reached);
  cells.put(run.delay);
  cells.put(run.leftPlace);
  cells.put(run.leftAt);
  cells.put(run.pace);
  cells.putList(run.trial);
  putTrack(cells, run.track);
  cells.put(run.progress);
  cells.put(run.forecast && true);
  if (run.forecast) putForecast(cells, run.forecast);
}

function nextRun(cells: CellReader, key: string, isCurrent: boolean): Run {
  return {
    tripId: cells.next<string | undefined>() ?? key,
    day: cells.next(),
    instance: cells.next(),
    routeId: cells.next(),
    direction: cells.next(),
    version: cells.next(),
    original: cells.next(),
    startsAt: cells.next(),
    seenAt: cells.next(),
    vehicleId: cells.next(),
    reportedAt: cells.next(),
    atStopAt: cells.next(),
    handedOver: cells.next(),
    underWay: cells.next(),
    finished: cells.next(),
    canceled: cells.next(),
    deleted: isCurrent ? cells.next() : undefined,
    replaced: isCurrent ? cells.next() : undefined,
    pastMiddle: cells.next(),
    reached: cells.next(),
    delay: cells.next(),
    leftPlace: isCurrent ? cells.next() : undefined,
    leftAt: isCurrent ? cells.next() : undefined,
    pace: isCurrent ? cells.next() : undefined,
    trial: isCurrent ? cells.nextList() : undefined,
    track: isCurrent ? nextTrack(cells) : cells.next(),
    progress: cells.next(),
    forecast: cells.next() ? nextForecast(cells, isCurrent) : undefined,
  } satisfies Whole<Run>;
}

export function packTracking({ runs, fleet, learned, ...rest }: Tracking): Buffer {
  const cells = new CellWriter(1 + runs.size * USUAL_CELLS_PER_RUN);
  cells.put(runs.size);

  runs.forEach((run, key) => {
    cells.put(key);
    putRun(cells, key, run);
  });

  cells.put(fleet && true);
  if (fleet) putFleet(cells, fleet);
  cells.put(learned && true);
  if (learned) putLearned(cells, learned);

  const head: Head = { ...rest, format: FORMAT, elsewhere: cells.elsewhere };

  return compress(Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), cells.bytes()]));
}

/** Null for a format that this version does not know, as during an upgrade of a fleet. Tracking then starts afresh. */
export function unpackTracking(packed: Uint8Array): Tracking | null {
  const bytes = expand(packed);
  const end = bytes.indexOf('\n');
  const { format = FIRST_FORMAT, elsewhere, ...rest } = JSON.parse(bytes.toString('utf8', 0, end)) as Head;
  const isCurrent = format === FORMAT;
  if (!isCurrent && format !== FIRST_FORMAT) return null;

  const cells = new CellReader(bytes.subarray(end + 1), elsewhere);
  const runs: Runs = new Map();

  for (let left = cells.next<number>(); left > 0; left--) {
    const key = cells.next<string>();
    runs.set(key, nextRun(cells, key, isCurrent));
  }

  const fleet = isCurrent && cells.next() ? nextFleet(cells) : undefined;
  const learned = isCurrent && cells.next() ? nextLearned(cells) : undefined;

  return { ...rest, runs, fleet, learned };
}
