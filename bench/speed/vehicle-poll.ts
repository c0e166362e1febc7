// What a worker does with a JSON feed's answer, from its bytes to the state that it stores. HTTP and SQL are left out.
import { bodyOf } from '@mannerly/net';
import { expectShortLivedWork } from '@mannerly/platform';
import { fixAt, realtimeFeed, seeded, simulatedCity, warsawFeed, zipFiles } from '@mannerly/simweb';
import {
  decodeSnapshot,
  followFeed,
  packFollowed,
  readSchedule,
  serviceOf,
  timetableOf,
  unpackTracking,
} from '@mannerly/transit';
import { type Row, figure } from './row.ts';

const LINES = 100;
const PER_LINE = 20;
const STOPS = 40;
/** In seconds. */
const BETWEEN_STOPS = 70;
const TRIP = (STOPS - 1) * BETWEEN_STOPS;
const WITH_LAYOVER = TRIP + 370;
const POLL_EVERY = 10;
const MIDNIGHT = Date.parse('2027-03-01T00:00:00Z') / 1000;
const NOON = MIDNIGHT + 12 * 3600;
const POLLS = { toSettle: 30, measured: 30 };

/** Each vehicle runs to and fro on its line. */
function busCity(namesBrigade: (line: number) => boolean) {
  const city = simulatedCity({ lines: LINES, stopsPerLine: STOPS, headway: 86_400 });
  const random = seeded('vehicles');
  const clockTime = (at: number) => new Date(at * 1000).toISOString().slice(11, 19);

  const vehicles = Array.from({ length: LINES * PER_LINE }, (_, number) => {
    const [line, brigade] = [number % LINES, Math.floor(number / LINES)];
    const trips = Array.from({ length: 12 }, (_trip, turn) => ({
      ...city.trips[2 * line + (turn % 2)]!,
      id: `${number}-${turn}`,
      startsAt: NOON + (turn - 6) * WITH_LAYOVER + (2 * WITH_LAYOVER * brigade) / PER_LINE + line,
    }));

    return { id: `${number}`, line: line + 1, brigade, trips, delay: Math.round(120 * random()) };
  });
  const all = vehicles.flatMap(({ id: block, brigade, trips }) =>
    trips.map((trip) => ({ ...trip, block, brigade })),
  );

  const files = {
    ...city.files,
    'trips.txt': [
      'route_id,service_id,trip_id,shape_id,block_id,block_short_name',
      ...all.map(
        ({ line, id, direction, block, brigade }) =>
          `R${line},daily,${id},${line}-${direction},${block},${brigade}`,
      ),
    ].join('\n'),
    'stop_times.txt': [
      'trip_id,arrival_time,departure_time,stop_id,stop_sequence',
      ...all.flatMap(({ id, startsAt, stopIds }) =>
        stopIds.map(
          (stop, place) => `${id},${clockTime(startsAt + place * BETWEEN_STOPS)},,${stop},${place}`,
        ),
      ),
    ].join('\n'),
  };

  const running = (at: number) =>
    vehicles.map((each) => ({
      ...each,
      trip: each.trips.findLast(({ startsAt }) => startsAt + each.delay <= at)!,
    }));

  return {
    archive: zipFiles(files),

    vehicles: (at: number) =>
      warsawFeed(
        running(at).map(({ id, line, brigade, delay, trip: { road, startsAt } }) => ({
          vehicle: id,
          line: `${line}`,
          brigade: namesBrigade(line) ? `${brigade}` : '',
          at,
          ...fixAt(road, road.stops.at(-1)! * Math.min(1, (at - startsAt - delay) / TRIP), 10, random),
        })),
      ),

    updates: (at: number) =>
      realtimeFeed(
        at,
        running(at).map(({ id, trip, delay }) => ({ id, tripUpdate: { trip: { tripId: trip.id }, delay } })),
      ),
  };
}

function timed<T>(cpuMs: number[], work: () => T): T {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  cpuMs.push((user + system) / 1000);

  return result;
}

async function measure(fleet: string, namesBrigade: (line: number) => boolean): Promise<[Row, Row]> {
  const city = busCity(namesBrigade);
  const timetables = [timetableOf((await readSchedule(bodyOf(city.archive))).schedule, 1)];
  const cpuMs = { poll: [] as number[], predictions: [] as number[], updates: [] as number[] };
  const states: { vehicles?: Buffer; updates?: Buffer } = {};
  let assigned = 0;

  function poll(feed: keyof typeof states, bytes: Buffer, at: number) {
    const moment = { snapshot: decodeSnapshot(bytes), timetables, at, now: at, othersHaveVehicles: false };
    const followed = followFeed(states[feed] ? unpackTracking(states[feed]) : null, moment);
    states[feed] = packFollowed(followed).tracking;

    return followed;
  }

  for (let count = 0; count < POLLS.toSettle + POLLS.measured; count++) {
    const at = NOON + count * POLL_EVERY;
    const bytes = city.vehicles(at);
    const followed = timed(cpuMs.poll, () => poll('vehicles', bytes, at));
    assigned = followed.assigned ?? 0;

    timed(cpuMs.predictions, () => {
      for (const { calls } of serviceOf([followed.tracking], timetables, at).trips.values()) calls();
    });

    poll('updates', city.updates(at), at);
    timed(cpuMs.updates, () => unpackTracking(states.updates!));
  }

  const mean = (all: number[]) => all.slice(POLLS.toSettle).reduce((sum, ms) => sum + ms) / POLLS.measured;
  const [polling, predicting] = [mean(cpuMs.poll), mean(cpuMs.predictions)];

  return [
    {
      work: `A poll of 2,000 vehicles with no trip ids, ${fleet} (${figure(100 * assigned)}% assigned), without HTTP and SQL`,
      ours: `${figure(polling, 'ms')} CPU, and ${figure(predicting, 'ms')} when every coming call's prediction is read`,
      target: '100 ms',
      met: polling + predicting < 100,
    },
    {
      work: 'Its look at the state of a feed of 2,000 trip updates',
      ours: `${figure(mean(cpuMs.updates), 'ms')} CPU`,
    },
  ];
}

export async function vehiclePoll(): Promise<Row[]> {
  // As a worker does.
  expectShortLivedWork();
  const [known, lookAtUpdates] = await measure('all with a brigade', () => true);
  const [mixed] = await measure('half with none', (line) => line % 2 === 0);

  return [known, mixed, lookAtUpdates];
}
