import { countCell, textCell, timeCell } from './cells.ts';
import { idFinder } from './references.ts';
import type { Stop } from './schedule.ts';
import type { TableReader } from './table.ts';

export const BLANK = -1;
const BLOCK_ROWS = 2 ** 14;
const ROW_WIDTH = 6;
const NO_PICKUP = '1';
export const MAX_STOPS_IN_TRIP = 5000;

export interface StopTime {
  sequence: number;
  stop: number;
  arrival: number;
  departure: number;
  /** The place of its own headsign in the list of those; 0 for none. */
  headsign: number;
  noPickup: boolean;
}

/** Gives each row's stop its place. Most follow the stop that they followed last time, which is quicker to check than to look up. */
function stopFinder(reader: TableReader, stops: Stop[]): (id: string) => number | undefined {
  const places = new Map(stops.map((stop, place) => [stop.id, place]));
  const findStop = idFinder(reader, 'stop_id', places);
  const ids = stops.map((stop) => stop.id);
  const followers = new Int32Array(stops.length);
  let last = 0;

  return (id) => {
    const likely = followers[last]!;
    const place = ids[likely] === id ? likely : places.get(findStop(id) ?? id);
    if (place !== undefined) last = followers[last] = place;

    return place;
  };
}

/**
 * Reads the largest file, whose rows may come in any order. Each takes six integers, one of which links it
 * to its trip's previous row. `tripPlaces` has null for a trip that was left out on purpose.
 */
export async function readStopTimes(
  reader: TableReader,
  tripPlaces: Map<string, number | null>,
  stops: Stop[],
) {
  const findTrip = idFinder(reader, 'trip_id', tripPlaces);
  const nextStop = stopFinder(reader, stops);
  const lastRows = new Int32Array(tripPlaces.size).fill(-1);
  const lengths = new Uint16Array(tripPlaces.size);
  const blocks: Int32Array[] = [];
  const headsignPlaces = new Map<string | null, number>([[null, 0]]);
  let count = 0;
  let skipped = 0;
  let tripId: string | undefined;
  let trip: number | null | undefined;

  function skip(problem: string, id: string) {
    reader.warn(problem, id);
    skipped++;
  }

  function headsignPlace(cell: string): number {
    if (!headsignPlaces.has(cell)) headsignPlaces.set(textCell(cell), headsignPlaces.size);

    return headsignPlaces.get(cell)!;
  }

  await reader.read(
    {
      file: 'stop_times.txt',
      required: ['trip_id', 'stop_id', 'stop_sequence', 'arrival_time', 'departure_time'],
      optional: ['stop_headsign', 'pickup_type'],
      maxRows: 6e7,
    },
    (cells) => {
      if (cells[0] !== tripId) {
        tripId = cells[0]!;
        trip = tripPlaces.get(findTrip(tripId) ?? tripId);
      }
      if (trip === null) return;
      if (trip === undefined) return skip('a row with an unknown trip_id was left out', cells[0]!);

      const stop = nextStop(cells[1]!);
      if (stop === undefined) return skip('a row with an unknown stop_id was left out', cells[1]!);
      if (++lengths[trip]! > MAX_STOPS_IN_TRIP)
        reader.fail(`a trip has more than ${MAX_STOPS_IN_TRIP} stops`);

      const at = (count % BLOCK_ROWS) * ROW_WIDTH;
      if (at === 0) blocks.push(new Int32Array(BLOCK_ROWS * ROW_WIDTH));

      const block = blocks[blocks.length - 1]!;
      const arrival = cells[3] || cells[4];
      block[at] = lastRows[trip]!;
      block[at + 1] = countCell(reader, cells[2]!);
      block[at + 2] = stop;
      block[at + 3] = arrival ? timeCell(reader, arrival) : BLANK;
      block[at + 4] = cells[4] && cells[4] !== arrival ? timeCell(reader, cells[4]) : block[at + 3]!;
      block[at + 5] = 2 * (cells[5] ? headsignPlace(cells[5]) : 0) + (cells[6] === NO_PICKUP ? 1 : 0);
      lastRows[trip] = count++;
    },
  );

  // A few stray rows are common. This many means that the files do not belong together.
  if (skipped > 10 && skipped > count / 10)
    reader.fail(
      `${skipped} rows name a trip or stop that the archive lacks. ${reader.warnings().join('. ')}`,
    );

  function ofTrip(place: number): StopTime[] {
    const times: StopTime[] = [];

    for (let row = lastRows[place]!; row >= 0;) {
      const block = blocks[Math.floor(row / BLOCK_ROWS)]!;
      const at = (row % BLOCK_ROWS) * ROW_WIDTH;

      times.push({
        sequence: block[at + 1]!,
        stop: block[at + 2]!,
        arrival: block[at + 3]!,
        departure: block[at + 4]!,
        headsign: block[at + 5]! >> 1,
        noPickup: block[at + 5]! % 2 === 1,
      });
      row = block[at]!;
    }

    times.reverse();
    const isSorted = times.every((time, at) => at === 0 || time.sequence > times[at - 1]!.sequence);

    return isSorted
      ? times
      : times
          .sort((a, b) => a.sequence - b.sequence)
          .filter((time, at) => time.sequence !== times[at - 1]?.sequence);
  }

  return { count, ofTrip, headsigns: [...headsignPlaces.keys()] };
}
