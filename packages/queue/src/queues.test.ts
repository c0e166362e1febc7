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
