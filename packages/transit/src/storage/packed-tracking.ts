// Every poll reads and writes all of a feed's runs. Most of a run is whole numbers, which JSON is slow at, so the
// stored form is one line of JSON and then a tape of 32-bit cells. A value that fits no cell goes into the JSON.
import type { Tracking } from '../follow-feed.ts';
import type { Runs } from '../tracking/observe.ts';
import type { Expected, Forecast, Run } from '../tracking/run.ts';
import { compress, expand } from './packed.ts';

/** The cells with a meaning of their own. Any other is the number itself. */
const ELSEWHERE = -(2 ** 30);
const UNSET = ELSEWHERE + 1;
const NULL = ELSEWHERE + 2;
const TRUE = ELSEWHERE + 3;

const CELL_BYTES = 4;
const USUAL_CELLS_PER_RUN = 40;

/** Rows from before the tape have `runs` as a list of entries, and nothing after the JSON. */
type Head = Omit<Tracking, 'runs'> & { runs?: [string, Run][]; elsewhere: unknown[] };

/** So that a field cannot be added to a type and forgotten here. */
type Whole<T> = { [Key in keyof Required<T>]: T[Key] };

function cellsOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

class TapeWriter {
  readonly elsewhere: unknown[] = [];
  private cells: DataView;
  /** Kept apart, because asking the view for its length costs more than writing a cell. */
  private room: number;
  private at = 0;

  constructor(likelyCells: number) {
    this.room = likelyCells * CELL_BYTES;
    this.cells = cellsOf(Buffer.allocUnsafe(this.room));
  }

  put(value: unknown): void {
    if (this.at === this.room) this.cells = cellsOf(Buffer.concat([this.bytes()], (this.room *= 2)));

    let cell = ELSEWHERE;
    if (typeof value === 'number' && (value | 0) === value && value > TRUE) cell = value;
    else if (value === undefined) cell = UNSET;
    else if (value === null) cell = NULL;
    else if (value === true) cell = TRUE;
    else this.elsewhere.push(value);

    this.cells.setInt32(this.at, cell, true);
    this.at += CELL_BYTES;
  }

  bytes(): Buffer {
    return Buffer.from(this.cells.buffer, this.cells.byteOffset, this.at);
  }
}

class TapeReader {
  private readonly cells: DataView;
  private readonly elsewhere: unknown[];
  private at = 0;
  private taken = 0;

  constructor(bytes: Buffer, elsewhere: unknown[]) {
    this.cells = cellsOf(bytes);
    this.elsewhere = elsewhere;
  }

  next<T>(): T {
    const cell = this.cells.getInt32(CELL_BYTES * this.at++, true);
    if (cell > TRUE) return cell as T;
    if (cell === ELSEWHERE) return this.elsewhere[this.taken++] as T;

    return (cell === UNSET ? undefined : cell === NULL ? null : true) as T;
  }
}

function putForecast(tape: TapeWriter, forecast: Forecast): void {
  tape.put(forecast.at);
  tape.put(forecast.next);
  tape.put(forecast.passed);
  tape.put(forecast.checksum);
  tape.put(forecast.holdsUntil);
  tape.put(forecast.delay);
  tape.put(forecast.expected.length);

  for (const stop of forecast.expected) {
    if (stop.length > 3) tape.put(stop);
    else for (let cell = 0; cell < 3; cell++) tape.put(stop[cell]);
  }
}

function nextForecast(tape: TapeReader): Forecast {
  const forecast: Forecast = {
    at: tape.next(),
    next: tape.next(),
    passed: tape.next(),
    checksum: tape.next(),
    holdsUntil: tape.next(),
    delay: tape.next(),
    expected: [],
  } satisfies Whole<Forecast>;

  for (let left = tape.next<number>(); left > 0; left--) {
    const first = tape.next<number | Expected>();
    forecast.expected.push(typeof first === 'number' ? [first, tape.next(), tape.next()] : first);
  }

  return forecast;
}

function putRun(tape: TapeWriter, key: string, run: Run): void {
  tape.put(run.tripId === key ? undefined : run.tripId);
  tape.put(run.day);
  tape.put(run.instance);
  tape.put(run.routeId);
  tape.put(run.direction);
  tape.put(run.version);
  tape.put(run.original);
  tape.put(run.startsAt);
  tape.put(run.seenAt);
  tape.put(run.vehicleId);
  tape.put(run.reportedAt);
  tape.put(run.atStopAt);
  tape.put(run.handedOver);
  tape.put(run.underWay);
  tape.put(run.finished);
  tape.put(run.canceled);
  tape.put(run.pastMiddle);
  tape.put(run.reached);
  tape.put(run.delay);
  tape.put(run.track);
  tape.put(run.progress);
  tape.put(run.forecast && true);
  if (run.forecast) putForecast(tape, run.forecast);
}

function nextRun(tape: TapeReader, key: string): Run {
  return {
    tripId: tape.next<string | undefined>() ?? key,
    day: tape.next(),
    instance: tape.next(),
    routeId: tape.next(),
    direction: tape.next(),
    version: tape.next(),
    original: tape.next(),
    startsAt: tape.next(),
    seenAt: tape.next(),
    vehicleId: tape.next(),
    reportedAt: tape.next(),
    atStopAt: tape.next(),
    handedOver: tape.next(),
    underWay: tape.next(),
    finished: tape.next(),
    canceled: tape.next(),
    pastMiddle: tape.next(),
    reached: tape.next(),
    delay: tape.next(),
    track: tape.next(),
    progress: tape.next(),
    forecast: tape.next() ? nextForecast(tape) : undefined,
  } satisfies Whole<Run>;
}

export function packTracking({ runs, ...rest }: Tracking): Buffer {
  const tape = new TapeWriter(1 + runs.size * USUAL_CELLS_PER_RUN);
  tape.put(runs.size);

  runs.forEach((run, key) => {
    tape.put(key);
    putRun(tape, key, run);
  });

  const head: Head = { ...rest, elsewhere: tape.elsewhere };

  return compress(Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), tape.bytes()]));
}

export function unpackTracking(packed: Buffer): Tracking {
  const bytes = expand(packed);
  const end = bytes.indexOf('\n');
  const {
    elsewhere,
    runs: listed,
    ...rest
  } = JSON.parse(bytes.toString('utf8', 0, end < 0 ? undefined : end)) as Head;
  if (listed) return { ...rest, runs: new Map(listed) };

  const tape = new TapeReader(bytes.subarray(end + 1), elsewhere);
  const runs: Runs = new Map();

  for (let left = tape.next<number>(); left > 0; left--) {
    const key = tape.next<string>();
    runs.set(key, nextRun(tape, key));
  }

  return { ...rest, runs };
}
