import { setTimeout as delay } from 'node:timers/promises';
import { type Sql, sql } from '@mannerly/db';
import { realtimeFeed, simulatedCity, startSite, zipFiles } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { addTransit } from './gtfs-import.ts';
import { runPeer } from './peer.ts';
import { withRig } from './rig.ts';
import { type Row, figure, note } from './row.ts';

const TRIPS = 2000;
const STOPS_LISTED = 20;
const STOPS = 40;
const LINES = 100;
/** In seconds. Each trip passes a stop, and its delay changes, at every tenth publication. */
const PUBLISH_EVERY = 10;
const BETWEEN_STOPS = 100;
/** Several feeds share the cost of an idle scheduler and queue, as they do in use. */
const FEEDS = 20;
/** From the last import until every trip has passed a stop, so that the fleet's first sighting is not counted as polls. */
const WARM_UP_MS = (BETWEEN_STOPS + PUBLISH_EVERY) * 1000;
/** Long enough to include the hourly summaries' upkeep. */
const MEASURED_MS = 120_000;
/** With polling stopped, first to settle and then to measure what the same processes use anyway. */
const IDLE_MS = 20_000;

function operator(startedAt: number) {
  const midnight = startedAt - (startedAt % 86_400);
  const trips = Array.from({ length: TRIPS }, (_, number) => ({
    id: `weekday-trip-${number}`,
    line: (number % LINES) + 1,
    startsAt: startedAt - PUBLISH_EVERY * (number % 10) - BETWEEN_STOPS * (number % 7),
  }));

  const clockTime = (at: number) =>
    `${Math.floor((at - midnight + 86_400) / 3600)}:${new Date(at * 1000).toISOString().slice(14, 19)}`;
  const stopTimes = trips.flatMap(({ id, line, startsAt }) =>
    Array.from(
      { length: STOPS },
      (_, stop) => `${id},${clockTime(startsAt + stop * BETWEEN_STOPS)},,${line}-${stop + 1},${stop + 1}`,
    ),
  );

  const archive = zipFiles({
    ...simulatedCity({ lines: LINES, stopsPerLine: STOPS, headway: 86_400 }).files,
    'trips.txt': ['route_id,service_id,trip_id', ...trips.map(({ id, line }) => `R${line},daily,${id}`)].join(
      '\n',
    ),
    'stop_times.txt': ['trip_id,arrival_time,departure_time,stop_id,stop_sequence', ...stopTimes].join('\n'),
  });

  function entity({ id, line, startsAt }: (typeof trips)[number], at: number) {
    const next = Math.floor((at - startsAt) / BETWEEN_STOPS) + 1;
    const delay = -((next * 7 + line) % 30);
    const stopTimeUpdate = Array.from({ length: STOPS_LISTED }, (_, ahead) => {
      const event = { time: startsAt + (next + ahead) * BETWEEN_STOPS + delay, delay };

      return {
        stopSequence: next + ahead + 1,
        stopId: `${line}-${next + ahead + 1}`,
        arrival: event,
        departure: event,
      };
    });

    return { id, tripUpdate: { trip: { tripId: id, routeId: `R${line}` }, stopTimeUpdate } };
  }

  let published = { at: 0, body: Buffer.alloc(0) as Buffer };

  return ({ pathname }: URL) => {
    if (pathname === '/gtfs.zip') return { body: archive, gzip: false as const };
    if (pathname !== '/updates.pb') return null;

    const at = Math.floor(Date.now() / 1000 / PUBLISH_EVERY) * PUBLISH_EVERY;
    if (published.at !== at)
      published = {
        at,
        body: realtimeFeed(
          at,
          trips.map((trip) => entity(trip, at)),
        ),
      };

    return { body: published.body };
  };
}

export async function gtfsPoll(): Promise<Row[]> {
  const content = operator(Math.floor(Date.now() / 1000));
  const sites = await Promise.all(Array.from({ length: FEEDS }, () => startSite({ content })));
  const polls = () =>
    sites.flatMap(({ log }) => log.filter(({ path, status }) => path === '/updates.pb' && status === 200))
      .length;

  note('polling trip updates for five minutes');
  const ours = await withRig(async (rig) => {
    const count = async (rows: Sql) =>
      (await rig.platform.db.query<{ count: number }>(sql`SELECT count(*) FROM ${rows}`))[0]!.count;
    const arrivals = () => count(sql`arrivals`);
    await Promise.all([rig.run('scheduler'), rig.run('gtfs-worker')]);

    for (const [number, { url }] of sites.entries())
      await addTransit(rig.platform, `feed-${number}`, {
        schedule: `${url}/gtfs.zip`,
        realtime: [`${url}/updates.pb`],
      });
    await waitFor(
      async () => (await delay(500), (await count(sql`schedules WHERE ready`)) === FEEDS),
      300_000,
    );
    await delay(WARM_UP_MS);

    const before = { polls: polls(), arrivals: await arrivals() };
    const { cpuMs, parts, wallMs } = await rig.measure(() => delay(MEASURED_MS));
    const made = polls() - before.polls;
    const shares = Object.entries(parts).map(([name, ms]) => `${name} ${figure(ms / made)}`);

    const stored = (await arrivals()) - before.arrivals;

    await rig.platform.db.query(sql`UPDATE feeds SET active = false`);
    await delay(IDLE_MS);
    await rig.platform.db.query(sql`DELETE FROM summary_backlogs`);
    const idle = await rig.measure(() => delay(IDLE_MS));
    const idleMs = (idle.cpuMs / idle.wallMs) * wallMs;

    return { cpuMs: cpuMs / made, idleMs: idleMs / made, shares, arrivals: stored / made };
  });

  const { url } = sites[0]!;
  const input = { archive: { url: `${url}/gtfs.zip` }, updates: `${url}/updates.pb`, polls: 10 };
  const peer = await runPeer<{ pollCpuMs: number; stored: number }>('node-gtfs', 'run.js', input);
  await Promise.all(sites.map((site) => site.close()));
  if (peer.stored < TRIPS * STOPS_LISTED) throw new Error('node-gtfs did not store the updates.');

  return [
    {
      work: `A poll of 2,000 trips with 20 stops each, a tenth changed (${figure(ours.arrivals)} arrivals stored)`,
      ours: `${figure(ours.cpuMs, 'ms')} CPU (${ours.shares.join(', ')}), of which ${figure(ours.idleMs, 'ms')} is spent with no polls too`,
      beside: `node-gtfs: ${figure(peer.pollCpuMs, 'ms')}`,
      target: 'A fifteenth',
      met: ours.cpuMs * 15 <= peer.pollCpuMs,
    },
  ];
}
