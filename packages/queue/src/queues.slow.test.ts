import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createLog, readSettings } from '@mannerly/platform';
import { raw, sql } from '@mannerly/db';
import { testDatabase, waitFor } from '@mannerly/testing';
import { Redis } from 'ioredis';
import { openQueues } from './index.ts';

let database, queues;

beforeAll(async () => {
  database = await testDatabase();
  queues = openQueues(readSettings(database.env), database.db, createLog('silent'));
});

afterAll(async () => {
  await queues.close();
  await database.close();
});

test('stopping a worker signals its running job and waits for it', async () => {
  const steps = [];
  const worker = queues.work('stopping', { concurrency: 1 }, async (data, stopping) => {
    steps.push(data.name);
    await new Promise((resolve) => stopping.addEventListener('abort', () => setTimeout(resolve, 50)));
    steps.push('handed back');
  });

  await queues.queue('stopping').add('job', { name: 'started' });
  await waitFor(() => steps.length);
  await worker.stop();

  expect(steps).toEqual(['started', 'handed back']);
});

test('jobs with one deduplication id are one job until its time is up', async () => {
  const queue = queues.queue('deduplicated');
  const add = (id) => queue.add('turn', {}, { deduplication: { id, ttl: 1500 } });

  await Promise.all([add('a.example'), add('a.example'), add('b.example')]);
  expect(await queue.getWaitingCount()).toBe(2);

  await waitFor(async () => (await add('a.example')) && (await queue.getWaitingCount()) > 2);
  expect(await queue.getWaitingCount()).toBe(3);
});

test('the limiter bounds how fast all workers together start jobs', async () => {
  const starts = [];
  const options = { concurrency: 10, limiter: { max: 2, duration: 400 } };
  const workers = [1, 2].map(() => queues.work('limited', options, async () => void starts.push(Date.now())));

  const addedAt = Date.now();
  await queues.queue('limited').addBulk(Array.from({ length: 8 }, () => ({ name: 'turn', data: {} })));
  await waitFor(() => starts.length === 8);
  await Promise.all(workers.map((worker) => worker.stop()));

  expect(starts[7] - addedAt).toBeGreaterThanOrEqual(3 * 400 - 10);
});

test('a delayed job does not start before its time', async () => {
  let startedAt;
  const worker = queues.work('delayed', { concurrency: 1 }, async () => void (startedAt = Date.now()));

  const addedAt = Date.now();
  await queues.queue('delayed').add('turn', {}, { delay: 600 });
  await waitFor(() => startedAt);
  await worker.stop();

  expect(startedAt - addedAt).toBeGreaterThanOrEqual(600);
});

/** Every row or key that the back end holds for a queue, and every entry of a stream. */
async function heldFor(name) {
  const { REDIS_URL, MANNERLY_QUEUE_PREFIX } = database.env;

  if (!REDIS_URL) {
    const tables = await database.db.query(sql`
      SELECT table_name AS name FROM information_schema.columns WHERE table_schema = 'bullmq' AND column_name = 'queue'`);
    const rows = tables.map((table) => `SELECT FROM bullmq.${table.name} WHERE queue = '${name}'`);

    return (await database.db.query(raw(rows.join(' UNION ALL ')))).length;
  }

  const redis = new Redis(REDIS_URL);
  const prefix = `${MANNERLY_QUEUE_PREFIX}:${name}:`;
  const [keys, events] = await Promise.all([redis.keys(`${prefix}*`), redis.xlen(`${prefix}events`)]);
  redis.disconnect();

  return keys.length + events;
}

test('a queue does not grow with the jobs that it has finished or failed', async () => {
  const queue = queues.queue('growing');
  let done = 0;
  const worker = queues.work('growing', { concurrency: 10 }, async () => {
    if (++done % 2) throw new Error('failed');
  });

  for (let round = 1; round <= 8; round++) {
    await queue.addBulk(
      Array.from({ length: 40 }, (_, host) => ({
        name: 'turn',
        data: {},
        opts: { jobId: `${host}@${round}`, deduplication: { id: `${host}-${round}` } },
      })),
    );
    await waitFor(() => done === 40 * round);
  }
  await worker.stop();

  expect(await queue.getJobCounts('completed', 'failed')).toEqual({ completed: 100, failed: 100 });
  // Besides those, each job logs at least four events, and the log is trimmed in chunks.
  expect(await heldFor('growing')).toBeLessThan(200 + 500);
});
