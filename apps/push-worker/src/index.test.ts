import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { PUSH_QUEUE, tickAlerts } from '@mannerly/alerts';
import { startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, testDatabase, testPlatform, waitFor } from '@mannerly/testing';
import { start } from './index.ts';

let database, platform, alerts, hook, worker;

beforeAll(async () => {
  [database, hook] = await Promise.all([testDatabase(), startWebhookReceiver()]);
  alerts = await alertSimulation(database);
  platform = await testPlatform(database, { MANNERLY_LOG_LEVEL: 'silent' });
  worker = await start({ ...platform, clock: alerts.clock });
});
afterAll(async () => {
  await Promise.all([worker.stop(), alerts.courier.stop(), hook.close()]);
  await platform.close();
  await database.close();
});

test('a job is named for its receiver, shows progress until it has sent, and ends with a result or a cause', async () => {
  const add = (name) =>
    alerts.subscribe({
      channel: 'webhook',
      address: { url: `${hook.origin}/${name}`, secret: hook.secret, name },
    });
  await Promise.all([add('slow'), add('broken')]);
  hook.fault({ delayMs: 2500, times: 1 }, '/slow');
  hook.fault({ status: 500 }, '/broken');
  await alerts.record({}, { subject: 'notice:2' });
  await tickAlerts(platform, alerts.clock.now());

  const queue = platform.queues.queue(PUSH_QUEUE);
  const done = await waitFor(async () => (await queue.getCompleted())[0]);
  const failed = await waitFor(async () => (await queue.getFailed())[0]);

  expect(done).toMatchObject({ name: `webhook ${hook.origin} (slow)`, returnvalue: { delivered: 2 } });
  expect(done.progress).toEqual({ delivered: 1 });
  expect(failed).toMatchObject({
    name: `webhook ${hook.origin} (broken)`,
    failedReason: 'Nothing was delivered: answered 500',
  });
});

test('a receiver gets a second job, and no more, when its first one does not start', async () => {
  const queue = platform.queues.queue(PUSH_QUEUE);
  await worker.stop();
  await database.db.prisma.subscription.deleteMany();
  await alerts.subscribe({ channel: 'webhook', address: { url: hook.url } });
  await alerts.record({ subject: 'notice:3' });
  const jobs = [];

  for (const ms of [0, 1000, 2000, 60_000]) {
    alerts.clock.advance(ms);
    await tickAlerts(platform, alerts.clock.now());
    jobs.push(await queue.getWaitingCount());
  }

  expect(jobs).toEqual([1, 1, 2, 2]);
});
