import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { findNotices } from '@mannerly/notices';
import {
  ALLOW_LOOPBACK,
  gaps,
  peak,
  realtimeFeed,
  startBusOperator,
  startSite,
  streetSchedule,
  zipFiles,
} from '@mannerly/simweb';
import { passTime } from '@mannerly/polling';
import { sourceStatuses } from '@mannerly/sources';
import { simulation, testDatabase } from '@mannerly/testing';
import { findLines, scopeOf, streamArrivals, transitBot, transitKind, transitUpkeep } from '../index.ts';

let database, system, site;

const open = (clock) =>
  simulation(database, {
    kinds: [transitKind],
    works: (platform) => transitBot(platform).works,
    clock,
    env: {
      BUS_KEY: 'hush-1234',
      ...ALLOW_LOOPBACK,
      MANNERLY_LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'silent',
    },
  });
const seconds = () => system.clock.now().getTime() / SECOND;
const asked = (path, method = 'GET') =>
  site.log.filter((line) => line.path === path && line.method === method);
const waits = (lines) => gaps(lines).map((gap) => gap / SECOND);
const status = async () =>
  (await sourceStatuses(system.db, { kinds: [transitKind], now: system.clock.now() }))[0];
const events = () =>
  system.db.query(sql`SELECT type, action, topics, push, created_at, expires_at FROM events ORDER BY serial`);
const lineNames = async () =>
  (
    await findLines(await scopeOf(system.db, { admin: true }, system.clock.now()), { limit: 9, offset: 0 })
  ).map(({ name }) => name);
const serve = (files) => site.set('/gtfs.zip', { body: zipFiles(files) });

function follow(feeds, more = {}) {
  const realtime = feeds.map((feed) => `${site.url}/${feed}.pb`);

  return system.apply({
    transit: [{ id: 'city', operator: 'City Buses', schedule: `${site.url}/gtfs.zip`, realtime, ...more }],
  });
}

async function arrivals() {
  const all = [];
  for await (const page of streamArrivals(system.db, {})) all.push(...page);

  return all;
}

async function begin() {
  await database.reset();
  system = await open();
  site = await startBusOperator({
    now: () => system.clock.now(),
    lines: 2,
    stopsPerLine: 8,
    headway: 600,
    publishEvery: 30,
  });
}

const end = () => Promise.all([system.close(), site.close()]);

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());
beforeEach(begin);
afterEach(end);

describe('promises', () => {
  test('a feed is polled at its publishing rate, and the rate is followed when it changes', async () => {
    site.feeds.publishEvery = 15;
    await follow(['vehicles']);
    await system.pass(3 * MINUTE);
    expect(waits(asked('/vehicles.pb')).slice(-5)).toEqual([15, 15, 15, 15, 15]);

    site.feeds.publishEvery = 60;
    await system.pass(9 * MINUTE);
    const all = waits(asked('/vehicles.pb'));

    expect(Math.min(...all)).toBeGreaterThanOrEqual(10);
    for (const wait of all.slice(-4)) expect(Math.abs(wait - 60)).toBeLessThanOrEqual(2);
    expect((await status()).details.realtime).toMatchObject([{ periodSeconds: 60, matchedShare: 1 }]);
  });

  test('a feed that publishes the same content again keeps its beat', async () => {
    const updates = site.fleet.updates(seconds());
    site.set('/updates.pb', () => ({ body: realtimeFeed(seconds() - ((seconds() + 5) % 60), updates) }));
    await follow(['updates']);
    await system.pass(7 * MINUTE);

    expect((await status()).details.realtime).toMatchObject([{ periodSeconds: 60 }]);
  });

  test('an archive is downloaded once a day, whatever restarts or fails afterwards', async () => {
    let version = 0;
    site.set('/gtfs.zip', () => ({ body: `not a zip ${version++}`, etag: false }));
    await follow([]);

    for (let restarts = 0; restarts < 3; restarts++) {
      await system.pass(17 * HOUR);
      await system.close();
      system = await open(system.clock);
      await follow([], { language: `l${restarts}` });
    }

    expect(asked('/gtfs.zip')).toHaveLength(3);
    expect(Math.min(...waits(asked('/gtfs.zip')))).toBeGreaterThanOrEqual(DAY / SECOND);
  });

  test('an attempt that got no archive does not use up the day', async () => {
    site.fault('/gtfs.zip', { status: 503, times: 2 });
    await follow([]);
    await system.pass(10 * MINUTE);

    expect(asked('/gtfs.zip').map((line) => line.status)).toEqual([503, 503, 200]);
    expect(await lineNames()).toEqual(['1', '2']);
  });

  test('a server that ignores conditional headers is asked with HEAD first', async () => {
    site.set('/gtfs.zip', { body: zipFiles(streetSchedule()), ignoresConditions: true });
    await follow([]);
    await system.pass(2.5 * DAY);
    site.set('/gtfs.zip', { body: zipFiles(site.city.files), ignoresConditions: true });
    await system.pass(DAY);

    expect(site.log.filter(({ path }) => path === '/gtfs.zip').map(({ method }) => method)).toEqual([
      'GET',
      'HEAD',
      'HEAD',
      'HEAD',
      'GET',
    ]);
    expect(await lineNames()).toEqual(['1', '2']);
  });

  test('errors back off exponentially up to five minutes', async () => {
    site.fault('/vehicles.pb', { status: 500 });
    await follow(['vehicles']);
    await system.pass(16 * MINUTE);

    expect(waits(asked('/vehicles.pb'))).toEqual([20, 40, 80, 160, 300, 300]);
  });

  test.each([401, 403])('a %i on one feed backs off that feed and not the one beside it', async (status) => {
    site.fault('/vehicles.pb', { status });
    await follow(['vehicles', 'updates']);
    await system.pass(8 * MINUTE);
    const untilNow = [...asked('/updates.pb'), { at: seconds() * SECOND }];

    expect(waits(asked('/vehicles.pb'))).toEqual([30, 60, 120, 240]);
    expect(asked('/updates.pb').length).toBeGreaterThanOrEqual(16);
    expect(Math.max(...waits(untilNow))).toBeLessThanOrEqual(30);
  });

  test('a host has two realtime requests in flight at most', async () => {
    site.fault(/\.pb$/, { together: 2, delayMs: 80 });
    await follow(['vehicles', 'updates', 'alerts'], { schedule: undefined });
    await system.pass(0);

    expect(site.log.filter(({ path }) => path.endsWith('.pb'))).toHaveLength(3);
    expect(peak(site.log)).toBe(2);
  });

  test('a key goes to its own host and no other, and is never shown', async () => {
    const mirror = await startSite({ content: () => ({ body: realtimeFeed(seconds(), []) }) });
    site.fault('/vehicles.pb?key=hush-1234', { redirect: `${mirror.url}/vehicles.pb`, status: 302 });
    await follow([], {
      realtime: `${site.url}/vehicles.pb?key=\${BUS_KEY}`,
      headers: { 'x-api-key': '${BUS_KEY}' },
    });
    await system.pass(SECOND).finally(mirror.close);

    expect(asked('/vehicles.pb?key=hush-1234')[0].headers['x-api-key']).toBe('hush-1234');
    expect(mirror.log.at(-1).path).toBe('/vehicles.pb');
    expect(JSON.stringify([mirror.log, await status()])).not.toContain('hush');
  });
});

describe('schedules', () => {
  test('a broken archive leaves the last good schedule, and status names the file and line', async () => {
    await follow([]);
    await system.pass(0);
    serve(streetSchedule({ 'stop_times.txt': 'out,noon,,F,9\n' }));
    await system.pass(DAY + MINUTE);

    expect(await lineNames()).toEqual(['1', '2']);
    expect((await status()).warning).toContain('stop_times.txt line 14');
  });

  test('the operator hears once of archives that cannot be imported, and of the next that can', async () => {
    await follow([]);
    for (const files of [
      {},
      { 'stop_times.txt': 'out,noon,,F,9\n' },
      { 'stop_times.txt': 'out,dusk,,F,9\n' },
      {},
    ]) {
      serve(streetSchedule(files));
      await system.pass(DAY - MINUTE);
    }

    const events = await system.db.query(
      sql`SELECT action FROM events WHERE type = 'source-health' ORDER BY serial`,
    );
    expect(events).toEqual([{ action: 'new' }, { action: 'ended' }]);
  });

  test('a source that has left sources.yaml is listed only when asked for by name', async () => {
    await follow([]);
    await system.pass(0);
    const { id } = await status();
    await system.apply({ transit: [] });
    const listed = async (source?: string) =>
      (await scopeOf(system.db, { admin: false, source }, system.clock.now())).sources;

    expect(await listed()).toEqual([]);
    expect(await listed(id)).toHaveLength(1);
  });

  test("one that starts in the future does not displace today's until then", async () => {
    await follow([]);
    await system.pass(0);
    serve(streetSchedule({ 'feed_info.txt': 'feed_start_date\n20270304\n' }));
    await system.pass(2 * DAY);
    await transitUpkeep(system.db, 30, system.clock.now());
    expect(await lineNames()).toEqual(['1', '2']);

    await system.pass(2 * DAY);
    await transitUpkeep(system.db, 30, system.clock.now());
    expect(await lineNames()).toEqual(['7']);
    expect(await system.db.query(sql`SELECT FROM schedules`)).toHaveLength(1);
  });

  test('a new encoding setting is applied to the kept archive, with no second download', async () => {
    serve({
      ...streetSchedule(),
      'routes.txt': Buffer.from('route_id,route_short_name\nR7,\xa3\n', 'latin1'),
    });
    await follow([]);
    await system.pass(0);
    expect((await status()).stuck).toMatch(/routes\.txt.*`encoding`/);

    await follow([], { encoding: 'windows-1250' });
    await transitBot(system).importArchives();

    expect([await lineNames(), asked('/gtfs.zip').length]).toEqual([['Ł'], 1]);
  });
});

describe('realtime', () => {
  test('three workers that take the polls in turn, one dying in the middle of a write, store what one worker does', async () => {
    await follow(['vehicles', 'updates']);
    await system.pass(10 * MINUTE);
    // The dead worker's poll is made up later, so the two runs stop at different points of the last minute.
    const settled = async () =>
      (await arrivals()).filter(
        ({ departedAt, arrivedAt }) => (departedAt ?? arrivedAt) < '2027-03-01T08:08',
      );
    const alone = await settled();
    await end();

    await begin();
    const bots = [1, 2, 3].map(() => transitBot(system).works);
    let turns = 0;
    const dies = (turn) => ({
      ...turn,
      commit: (work) =>
        turn.commit(async (tx) => {
          await work(tx);
          const [{ wrote }] = await tx.query(
            sql`SELECT bool_or(xmin = pg_current_xact_id()::xid) AS wrote FROM arrivals`,
          );
          if (wrote && bots.length === 3 && bots.pop()) throw new Error('killed');
        }),
    });
    const realtime = (turn) => bots[turns++ % bots.length].realtime(turns > 12 ? dies(turn) : turn);

    await follow(['vehicles', 'updates']);
    await passTime(system, { download: bots[0].download, realtime }, 10 * MINUTE);

    expect(bots).toHaveLength(2);
    expect(alone.filter(({ basis }) => basis === 'position').length).toBeGreaterThan(10);
    expect(await settled()).toEqual(alone);
  });

  test.each([
    ['between stops', (calls) => Math.round((calls[2].departedAt + calls[3].arrivedAt) / 2)],
    ['at a stop', (calls) => calls[3].arrivedAt],
  ])('a blockage %s is pushed within five minutes, and once more when it ends', async (_, when) => {
    const [{ calls }] = site.fleet.journeys(seconds(), seconds());
    const blockedAt = when(calls);
    site.fleet.block('1', blockedAt, blockedAt + 330);
    await follow(['vehicles']);
    await system.db.query(sql`
      INSERT INTO sources (id, kind, name, host, config, origin)
      VALUES ('news', 'notices', 'City Buses', 'news.example', '{}', 'api')`);
    await system.pass((blockedAt - seconds()) * SECOND + 10 * MINUTE);
    const [opened, ...rest] = await events();

    expect(opened).toMatchObject({
      type: 'disruption',
      action: 'new',
      topics: expect.arrayContaining(['line:city:1', 'line:news:1']),
    });
    expect(opened.push.body).toContain('our own measurement');
    expect(opened.createdAt.getTime() / SECOND - blockedAt).toBeLessThanOrEqual(300);
    expect(rest).toMatchObject([{ type: 'disruption', action: 'ended' }]);
  });

  test('a stale feed is a feed problem, and an open disruption then expires with no all-clear', async () => {
    site.fleet.cancel('1-0-28800');
    await follow(['updates']);
    await system.pass(MINUTE);
    site.set('/updates.pb', { body: realtimeFeed(seconds(), site.fleet.updates(seconds())) });
    await system.pass(6 * MINUTE);
    expect((await status()).stuck).toContain('stale');

    system.clock.advance(HOUR);
    await transitUpkeep(system.db, 30, system.clock.now());
    const all = await events();

    expect(all.map(({ type, action }) => `${type} ${action}`)).toEqual([
      'disruption new',
      'source-health new',
      'disruption ended',
    ]);
    expect(all[2].expiresAt < system.clock.now()).toBe(true);
  });

  test('status says when vehicles are reported and there is no schedule to measure them by', async () => {
    await follow(['vehicles'], { schedule: undefined });
    await system.pass(MINUTE);

    expect(await status()).toMatchObject({ warning: expect.stringContaining('no schedule'), coverage: null });
  });

  test('status says when the header time is frozen or in milliseconds', async () => {
    const frozenAt = seconds() * 1000;
    site.set('/vehicles.pb', () => ({ body: realtimeFeed(frozenAt, site.fleet.vehicles(seconds())) }));
    await follow(['vehicles']);
    await system.pass(4 * MINUTE);

    expect((await status()).warning).toMatch(/frozen.*milliseconds/);
    expect((await arrivals()).length).toBeGreaterThan(3);
  });

  test('status says when the header time runs backwards, until it moves on again', async () => {
    const earlier = seconds() - 60;
    await follow(['vehicles']);
    await system.pass(MINUTE);
    site.set('/vehicles.pb', { body: realtimeFeed(earlier, site.fleet.vehicles(earlier)) });
    await system.pass(MINUTE);
    expect((await status()).warning).toContain('ran backwards');

    site.unset('/vehicles.pb');
    await system.pass(MINUTE);
    expect((await status()).warning).toBeNull();
  });

  test("alerts become notices, and a stop's followers get those of its lines", async () => {
    const alert = (id, text) => ({
      id,
      alert: {
        informedEntity: [{ routeId: 'R2' }],
        headerText: {
          translation: [
            { language: 'en', text },
            { language: 'pl', text: `PL ${text}` },
          ],
        },
      },
    });
    site.feeds.alerts.push(alert('old', 'Works'));
    await follow(['alerts'], { language: 'pl' });
    await system.pass(MINUTE);
    site.feeds.alerts.push(alert('new', 'Detour'));
    await system.pass(MINUTE);

    expect(await events()).toMatchObject([
      {
        type: 'notice',
        action: 'new',
        topics: expect.arrayContaining(['line:city:2']),
        push: { title: 'PL Detour' },
      },
    ]);
    expect(
      await system.db.query(sql`SELECT also_gets FROM topic_links WHERE followed = 'stop:city:2-3'`),
    ).toEqual([{ alsoGets: 'line:city:2' }]);
    expect(Math.min(...waits(asked('/alerts.pb')))).toBeGreaterThanOrEqual(10);
  });

  test.each([
    ['a full feed', {}, (alerts) => alerts],
    ['a differential feed', { incrementality: 'DIFFERENTIAL' }, (alerts) => alerts.slice(-1)],
  ])(
    'alerts that appear in %s while its first schedule is awaited are pushed once it is there',
    async (_, header, listed) => {
      const alerts = [];
      site.fault('/gtfs.zip', { status: 503, times: 3 });
      await follow(['alerts']);

      for (const text of ['Works', 'Detour', 'Closure']) {
        const headerText = { translation: [{ text }] };
        alerts.push({ id: text, alert: { informedEntity: [{ routeId: 'R2' }], headerText } });
        site.set('/alerts.pb', { body: realtimeFeed(seconds(), listed(alerts), header) });
        await system.pass(MINUTE);
      }
      expect(await lineNames()).toEqual([]);
      await system.pass(2 * MINUTE);

      const pushed = (await events()).filter(({ type }) => type === 'notice');
      expect(pushed.map(({ action, push }) => `${action} ${push.title}`).sort()).toEqual([
        'new Closure',
        'new Detour',
      ]);
      expect(pushed[0].topics).toContain('line:city:2');
      expect(await findNotices(system.db, {}, { limit: 9 }, system.clock.now())).toHaveLength(3);
    },
  );

  test.each([
    ['expire in silence once their feed is taken off the source', ['vehicles'], 'expired'],
    ['stay active when their feed moves to another address', ['moved'], 'active'],
  ])('alerts %s', async (_, feeds, expected) => {
    const alert = { id: 'a', alert: { headerText: { translation: [{ text: 'Works' }] } } };
    site.feeds.alerts.push(alert);
    site.set('/moved.pb', { body: realtimeFeed(seconds(), [alert]) });
    await follow(['alerts']);
    await system.pass(MINUTE);
    await follow(feeds);
    await system.pass(MINUTE);
    system.clock.advance(DAY);

    expect(await findNotices(system.db, {}, { limit: 9 }, system.clock.now())).toMatchObject([
      { status: expected },
    ]);
    expect(await events()).toEqual([]);
  });

  test('an alert that a differential feed does not repeat has not ended', async () => {
    const publish = (text) => {
      const alert = { id: text, alert: { headerText: { translation: [{ text }] } } };
      site.set('/alerts.pb', { body: realtimeFeed(seconds(), [alert], { incrementality: 'DIFFERENTIAL' }) });
    };
    publish('Works');
    await follow(['alerts']);
    await system.pass(MINUTE);
    publish('Detour');
    await system.pass(MINUTE);

    expect(await events()).toMatchObject([{ action: 'new', push: { title: 'Detour' } }]);
  });

  test('old arrivals are dropped, and their summaries stay', async () => {
    await follow(['vehicles']);
    await system.pass(4 * MINUTE);
    await transitBot(system).summarise();
    const summed = () => system.db.query(sql`SELECT sum(arrivals) FROM punctuality_hours WHERE stop_id = ''`);
    const { length } = await arrivals();

    await transitUpkeep(system.db, 30, new Date(seconds() * SECOND + 30 * DAY));
    expect(await arrivals()).toHaveLength(length);
    await transitUpkeep(system.db, 30, new Date(seconds() * SECOND + 32 * DAY));
    expect([await arrivals(), await summed()]).toEqual([[], [{ sum: length }]]);
  });
});
