// Stops' boards over HTTP, on Brooklyn's schedule in a weekday's morning rush, with a bus on every trip under way.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bodyOf } from '@mannerly/net';
import { SECOND, readSettings, simulatedClock } from '@mannerly/platform';
import { openPlatform, passTime } from '@mannerly/polling';
import { realtimeFeed, startSite } from '@mannerly/simweb';
import { NO_WORK_LIMIT } from '@mannerly/testing';
import { type Board, transitBot } from '@mannerly/transit';
import { createServer } from '../../apps/server/src/server.ts';
import { readSchedule } from '../../packages/transit/src/schedule/read-schedule.ts';
import { isoDate, weekday } from '../../packages/transit/src/schedule/service-day.ts';
import {
  type Timetable,
  departuresOfAll,
  timetableOf,
} from '../../packages/transit/src/schedule/timetable.ts';
import { storeSchedule } from '../../packages/transit/src/storage/schedules.ts';
import { addTransit } from './gtfs-import.ts';
import { withRig } from './rig.ts';
import { type Row, figure, note, percentile } from './row.ts';

const WEDNESDAY = 2;
const ALERTS = 30;
/** Between two rounds the feed is polled, so each round's first request has a new state to unpack. */
const ROUNDS = 10;
const BOARDS_A_ROUND = 100;
const POLL_EVERY_MS = 30 * SECOND;
const TARGET_MS = 20;

/** Each bus is up to four minutes late, on a straight line between its stops. */
function vehiclesAt(timetable: Timetable, now: number) {
  const { patterns, stops } = timetable.schedule;

  return departuresOfAll([timetable], now).flatMap(({ trip, day, startsAt, timing }) => {
    const elapsed = now - startsAt - (trip.start % 240);
    const places = patterns[trip.pattern]!.stops;
    const next = places.findIndex((_, place) => timing[2 * place]! > elapsed);
    if (next < 1) return [];

    const [from, to] = [stops[places[next - 1]!]!, stops[places[next]!]!];
    const share = (elapsed - timing[2 * next - 2]!) / (timing[2 * next]! - timing[2 * next - 2]!);
    const position = {
      latitude: from.lat! + share * (to.lat! - from.lat!),
      longitude: from.lon! + share * (to.lon! - from.lon!),
    };
    const named = { tripId: trip.id, startDate: isoDate(day).replaceAll('-', '') };

    return { id: trip.id, vehicle: { vehicle: { id: trip.id }, trip: named, position, timestamp: now } };
  });
}

function alertsOf({ schedule }: Timetable) {
  return schedule.routes.slice(0, ALERTS).map(({ id, name }) => ({
    id,
    alert: {
      informedEntity: [{ routeId: id }],
      headerText: { translation: [{ text: `${name} is diverted` }] },
    },
  }));
}

async function timed(url: string): Promise<{ ms: number; body: Buffer }> {
  const startedAt = performance.now();
  const response = await fetch(url);
  const body = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`${url} failed: ${body.toString()}`);

  return { ms: performance.now() - startedAt, body };
}

export async function departures(folder: string): Promise<Row[]> {
  note('asking for departures on the Brooklyn schedule');
  const read = await readSchedule(bodyOf(readFileSync(resolve(folder, 'schedules/mta-brooklyn-bus.zip'))));
  const timetable = timetableOf(read.schedule, 0);
  const { startsOn, stops } = read.schedule;
  const day = startsOn + 7 + WEDNESDAY - weekday(startsOn);
  const clock = simulatedClock(isoDate(day));
  clock.advance((timetable.startOf(day) + 8 * 3600) * SECOND - clock.now().getTime());
  const seconds = () => Math.floor(clock.now().getTime() / SECOND);

  const site = await startSite();
  site.set('/live.pb', () => ({
    body: realtimeFeed(seconds(), [...vehiclesAt(timetable, seconds()), ...alertsOf(timetable)]),
  }));

  return withRig(async (rig) => {
    const settings = readSettings({ ...rig.env, ...NO_WORK_LIMIT, MANNERLY_LOG_LEVEL: 'error' });
    const platform = { ...(await openPlatform(settings, { clock })), clock };
    const { works } = transitBot(platform);
    const server = await createServer(platform);

    try {
      await addTransit(platform, 'brooklyn', { realtime: [`${site.url}/live.pb`] });
      await storeSchedule(platform.db, { sourceId: 'brooklyn', ...read }, clock.now());
      await passTime(platform, works, 6 * POLL_EVERY_MS);

      const origin = await server.listen({ host: '127.0.0.1', port: 0 });
      const boardUrl = (count: number) =>
        `${origin}/api/v1/stops/brooklyn/${stops[(count * 7919) % stops.length]!.id}/departures`;
      const first = await timed(boardUrl(0));
      const [boardMs, feedMs] = [[] as number[], [] as number[]];
      let [predicted, cpuMs] = [0, 0];

      async function askForBoards() {
        for (let count = 0; count < BOARDS_A_ROUND; count++) {
          const { ms, body } = await timed(boardUrl(boardMs.length));
          const board = JSON.parse(body.toString()) as Board;

          boardMs.push(ms);
          if (board.departures.some(({ status }) => status === 'predicted')) predicted++;
        }
      }

      for (let round = 0; round < ROUNDS; round++) {
        await passTime(platform, works, POLL_EVERY_MS);

        const before = process.cpuUsage();
        cpuMs += (await rig.measure(askForBoards)).cpuMs;
        const { user, system } = process.cpuUsage(before);
        cpuMs += (user + system) / 1000;

        feedMs.push((await timed(`${origin}/gtfs-rt/brooklyn/trip-updates.pb`)).ms);
      }

      const slow = percentile(boardMs, 0.95);
      const buses = vehiclesAt(timetable, seconds()).length;

      return [
        {
          work: `A stop’s departures in Brooklyn, 95th percentile (${buses} buses; ${figure((100 * predicted) / boardMs.length)}% of boards have predictions)`,
          ours: figure(slow, 'ms'),
          beside: `Median: ${figure(percentile(boardMs, 0.5), 'ms')}`,
          target: `Under ${TARGET_MS} ms`,
          met: slow < TARGET_MS,
        },
        { work: '… its CPU, with Postgres and the client', ours: figure(cpuMs / boardMs.length, 'ms') },
        { work: '… a server’s first, which loads the schedule', ours: figure(first.ms, 'ms') },
        { work: '… `trip-updates.pb` made afresh, median', ours: figure(percentile(feedMs, 0.5), 'ms') },
      ];
    } finally {
      await Promise.all([server.close(), site.close()]);
      await platform.close();
    }
  });
}
