import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { SOURCE_KINDS } from '@mannerly/bots';
import { createTicker, queueOf, startTurns } from '@mannerly/polling';
import { startSite } from '@mannerly/simweb';
import { applySources, testDatabase, testPlatform, waitFor } from '@mannerly/testing';
import { transitBot } from '@mannerly/transit';
import { visitsTo } from './world.ts';

let database, platform, site, worker;

beforeAll(async () => {
  platform = await testPlatform((database = await testDatabase()));
  site = await startSite();
  worker = startTurns(platform, 'download', transitBot(platform).works.download);
});

afterAll(async () => {
  await worker.stop();
  await Promise.all([platform.close(), site.close()]);
  await database.close();
});

test('a paused queue starts nothing, a site’s failure fails its job, and Retry asks for nothing early', async () => {
  const queue = platform.queues.queue(queueOf('download'));
  site.fault('/gtfs.zip', { status: 503 });
  await applySources(platform, SOURCE_KINDS, {
    transit: [{ id: 'tram', operator: 'Trams', schedule: `${site.url}/gtfs.zip` }],
  });

  await queue.pause();
  await createTicker(platform)();
  expect(await queue.getJobCountByTypes('waiting')).toBe(1);
  expect(site.log).toEqual([]);

  await queue.resume();
  await waitFor(() => queue.getFailedCount());
  const [failed] = await queue.getFailed();
  expect(failed).toMatchObject({ name: site.host, failedReason: `${site.url}/gtfs.zip: answered 503` });

  await failed.retry();
  await waitFor(() => queue.getCompletedCount());
  expect(visitsTo(site, '/gtfs.zip')).toHaveLength(1);
});
