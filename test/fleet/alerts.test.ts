import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import {
  PUSH_QUEUE,
  readAlertSettings,
  recordEvents,
  subscribe,
  subscriptionRequest,
} from '@mannerly/alerts';
import { raw, sql } from '@mannerly/db';
import { startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { TEST_CONTACT, sampleEvent, startCli, testDatabase, testPlatform, waitFor } from '@mannerly/testing';

let database, db, platform, hook, push;
const running = new Set();

beforeAll(async () => {
  ({ db } = database = await testDatabase());
  if (db.embedded) throw new Error('Set TEST_DATABASE_URL and TEST_REDIS_URL.');
});
beforeEach(async () => {
  await database.reset();
  [hook, push] = await Promise.all([startWebhookReceiver(), startPushService()]);
  platform = await testPlatform(database, push.env);

  const how = { settings: readAlertSettings(platform.settings), admin: true, now: new Date() };
  for (const request of [
    { channel: 'webhook', address: { url: hook.url, secret: hook.secret } },
    { channel: 'web-push', address: push.subscribe() },
  ]) {
    await subscribe(db, subscriptionRequest.parse(request), how);
  }
});
afterEach(async () => {
  await Promise.all([...running].map((app) => end(app)));
  await Promise.all([hook, push, platform].map((part) => part.close()));
});
afterAll(() => database.close());

async function run(name) {
  const app = startCli(['run', name], { ...database.env, ...push.env, MANNERLY_CONTACT: TEST_CONTACT });
  running.add(app);
  await waitFor(() => app.output.stderr.includes('"running"'));

  return app;
}

function end(app, signal = 'SIGKILL') {
  running.delete(app);
  app.child.kill(signal);

  return app.exited;
}

/** Each subject has a source of its own, so that the device's limit holds none back. */
function record(subject, action = 'new') {
  const event = sampleEvent(new Date(), { subject, action, data: { subject } });

  return recordEvents(db, [{ ...event, push: { ...event.push, source: subject } }], new Date());
}

const copiesOf = (subject) => hook.received.filter(({ data }) => data.subject === subject);
const exists = async (query) => (await db.query(query)).length > 0;
const isBlockedOn = (table) =>
  exists(sql`
    SELECT FROM pg_locks WHERE NOT granted AND relation = ${table}::regclass
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`);
const isClaimBlocked = () =>
  exists(sql`
    SELECT FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE NOT granted AND datname = current_database() AND query LIKE '%AS withheld%'`);
const isDrained = async () =>
  !(await exists(sql`SELECT FROM deliveries UNION ALL SELECT FROM events WHERE rank IS NOT NULL`));

/** Locks a table, so that a process stands still at the step that needs it. */
function whileLocked(table, mode, work) {
  return db.transaction(async (tx) => {
    await tx.query(raw(`LOCK TABLE ${table} IN ${mode} MODE`));
    await work();
  });
}

test('a kill at any step loses no alert, and a repeat carries the same id', async () => {
  await record('while fanning out');
  await whileLocked('deliveries', 'SHARE', async () => {
    const scheduler = await run('scheduler');
    await waitFor(() => isBlockedOn('deliveries'));
    await end(scheduler);
  });
  await run('scheduler');

  const queue = platform.queues.queue(PUSH_QUEUE);
  await waitFor(async () => (await queue.getWaitingCount()) >= 2);
  await queue.obliterate({ force: true });

  await record('while claiming');
  await waitFor(() => exists(sql`SELECT FROM deliveries WHERE subject = 'while claiming'`));
  await waitFor(async () => (await queue.getWaitingCount()) >= 2);
  await whileLocked('events', 'ACCESS EXCLUSIVE', async () => {
    const worker = await run('push-worker');
    await waitFor(isClaimBlocked);
    await end(worker);
  });
  expect(hook.posts).toEqual([]);

  let worker = await run('push-worker');
  await waitFor(isDrained);
  hook.fault({ hang: true, times: 1 });
  push.fault({ hang: true, times: 1 });
  const pushedBefore = push.received.length;
  await record('while sending');
  await waitFor(() => copiesOf('while sending').length > 0 && push.received.length > pushedBefore);
  await end(worker);
  await record('while sending', 'ended');

  worker = await run('push-worker');
  await waitFor(isDrained);
  await whileLocked('delivery_counts', 'SHARE', async () => {
    await record('before storing');
    await waitFor(async () => copiesOf('before storing').length > 0 && isBlockedOn('delivery_counts'));
    await end(worker);
  });

  await run('push-worker');
  await waitFor(isDrained);

  const events = await db.query(sql`SELECT id, subject, action FROM events ORDER BY position`);
  const idsOf = (subject) => events.filter((event) => event.subject === subject).map(({ id }) => id);
  const gotOf = (subject) => copiesOf(subject).map(({ id }) => id);
  const [sent, ended] = idsOf('while sending');

  expect(gotOf('while fanning out')).toEqual(idsOf('while fanning out'));
  expect(gotOf('while claiming')).toEqual(idsOf('while claiming'));
  expect(gotOf('while sending')).toEqual([sent, sent, ended]);
  expect(gotOf('before storing')).toEqual([...idsOf('before storing'), ...idsOf('before storing')]);
  expect(new Set(push.received.map(({ message }) => message.id))).toEqual(
    new Set(events.map(({ id }) => id)),
  );
});

test('workers that are killed again and again under load deliver every state in order', async () => {
  hook.fault({ delayMs: 40 });
  push.fault({ delayMs: 40 });
  await run('scheduler');
  const subjects = Array.from({ length: 60 }, (_, n) => `notice:${n}`);

  for (const [round, action] of ['new', 'updated', 'ended'].entries()) {
    const workers = await Promise.all([run('push-worker'), run('push-worker')]);
    const before = hook.received.length;
    for (const subject of subjects) await record(subject, action);

    await waitFor(() => hook.received.length > before);
    await delay(round * 25);
    await Promise.all(workers.map((worker) => end(worker)));
  }
  await run('push-worker');
  await waitFor(isDrained);

  for (const subject of subjects) {
    const copies = copiesOf(subject);
    expect(copies.map(({ action }) => action).join(' ')).toMatch(/^(new )+(updated )+(ended ?)+$/);
    expect(new Set(copies.map(({ id }) => id)).size).toBe(3);
  }
  const lastOfEach = new Map(push.received.map(({ message }) => [message.tag, message.action]));
  expect([...lastOfEach.values()]).toEqual(subjects.map(() => 'ended'));
});

test('a worker that is told to stop while a receiver hangs exits cleanly and hands the alert on', async () => {
  const [, worker] = await Promise.all([run('scheduler'), run('push-worker')]);
  hook.fault({ hang: true, times: 1 });
  await record('stopping');
  await waitFor(() => hook.received.length === 1);

  expect((await end(worker, 'SIGTERM')).code).toBe(0);
  expect(await exists(sql`SELECT FROM deliveries WHERE lease_token IS NOT NULL`)).toBe(false);

  await run('push-worker');
  await waitFor(isDrained);
  expect(hook.received).toHaveLength(2);
});
