import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, SECOND } from '@mannerly/platform';
import { peak, realtimeFeed, startSite, streetSchedule, zipFiles } from '@mannerly/simweb';
import {
  asked,
  follow,
  lineNames,
  restart,
  seconds,
  site,
  status,
  system,
  useCollector,
  waits,
} from '../../test/collector.ts';

useCollector();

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
      await restart();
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
