import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, SECOND, after } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, testDatabase, waitFor } from '@mannerly/testing';
import {
  findSubscription,
  listDeliveries,
  pruneAlerts,
  receiverProblems,
  replayDeadLetters,
  sendNow,
  summariseDeliveries,
} from '../index.ts';
import { fanOut } from '../storage/fan-out.ts';
import { settle } from '../storage/settle.ts';
import { takeBatch } from './batch.ts';

let database, db, alerts, push, hook;

beforeAll(async () => ({ db } = database = await testDatabase()));
beforeEach(async () => {
  await database.reset();
  [push, hook] = await Promise.all([startPushService(), startWebhookReceiver()]);
  alerts = await alertSimulation(database, { ...push.env, MANNERLY_DELIVERY_TRIES: '4' });
});
afterEach(async () => {
  await Promise.all([push.close(), hook.close()]);
  await alerts.courier.stop();
});
afterAll(() => database.close());

const addHook = (to = hook) =>
  alerts.subscribe({ channel: 'webhook', address: { url: to.url, secret: to.secret } });
const addBrowser = (address = push.subscribe()) => alerts.subscribe({ channel: 'web-push', address });
const open = (filter = {}) => listDeliveries(db, { limit: 100, ...filter });
const replay = async () => {
  const result = await replayDeadLetters(db, {}, alerts.clock.now());
  await alerts.pass(0);

  return result;
};
const claimDeliveries = async (receiver, most) =>
  (await takeBatch(db, receiver, { toDevice: true }, most, alerts.clock.now())).sendings.flatMap(
    ({ claims }) => claims,
  );
const hookActions = () => hook.received.map(({ action }) => action);
const pushActions = () => push.received.map(({ message }) => message.action);

async function exhaustTries() {
  for (let tries = 0; tries < 8; tries += 1) await alerts.pass(MINUTE);
}

describe('retries', () => {
  test('each wait doubles, and every try carries the same id', async () => {
    await addHook();
    hook.fault({ status: 500, times: 3 });
    await alerts.publish({});

    for (const seconds of [1, 2, 4]) {
      const before = hook.posts.length;
      await alerts.pass(seconds * SECOND - 1);
      expect(hook.posts).toHaveLength(before);
      await alerts.pass((seconds * SECOND) / 5 + 1);
      expect(hook.posts).toHaveLength(before + 1);
    }

    expect(hook.posts.map(({ headers }) => headers['webhook-id'])).toEqual(
      Array(4).fill(hook.received[0].id),
    );
    expect(await open()).toEqual([]);
  });

  test('Retry-After holds back later events too', async () => {
    await addHook();
    hook.fault({ status: 429, headers: { 'retry-after': '600' }, times: 1 });
    await alerts.publish({});
    await alerts.publish({ action: 'ended' }, { subject: 'notice:2' });

    await alerts.pass(599 * SECOND);
    expect(hook.posts).toHaveLength(1);
    await alerts.pass(SECOND);
    expect(hook.received).toHaveLength(3);
  });

  test('Retry-After holds back what was already waiting', async () => {
    await addHook();
    hook.fault({ status: 503, headers: { 'retry-after': '600' } });
    await alerts.publish(...Array.from({ length: 40 }, (_, n) => ({ subject: `notice:${n}` })));
    expect(hook.posts).toHaveLength(8);

    hook.heal();
    await alerts.pass(600 * SECOND);
    expect(hook.received).toHaveLength(40);
  });

  test('"send now" ends the wait for a retry, but not a pause that the receiver asked for', async () => {
    await Promise.all([addHook(), addBrowser()]);
    hook.fault({ status: 500, times: 1 });
    push.fault({ status: 429, headers: { 'retry-after': '600' }, times: 1 });
    await alerts.publish({});

    expect(await sendNow(db, {}, alerts.clock.now())).toEqual({ due: 1, paused: 1 });
    await alerts.pass(0);
    expect([hook.received.length, push.posts.length]).toEqual([1, 1]);
  });

  test('a push expires unsent, while a webhook gets the event however late', async () => {
    await Promise.all([addHook(), addBrowser()]);
    await alerts.record({ expiresAt: after(alerts.clock.now(), MINUTE) });
    await alerts.pass(HOUR);

    expect([push.posts.length, hook.received.length]).toEqual([0, 1]);
    expect((await summariseDeliveries(db)).totals).toEqual([
      { channel: 'web-push', outcome: 'expired', total: 1 },
      { channel: 'webhook', outcome: 'delivered', total: 1 },
    ]);
  });
});

describe('dead letters', () => {
  test('one is visible after the last try, and a replay sends it with its old id', async () => {
    await addHook();
    hook.fault({ status: 500 });
    await alerts.publish({});
    await exhaustTries();

    const [dead] = await open({ state: 'dead' });
    expect(dead).toMatchObject({ attempts: 4, problem: 'answered 500', title: 'Objazd linii 1' });
    expect(hook.posts).toHaveLength(4);

    hook.heal();
    expect(await replay()).toEqual({ replayed: 1, replaced: 0, expired: 0 });
    expect(hook.received).toMatchObject([{ id: dead.eventId }]);
  });

  test('a replay never sends an old state after a newer one', async () => {
    await addHook();
    hook.fault({ status: 500, times: 4 });
    await alerts.publish({});
    await exhaustTries();
    await alerts.publish({ action: 'ended' });

    expect(await replay()).toEqual({ replayed: 0, replaced: 1, expired: 0 });
    expect(hookActions()).toEqual(['ended']);
  });

  test('a 410 switches a webhook off and tells the operator, and a replay brings it all that it missed', async () => {
    const { receiver } = await alerts.subscribe({
      channel: 'webhook',
      address: { url: hook.url, secret: hook.secret },
      topics: undefined,
    });
    await alerts.subscribe({ channel: 'web-push', address: push.subscribe(), topics: undefined }, true);
    hook.fault({ status: 410, times: 1 });
    await alerts.publish({});
    await alerts.publish({ action: 'ended' });
    await alerts.pass(HOUR);

    expect(hook.posts).toHaveLength(1);
    expect(await receiverProblems(db)).toEqual([
      expect.stringContaining(`${receiver} is switched off: it answered 410`),
    ]);
    expect(push.received.map(({ message }) => message.title)).toContain('A webhook is switched off');

    await replay();
    await alerts.pass(SECOND);
    const actionsOf = (type) =>
      hook.received.filter((event) => event.type === type).map(({ action }) => action);
    expect([actionsOf('notice'), actionsOf('source-health')]).toEqual([
      ['new', 'ended'],
      ['new', 'ended'],
    ]);
  });

  test('a 404 is tried again, and switches a webhook off only if it outlasts every try', async () => {
    const { id } = await addHook();
    hook.fault({ status: 404, times: 1 });
    await alerts.publish({});
    await alerts.pass(MINUTE);
    expect(hookActions()).toEqual(['new']);

    hook.fault({ status: 404 });
    await alerts.publish({ action: 'ended' });
    await exhaustTries();
    expect(await findSubscription(db, id, 'admin')).toMatchObject({ offReason: 'answered 404' });
  });

  test('a newer state that was not meant for a device does not cost it the older one', async () => {
    await addBrowser();
    push.fault({ status: 400, times: 1 });
    await alerts.publish({});
    await alerts.publish({ action: 'updated', silent: true }, { topics: ['line:city:2'] });

    expect(await replay()).toEqual({ replayed: 1, replaced: 0, expired: 0 });
    expect(pushActions()).toEqual(['new']);
  });
});

describe('order', () => {
  test('a webhook gets every state in order, even when the first fails', async () => {
    await addHook();
    hook.fault({ status: 500, times: 2 });
    await alerts.publish({}, { action: 'updated' }, { action: 'ended' });
    await exhaustTries();

    expect(hookActions()).toEqual(['new', 'updated', 'ended']);
  });

  test('a newer push replaces one that waits for a retry, without waiting itself', async () => {
    await addBrowser();
    push.fault({ status: 500, times: 1 });
    await alerts.publish({});
    await alerts.publish({ action: 'ended' });

    expect(pushActions()).toEqual(['ended']);
    expect(await open()).toEqual([]);
  });

  test("a newer push waits for an older one in another worker's hands, whose late result changes nothing", async () => {
    const { receiver } = await addBrowser();
    await alerts.record({});
    await fanOut(db, alerts.clock.now());
    const [claim] = await claimDeliveries(receiver, 10);

    await alerts.publish({ action: 'ended' });
    expect(push.posts).toEqual([]);

    await db.query(
      sql`UPDATE deliveries SET lease_expires_at = now() - interval '1 s' WHERE lease_token IS NOT NULL`,
    );
    await alerts.pass(0);
    const outcome = { kind: 'retried', problem: 'late', dueAt: alerts.clock.now() };
    await settle(db, receiver, [{ claim, outcome }], alerts.clock.now());
    await alerts.pass(HOUR);

    expect(pushActions()).toEqual(['ended']);
  });
});

describe('isolation', () => {
  test('a receiver that hangs delays neither another receiver nor its own other subscribers', async () => {
    const stuck = push.subscribe();
    await Promise.all([addHook(), addBrowser(stuck), addBrowser()]);
    hook.fault({ hang: true });
    push.fault({ hang: true }, new URL(stuck.endpoint).pathname);

    for (const [n, subject] of ['notice:1', 'notice:2'].entries()) {
      await alerts.record({ subject });
      void alerts.courier.deliverDue();
      await waitFor(async () => (await summariseDeliveries(db)).totals[0]?.total === n + 1);
    }

    // No request has timed out yet, so nothing waited for one.
    expect((await open()).map(({ attempts }) => attempts)).toEqual([0, 0, 0, 0]);
  });

  test('an alert for one person overtakes a large audience at the same push service', async () => {
    const { id, receiver } = await addBrowser();
    await db.query(sql`
      WITH crowd AS (
        INSERT INTO subscriptions (channel, address, destination, receiver, origin, types, created_at)
        SELECT channel, address, n, receiver, origin, types, created_at FROM subscriptions, generate_series(1, 2500) AS n
        RETURNING id)
      INSERT INTO subscription_topics SELECT topic, id FROM crowd, unnest('{line:big:1,line:big:2}'::text[]) AS topic`);

    await alerts.record({ subject: 'notice:big', topics: ['line:big:1', 'line:big:2'] });
    while (await fanOut(db, alerts.clock.now()));
    alerts.clock.advance(SECOND);
    await alerts.record({});
    await fanOut(db, alerts.clock.now());

    expect((await summariseDeliveries(db)).open).toEqual([{ receiver, state: 'waiting', count: 2501 }]);
    const first = await claimDeliveries(receiver, 64);
    expect(first.map((claim) => claim.subscriptionId)).toContain(id);
  });

  test('two schedulers and two workers send each event once', async () => {
    const second = await alertSimulation(database, push.env);
    await addHook();
    await alerts.record(
      ...Array.from({ length: 120 }, (_, n) => ({ subject: `notice:${n % 60}`, data: { n } })),
    );

    await Promise.all([alerts.courier.deliverDue(), second.courier.deliverDue()]);
    await second.courier.stop();

    const order = hook.received.map(({ data }) => data.n);
    expect([order.length, new Set(order).size]).toEqual([120, 120]);
    expect(order.filter((n) => n < 60 && order.indexOf(n) > order.indexOf(n + 60))).toEqual([]);
  });
});

test('over two months of events and failures, the tables stop growing', async () => {
  await Promise.all([addHook(), addBrowser()]);
  hook.fault({ status: 410 });
  push.fault({ status: 400 }, /^/);
  const sizes = [];

  // Long enough for the events that report both receivers to be dropped too.
  for (let day = 1; day <= 72; day += 3) {
    await alerts.publish({ subject: `notice:${day}` });
    alerts.clock.advance(3 * DAY);
    await pruneAlerts(db, alerts.settings, alerts.clock.now());
    sizes.push(
      ...(await db.query(
        sql`SELECT (SELECT count(*) FROM events) AS events, count(*) AS deliveries FROM deliveries`,
      )),
    );
  }

  // The webhook's dead letter for each event, and the device's for the last.
  expect(sizes.at(-1)).toEqual({ events: 10, deliveries: 11 });
  expect(sizes.at(-8)).toEqual(sizes.at(-1));
});
