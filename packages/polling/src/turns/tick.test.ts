import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { HOUR, SECOND, after } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { wakeLanes } from '@mannerly/fetcher';
import { testDatabase, testPlatform, waitFor } from '@mannerly/testing';
import { createTicker, queueOf, startTurns } from '@mannerly/polling';

let database, platform;

beforeAll(async () => (platform = await testPlatform((database = await testDatabase()))));
afterAll(async () => {
  await platform.close();
  await database.close();
});

const wake = (host, kind, inMs) => wakeLanes(platform.db, [{ host, kind }], after(new Date(), inMs));

test('any number of ticks give a due host one job, longest waiting first, and a host not yet due none', async () => {
  await wake('later.example', 'crawl', HOUR);
  await wake('second.example:8080', 'crawl', -SECOND);
  await wake('first.example', 'crawl', -HOUR);
  const queue = platform.queues.queue(queueOf('crawl'));

  await createTicker(platform)();
  await Promise.all([createTicker(platform)(), createTicker(platform)()]);

  expect((await queue.getWaiting()).map((job) => job.data.host)).toEqual([
    'first.example',
    'second.example:8080',
  ]);
});

test('a tick says whether a host is overdue', async () => {
  const tickFor = (host) => createTicker(platform, { kind: 'crawl', queue: 'own', hosts: () => [host] })();
  await wake('overdue.example', 'crawl', -SECOND);
  await wake('ahead.example', 'crawl', HOUR);

  expect([await tickFor('overdue.example'), await tickFor('ahead.example')]).toEqual([true, false]);
});

test('a queue that was emptied is rebuilt from the database', async () => {
  await wake('lost.example', 'download', -SECOND);
  const queue = platform.queues.queue(queueOf('download'));

  await createTicker(platform)();
  await queue.obliterate({ force: true });
  await createTicker(platform)();

  expect(await queue.getWaitingCount()).toBe(1);
});

test('after an outage, a lease that ran out is left to its holder for a few seconds', async () => {
  const queue = platform.queues.queue(queueOf('notices'));
  const db = { query: platform.db.query };
  const tick = createTicker({ ...platform, db });
  const now = jest.spyOn(performance, 'now');
  const tickAt = (seconds) => (now.mockReturnValue(seconds * SECOND), tick());

  try {
    await tickAt(0);
    db.query = () => Promise.reject(new Error('away'));
    await expect(tickAt(30)).rejects.toThrow('away');

    db.query = platform.db.query;
    await wake('held.example', 'notices', -SECOND);
    await db.query(sql`UPDATE lanes SET lease_expires_at = now() WHERE host = 'held.example'`);
    for (const seconds of [40, 44]) await tickAt(seconds);
    expect(await queue.getWaitingCount()).toBe(0);

    await tickAt(46);
    expect(await queue.getWaitingCount()).toBe(1);
  } finally {
    now.mockRestore();
  }
});

test('a host with more to do shortly gets its next turn then, with no tick and never early', async () => {
  const lateness = [];
  let dueAt = new Date();
  await wake('busy.example', 'realtime', 0);

  const worker = startTurns(platform, 'realtime', async () => {
    lateness.push(Date.now() - dueAt.getTime());
    return lateness.length < 3 ? (dueAt = after(new Date(), 200)) : null;
  });
  await createTicker(platform)();
  await waitFor(() => lateness.length === 3);
  await worker.stop();

  expect(Math.min(...lateness)).toBeGreaterThanOrEqual(-5);
});
