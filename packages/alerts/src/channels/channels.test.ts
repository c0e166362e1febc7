import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE, after } from '@mannerly/platform';
import { startFcm, startNtfy, startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, testDatabase } from '@mannerly/testing';
import { findSubscription, listDeliveries, vapidKeys } from '../index.ts';

let database, alerts, push, fcm, ntfy, hook;
const receivers = () => [push, fcm, ntfy, hook];

async function restart(env = {}) {
  await alerts?.courier.stop();
  alerts = await alertSimulation(database, { ...push.env, ...fcm.env, ...ntfy.env, ...env });
}

beforeAll(async () => {
  database = await testDatabase();
  [push, fcm, ntfy, hook] = await Promise.all([
    startPushService(),
    startFcm(),
    startNtfy('tk_default'),
    startWebhookReceiver(),
  ]);
});
beforeEach(async () => {
  await database.reset();
  await restart();
});
afterEach(() => {
  const violations = receivers().flatMap((receiver) => receiver.violations.splice(0));
  for (const receiver of receivers()) receiver.received.length = receiver.posts.length = 0;
  if (violations.length > 0) throw new Error(violations.join('\n'));
});
afterAll(async () => {
  await alerts.courier.stop();
  await Promise.all([...receivers(), database].map((part) => part.close()));
});

const open = () => listDeliveries(database.db, { limit: 10 });
const stored = ({ id }) => findSubscription(database.db, id, 'admin');

describe('Web Push', () => {
  test('the browser decrypts the words, the link and the credit', async () => {
    await alerts.subscribe({ channel: 'web-push', address: push.subscribe() });
    await alerts.publish({ expiresAt: after(alerts.clock.now(), HOUR) });

    expect(push.received).toMatchObject([
      { ttl: 3600, urgency: 'high', topic: push.received[0].message.tag },
    ]);
    expect(push.received[0].message).toMatchObject({
      type: 'notice',
      action: 'new',
      title: 'Objazd linii 1',
      body: 'Tramwaje kursują przez Żoliborz.',
      url: 'https://transit.example/1',
      source: 'City Transit',
      licence: { name: 'CC-BY-4.0', url: 'https://transit.example/terms' },
    });
  });

  test('the keys outlive a restart, and every state of a subject has one Topic', async () => {
    const { publicKey } = await vapidKeys(database.db);
    await alerts.subscribe({ channel: 'web-push', address: push.subscribe(publicKey) });
    await alerts.publish({});
    await restart();
    await alerts.publish({ action: 'ended' });
    await alerts.publish({ subject: 'notice:2' });

    const [first, second, other] = push.received.map(({ topic }) => topic);
    expect([second === first, other === first, push.received.length]).toEqual([true, false, 3]);
  });

  test.each([404, 410])('a %i removes the subscription', async (status) => {
    const subscription = await alerts.subscribe({ channel: 'web-push', address: push.subscribe() });
    push.fault({ status, times: 1 });
    await alerts.publish({});

    expect([await stored(subscription), await open()]).toEqual([null, []]);
  });

  test('an endpoint on a private address is not reached unless its range is allowed', async () => {
    await restart({ MANNERLY_ALLOW_NETWORKS: '' });
    await alerts.subscribe({ channel: 'web-push', address: push.subscribe() });
    await alerts.publish({});

    expect(push.posts).toEqual([]);
    expect((await open())[0].problem).toMatch(/private address/);
  });
});

describe('FCM', () => {
  test('data carries what a push is about, but for a list that is too long', async () => {
    const about = {
      noticeId: 'n1',
      lines: ['4', 'Z,1'],
      stops: Array.from({ length: 500 }, (_, n) => `${n}`),
    };
    await alerts.subscribe({ channel: 'fcm', address: { token: fcm.register() } });
    await alerts.publish({
      push: { title: 'T', body: 'B', url: null, source: 'City', licence: null, about },
    });

    expect(fcm.received[0].data).toMatchObject({ noticeId: 'n1', lines: '["4","Z,1"]' });
    expect(fcm.received[0].data).not.toHaveProperty('stops');
  });

  test('one access token serves many messages, each with its credit and expiry', async () => {
    for (const token of [fcm.register(), fcm.register()])
      await alerts.subscribe({ channel: 'fcm', address: { token } });
    await alerts.publish({ expiresAt: after(alerts.clock.now(), HOUR) });

    expect(fcm.posts.filter(({ path }) => path === '/token')).toHaveLength(1);
    expect(fcm.received).toHaveLength(2);
    expect(fcm.received[0]).toMatchObject({
      notification: {
        title: 'Objazd linii 1',
        body: 'Tramwaje kursują przez Żoliborz.\n\nCity Transit · CC-BY-4.0',
      },
      data: { type: 'notice', url: 'https://transit.example/1' },
      android: { ttl: '3600s', priority: 'HIGH' },
    });
  });

  test('a revoked access token is replaced', async () => {
    await alerts.subscribe({ channel: 'fcm', address: { token: fcm.register() } });
    await alerts.publish({});
    fcm.revokeAccess();
    await alerts.publish({ subject: 'notice:2' });
    await alerts.pass(MINUTE);

    expect(fcm.received).toHaveLength(2);
  });

  test('an unregistered device is removed, but a 404 for a wrong project removes nobody', async () => {
    const subscription = await alerts.subscribe({ channel: 'fcm', address: { token: 'device:uninstalled' } });
    await restart({
      MANNERLY_FCM_CREDENTIALS: fcm.env.MANNERLY_FCM_CREDENTIALS.replace('simulated-project', 'other'),
    });
    await alerts.publish({});
    expect(await stored(subscription)).not.toBeNull();

    await restart();
    await alerts.publish({ subject: 'notice:2' });
    expect(await stored(subscription)).toBeNull();
  });

  test('a broken key is reported without being quoted', async () => {
    await expect(restart({ MANNERLY_FCM_CREDENTIALS: '{"private_key": hunter2' })).rejects.toThrow(
      /^MANNERLY_FCM_CREDENTIALS must be(?!.*hunter2)/,
    );
  });
});

describe('ntfy', () => {
  test('anyone gets a topic of their own on the default server', async () => {
    const { ntfyUrl } = await alerts.subscribe({ channel: 'ntfy' });
    await alerts.publish({});

    expect(ntfy.received).toMatchObject([
      {
        title: 'Objazd linii 1',
        message: expect.stringContaining('City Transit · CC-BY-4.0'),
        click: 'https://transit.example/1',
      },
    ]);
    expect(ntfyUrl).toBe(`${ntfy.origin}/${ntfy.received[0].topic}`);
  });

  test("the default server's token goes to no other server", async () => {
    const other = await startNtfy();
    await alerts.subscribe({ channel: 'ntfy', address: { server: other.origin, topic: 'ops' } }, true);
    await alerts.publish({});
    await other.close();

    expect(other.received).toMatchObject([{ topic: 'ops' }]);
    expect(other.posts[0].headers.authorization).toBeUndefined();
  });
});

describe('webhooks', () => {
  test('the body is signed, and a typed loopback address needs no setting', async () => {
    await restart({ MANNERLY_ALLOW_NETWORKS: '' });
    await alerts.subscribe({ channel: 'webhook', address: { url: hook.url, secret: hook.secret } });
    await alerts.publish({});

    expect(hook.received).toEqual([
      {
        id: expect.any(String),
        type: 'notice',
        action: 'new',
        timestamp: '2027-03-01T08:00:00.000Z',
        data: { title: 'Objazd linii 1' },
      },
    ]);
  });

  const base64 = randomBytes(24).toString('base64');

  test.each([
    ['plain text', 'not-base64!', 'utf8'],
    ['base64 read as text', base64, 'utf8'],
    ['base64 decoded', base64, 'base64'],
  ])('a secret without the prefix verifies: %s', async (_, secret, encoding) => {
    const own = await startWebhookReceiver(Buffer.from(secret, encoding));
    await alerts.subscribe({ channel: 'webhook', address: { url: own.url, secret } });
    await alerts.publish({});
    await own.close();

    expect(own.received).toHaveLength(1);
  });

  test('a redirect is not followed', async () => {
    await alerts.subscribe({ channel: 'webhook', address: { url: hook.url, secret: hook.secret } });
    hook.fault({ status: 307, headers: { location: `${ntfy.origin}/` }, times: 1 });
    await alerts.publish({});

    expect(ntfy.posts).toEqual([]);
    expect(await open()).toMatchObject([{ state: 'retrying', problem: 'answered 307' }]);
  });
});

test('a push whose every field is too long fits each channel, and keeps the beginning of its text', async () => {
  const long = 'Żółć "ğış" 👩‍🔧\n'.repeat(2000);
  const link = (length) => `https://transit.example/${'a'.repeat(length)}`;
  await alerts.subscribe({ channel: 'web-push', address: push.subscribe() });
  await alerts.subscribe({ channel: 'fcm', address: { token: fcm.register() } });
  await alerts.subscribe({ channel: 'ntfy' });

  await alerts.publish({
    push: { title: long, body: long, source: long, url: link(970), licence: { name: long, url: link(270) } },
  });

  const bodies = [push.received[0].message.body, fcm.received[0].notification.body, ntfy.received[0].message];
  for (const [kept] of bodies.map((body) => body.split('…'))) {
    expect(kept.length).toBeGreaterThan(300);
    expect(long.startsWith(kept)).toBe(true);
  }
});
