import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createLog, readSettings } from '@mannerly/config';
import { testDatabase, waitFor } from '@mannerly/testing';
import { openQueues } from './index.ts';

let database, queues;

beforeAll(async () => {
  database = await testDatabase();
  queues = openQueues(readSettings(database.env), database.db.connection, createLog('silent'));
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
