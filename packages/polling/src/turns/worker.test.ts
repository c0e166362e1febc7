import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { HOUR, InputError, after } from '@mannerly/platform';
import { wakeLanes } from '@mannerly/fetcher';
import { startSite } from '@mannerly/simweb';
import { testDatabase, testPlatform, waitFor } from '@mannerly/testing';
import { createTicker, startTurns } from '@mannerly/polling';

let database, platform, site, worker;

beforeAll(async () => {
  platform = await testPlatform((database = await testDatabase()));
  site = await startSite();
});
afterEach(() => worker?.stop());
afterAll(async () => {
  await Promise.all([platform.close(), site.close()]);
  await database.close();
});

/** A due host with a queue of its own. */
async function dueHost(host) {
  const name = `own-${host.replace(':', '-')}`;
  await wakeLanes(platform.db, [{ host, kind: 'crawl' }], new Date());

  return {
    queue: platform.queues.queue(name),
    tick: () => createTicker(platform, { kind: 'crawl', queue: name, hosts: () => [host] })(),
    work: (work) => (worker = startTurns(platform, 'crawl', work, { queue: name })),
  };
}

const first = (find) => waitFor(async () => (await find())[0]);

test('a finished job stays, named for its host, with what it did and when the host is next due', async () => {
  const { queue, tick, work } = await dueHost(site.host);
  const next = after(new Date(), HOUR);
  site.set('/page', 'words');

  work(async (turn) => {
    await turn.get(new URL(`${site.url}/page`), { maxBytes: 100, timeoutMs: 5000, typedUrl: site.url });
    turn.report.count('pages');
    await first(async () => (await queue.getActive()).filter((job) => job.progress.pages === 1));

    return next;
  });
  await tick();

  await first(() => queue.getCompleted());
  expect(await queue.getCompleted()).toMatchObject([
    {
      name: site.host,
      returnvalue: { pages: 1, outcomes: { robots: 1, changed: 1 }, next: next.toISOString() },
    },
  ]);
});

test('a turn’s error fails its job with the cause, and Retry runs the turn again', async () => {
  const { queue, tick, work } = await dueHost('faulty.example');
  let turns = 0;

  work(async () => {
    if (++turns === 1) throw new Error('the cause');

    return null;
  });
  await tick();
  await first(() => queue.getFailed());

  const [failed] = await queue.getFailed();
  expect(failed.failedReason).toBe('the cause');
  await failed.retry();
  await first(() => queue.getCompleted());
  expect(turns).toBe(2);
});

test.each([
  ['finished', async () => ({ skipped: true })],
  ['failed', () => Promise.reject(new InputError('away'))],
])('a kept job that %s without a turn does not keep its host from the next one', async (how, handle) => {
  const { queue, tick } = await dueHost(`${how}.example`);
  worker = platform.queues.work(queue.name, { concurrency: 1 }, handle);

  await tick();
  await waitFor(() => queue.getJobCountByTypes('completed', 'failed'));
  await worker.stop();
  await tick();

  expect(await queue.getJobCountByTypes('waiting', 'delayed')).toBe(1);
});

test.each([
  ['removes a waiting job', async (queue) => (await queue.getWaiting())[0].remove()],
  ['empties the queue', (queue) => queue.drain(true)],
  ['cleans its waiting jobs', (queue) => queue.clean(0, 1000, 'waiting')],
])('a host is offered again after the operator %s', async (name, remove) => {
  const { queue, tick } = await dueHost(`${name.split(' ')[0]}.example`);
  await tick();
  await remove(queue);
  expect(await queue.getWaitingCount()).toBe(0);

  await tick();
  expect(await queue.getWaitingCount()).toBe(1);
});
