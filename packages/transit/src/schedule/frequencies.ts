import { countCell, timeCell } from './cells.ts';
import { idFinder } from './references.ts';
import type { Trip } from './schedule.ts';
import { DAY_SECONDS } from './service-day.ts';
import type { TableReader } from './table.ts';

/** A day's departures are written out in memory, and one short row can stand for thousands. */
const MAX_DEPARTURES = 5e6;
const SHORTEST_HEADWAY = 10;

/** Gives the trips their frequencies. `tripPlaces` has null for a trip that was left out on purpose. */
export async function addFrequencies(
  reader: TableReader,
  trips: Pick<Trip, 'frequencies'>[],
  tripPlaces: Map<string, number | null>,
): Promise<void> {
  const findTrip = idFinder(reader, 'trip_id', tripPlaces);
  let departures = 0;

  await reader.read(
    {
      file: 'frequencies.txt',
      required: ['trip_id', 'start_time', 'end_time', 'headway_secs'],
      optional: ['exact_times'],
      mayBeMissing: true,
      maxRows: 1e6,
    },
    ([written = '', start = '', end = '', headway = '', exact = '']) => {
      const tripId = findTrip(written);
      if (tripId === undefined) return reader.warn('a row with an unknown trip_id was left out', written);

      const trip = trips[tripPlaces.get(tripId) ?? -1];
      if (!trip) return;

      const every = countCell(reader, headway);
      if (every < SHORTEST_HEADWAY)
        return reader.warn(`a headway under ${SHORTEST_HEADWAY} seconds was left out`, tripId);

      // 23:00 to 01:00 goes past midnight.
      const [from, until] = [timeCell(reader, start), timeCell(reader, end)];
      const to = until < from ? until + DAY_SECONDS : until;
      if ((departures += Math.max(0, to - from) / every) > MAX_DEPARTURES)
        reader.fail(`more departures than the limit of ${MAX_DEPARTURES.toLocaleString('en')}`);

      (trip.frequencies ??= []).push({ from, to, every, exact: exact === '1' });
    },
  );
}
