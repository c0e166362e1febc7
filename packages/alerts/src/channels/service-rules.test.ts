import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { DAY, MINUTE, SECOND } from '@mannerly/platform';
import { startFcm, startNtfy, startPushService } from '@mannerly/simweb';
import { alertSimulation, testDatabase, waitFor } from '@mannerly/testing';
import {
  listDeliveries,
  listSubscriptions,
  pruneAlerts,
  readEvents,
  receiverProblems,
  replayDeadLetters,
  summariseDeliveries,
} from '../index.ts';

let database, db, alerts, push, fcm, ntfy;

async function restart(env = {}) {
  await alerts?.courier.stop();
  alerts = await alertSimulation(database, { ...push.env, ...fcm.env, ...ntfy.env, ...env });
}

beforeAll(async () => {
  ({ db } = database = await testDatabase());
  fcm = await startFcm();
});
beforeEach(async () => {
  await database.reset();
  [push, ntfy] = await Promise.all([
    startPushService(),
    startNtfy('tk_default', () => alerts.clock.now().getTime()),
  ]);
  fcm.received.length = fcm.posts.length = 0;
  fcm.acceptAgain();
  await restart();
});
afterEach(async () => {
  await Promise.all([push.close(), ntfy.close()]);
  await alerts.courier.stop();
});
afterAll(() => Promise.all([fcm.close(), database.close()]));

const addBrowser = (address = push.subscribe()) => alerts.subscribe({ channel: 'web-push', address });
const addApp = (token = fcm.register()) => alerts.subscribe({ channel: 'fcm', address: { token } });
const open = () => listDeliveries(db, { limit: 500 });
const subscribers = async () => (await listSubscriptions(db, { limit: 500 })).length;
const health = async () =>
  (await readEvents(db, { type: 'source-health', limit: 10 })).events.map(
    ({ action, data }) => `${data.name} ${action}`,
  );

describe('Web Push', () => {
  test("a long notice fits Mozilla's envelope for Android", async () => {
    await addBrowser();
    await alerts.publish({ push: { title: 'Objazd', body: 'x'.repeat(9000), source: 'City Transit' } });

    expect(push.violations).toEqual([]);
    expect(push.received[0].message.body.length).toBeGreaterThan(2500);
  });

  test("Microsoft's 406 is a pause, for as long as its Retry-After", async () => {
    await addBrowser();
    push.fault({ status: 406, headers: { 'retry-after': '120' }, times: 1 });
    await alerts.publish({});
    await alerts.pass(119 * SECOND);
    expect(push.posts).toHaveLength(1);

    await alerts.pass(SECOND);
    expect(push.received).toHaveLength(1);
  });

  test('more hanging endpoints than there are requests at once keep no healthy one waiting for their time-out', async () => {
    const address = push.subscribe();
    const { id, createdAt, activeAt, ...row } = await db.prisma.subscription.findUnique({
      where: { id: (await addBrowser(address)).id },
    });
    const hanging = Array.from({ length: 140 }, (_, n) => ({
      ...row,
      id: `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`,
      destination: String(n),
      address: { ...address, endpoint: `${push.origin}/hanging/${n}` },
      createdAt,
      activeAt,
    }));
    await db.prisma.subscription.createMany({ data: hanging });
    await db.prisma.subscriptionTopic.createMany({
      data: hanging.map((each) => ({ subscriptionId: each.id, topic: 'line:city:1' })),
    });
    push.fault({ hang: true }, /^\/hanging/);

    await alerts.record({});
    void alerts.courier.deliverDue();
    await waitFor(async () => (await summariseDeliveries(db)).totals.length > 0);

    expect((await summariseDeliveries(db)).totals).toEqual([
      { channel: 'web-push', outcome: 'delivered', total: 1 },
    ]);
    expect((await open()).filter(({ subscriptionId }) => subscriptionId !== id)).toHaveLength(140);
  });

  test('a service that refuses every push is reported, and one refused device is not', async () => {
    const { receiver } = await addBrowser();
    push.fault({ status: 403 });
    await alerts.publish({});
    expect(await health()).toEqual([]);

    for (let devices = 0; devices < 3; devices += 1) await addBrowser();
    await alerts.publish({ subject: 'notice:2' });
    await alerts.pass(0);
    expect(await health()).toEqual([`${receiver} new`]);
  });
});

describe('FCM', () => {
  const sends = () => fcm.posts.filter(({ path }) => path !== '/token').length;

  test('a 429 with no Retry-After means a minute', async () => {
    await addApp();
    fcm.refuseAll(429, 'RESOURCE_EXHAUSTED', 'QUOTA_EXCEEDED');
    await alerts.publish({});
    fcm.acceptAgain();
    await alerts.pass(59 * SECOND);
    expect(sends()).toBe(1);

    await alerts.pass(SECOND);
    expect(fcm.received).toHaveLength(1);
  });

  test.each([
    [2, 'with a new access token', ['UNAUTHENTICATED']],
    [1, "when Apple's key is at fault", ['UNAUTHENTICATED', 'THIRD_PARTY_AUTH_ERROR']],
  ])('a 401 is tried %i in all, %s', async (tries, _, error) => {
    await addApp();
    fcm.refuseAll(401, ...error);
    await alerts.publish({});
    for (let minutes = 0; minutes < 4; minutes += 1) await alerts.pass(MINUTE);

    expect([sends(), await open()]).toMatchObject([tries, [{ state: 'dead' }]]);
  });

  test('403s for the whole project, a month apart, remove nobody and are reported once', async () => {
    await Promise.all([addApp(), addApp()]);
    fcm.refuseAll(403, 'PERMISSION_DENIED');
    await alerts.publish({});
    await alerts.pass(31 * DAY);
    await alerts.publish({ subject: 'notice:2' });

    expect([await subscribers(), await health()]).toEqual([2, ['fcm new']]);
    expect(await receiverProblems(db)).toEqual([
      expect.stringContaining('fcm are not getting through (answered 403)'),
    ]);

    fcm.acceptAgain();
    expect(await replayDeadLetters(db, {}, alerts.clock.now())).toEqual({
      replayed: 2,
      replaced: 0,
      expired: 2,
    });
    await alerts.pass(0);
    await alerts.pass(0);
    expect([fcm.received.length, await health(), await receiverProblems(db)]).toEqual([
      2,
      ['fcm new', 'fcm ended'],
      [],
    ]);
  });

  test('a token that is not one is removed', async () => {
    await addApp('nonsense');
    await alerts.publish({});

    expect(await subscribers()).toBe(0);
  });
});

describe('ntfy', () => {
  const addRider = (request = {}) => alerts.subscribe({ channel: 'ntfy', ...request });

  test("two workers together keep to the server's limit, and use all of it", async () => {
    for (let riders = 0; riders < 65; riders += 1) await addRider();
    const second = await alertSimulation(database, ntfy.env);
    const pass = (ms) => Promise.all([alerts.pass(ms), second.pass(ms)]);
    await alerts.record({});
    await pass(0);
    expect(ntfy.received).toHaveLength(59);

    await pass(10 * SECOND);
    expect(ntfy.received).toHaveLength(61);
    await pass(20 * SECOND);
    await second.courier.stop();
    expect([ntfy.received.length, ntfy.posts.length]).toEqual([65, 65]);
  });

  test('where only we can publish, riders who want the same share a topic that none of them controls', async () => {
    await restart({ MANNERLY_NTFY_READ_ONLY: 'true' });
    const riders = [
      await addRider(),
      await addRider(),
      await addRider({ language: 'pl' }),
      await addRider({ topics: ['line:city:2'] }),
    ];
    await alerts.publish({});

    expect(riders.map(({ ntfyUrl }) => ntfyUrl === riders[0].ntfyUrl)).toEqual([true, true, false, false]);
    expect([riders.filter(({ token }) => token), ntfy.received.length]).toEqual([[], 2]);
  });

  test('elsewhere they never share one', async () => {
    expect((await addRider()).ntfyUrl).not.toBe((await addRider()).ntfyUrl);
  });
});

test('an anonymous subscription ends after 400 days in which it took no push', async () => {
  const used = await addBrowser();
  await alerts.subscribe({ channel: 'web-push', address: push.subscribe(), topics: ['line:city:2'] });
  const admins = await alerts.subscribe({ channel: 'web-push', address: push.subscribe(), topics: [] }, true);
  const leftAfter = async (ms) => {
    alerts.clock.advance(ms);
    await pruneAlerts(db, alerts.settings, alerts.clock.now());

    return (await listSubscriptions(db, { limit: 10 })).map(({ id }) => id);
  };

  expect(await leftAfter(399 * DAY)).toHaveLength(3);
  await alerts.publish({});
  expect(new Set(await leftAfter(2 * DAY))).toEqual(new Set([used.id, admins.id]));
});
