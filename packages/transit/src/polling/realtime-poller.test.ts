import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { realtimeFeed } from '@mannerly/simweb';
import { passTime } from '@mannerly/polling';
import {
  arrivals,
  begin,
  end,
  events,
  follow,
  seconds,
  site,
  status,
  system,
  useCollector,
} from '../../test/collector.ts';
import { transitBot, transitUpkeep } from '../index.ts';

useCollector();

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
