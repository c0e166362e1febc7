import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, testDatabase } from '@mannerly/testing';
import { applyWebhooks, findSubscription, readEvents, sendTest } from '../index.ts';
import { watchedTopics, watchedTopicsUnder, webhookEntry, replaceTopicLinks } from '../index.ts';

let database, db, alerts, push, hook, env;

beforeAll(async () => ({ db } = database = await testDatabase()));
beforeEach(async () => {
  await database.reset();
  [push, hook] = await Promise.all([startPushService(), startWebhookReceiver()]);
  env = { ...push.env, HOOK_URL: hook.url, HOOK_SECRET: hook.secret };
  alerts = await alertSimulation(database, env);
});
afterEach(() => Promise.all([alerts.courier.stop(), push.close(), hook.close()]));
afterAll(() => database.close());

/** Subscribes a browser, and gives a way to ask which actions it has been pushed. */
async function browser(request, admin = false) {
  const address = push.subscribe();
  await alerts.subscribe({ channel: 'web-push', address, ...request }, admin);

  return () =>
    push.received
      .filter(({ endpoint }) => endpoint === address.endpoint)
      .map(({ message }) => message.action);
}

const counts = (...browsers) => browsers.map((heard) => heard().length);

function apply(entries) {
  const parsed = entries.map((entry) => webhookEntry.parse(entry));

  return db.transaction((tx) => applyWebhooks(tx, parsed, { env, now: alerts.clock.now() }));
}

describe('who gets an event', () => {
  test('followers of any of its topics, once each, if they want its type', async () => {
    const both = await browser({ topics: ['operator:city', 'line:city:1'] });
    const otherLine = await browser({ topics: ['line:city:11'] });
    const otherType = await browser({ events: ['disruption'] });
    await alerts.publish({});

    expect(counts(both, otherLine, otherType)).toEqual([1, 0, 0]);
  });

  test('a threshold lets through only values at or under it', async () => {
    const [any, equal, lower] = await Promise.all(
      [null, '100', '99.99'].map((threshold) => browser({ topics: [{ topic: 'product:7', threshold }] })),
    );
    await alerts.publish({ type: 'price-drop', topics: ['product:7'], value: '100.00' });

    expect(counts(any, equal, lower)).toEqual([1, 1, 0]);
  });

  test('a threshold fires when it is crossed, and not again for each further drop', async () => {
    const [any, target] = await Promise.all(
      [null, '100'].map((threshold) => browser({ topics: [{ topic: 'product:7', threshold }] })),
    );
    const drop = (previousValue, value) =>
      alerts.publish({ type: 'price-drop', topics: ['product:7'], previousValue, value });

    await drop('120', '101');
    await drop('101', '100');
    await drop('100', '99');
    expect(counts(any, target)).toEqual([3, 1]);

    await drop('130', '95');
    expect(counts(any, target)).toEqual([4, 2]);
  });

  test('a silent event goes to webhooks and to no device', async () => {
    const rider = await browser({});
    await apply([{ url: hook.url, secret: hook.secret }]);
    await alerts.publish({ silent: true });

    expect([...counts(rider), hook.received.length]).toEqual([0, 1]);
  });

  test("each device gets our words in its language, or the event's own where that is missing", async () => {
    for (const language of [undefined, 'pl', 'tr']) await browser({ language });
    const inLanguage = { pl: { title: 'Obniżka', body: '9,90 zł' } };
    await alerts.publish({ push: { title: 'Drop', body: 'PLN 9.90', inLanguage, source: 'Shop' } });

    expect(push.received.map(({ message }) => `${message.title}: ${message.body}`).toSorted()).toEqual([
      'Drop: PLN 9.90',
      'Drop: PLN 9.90',
      'Obniżka: 9,90 zł',
    ]);
  });

  test("a stop's follower gets its lines' events, until the links are replaced", async () => {
    const rider = await browser({ topics: ['stop:city:9'] });
    await replaceTopicLinks(db, 'city', [{ followed: 'stop:city:9', alsoGets: 'line:city:1' }]);
    await alerts.publish({});
    expect(await watchedTopics(db, ['line:city:1', 'line:city:2'])).toEqual(new Set(['line:city:1']));
    expect(await watchedTopicsUnder(db, 'stop:')).toEqual(['stop:city:9']);

    await replaceTopicLinks(db, 'city', []);
    await alerts.publish({ subject: 'notice:2' });
    expect(rider()).toEqual(['new']);
  });

  test('a follower whose line has left a notice still hears its end', async () => {
    const rider = await browser({});
    await alerts.publish({});
    await alerts.publish({ action: 'updated', topics: ['line:city:2'] });
    await alerts.publish({ action: 'ended', topics: [] });
    await alerts.publish({ action: 'new', topics: ['line:city:2'] });

    expect(rider()).toEqual(['new', 'updated', 'ended']);
  });

  test("restricted data goes only to webhooks, and a source's health only to the admin", async () => {
    const [rider, admin] = [await browser({}), await browser({ topics: undefined }, true)];
    await apply([{ url: hook.url, secret: hook.secret }]);

    await alerts.publish({ restricted: true });
    expect([...counts(rider, admin), hook.received.length]).toEqual([0, 0, 1]);

    await alerts.publish({ type: 'source-health', subject: 'source:city' });
    expect([...counts(rider, admin), hook.received.length]).toEqual([0, 1, 2]);
  });

  test('a test goes to its asker alone, not too often, and stays out of the event feed', async () => {
    await apply([{ url: hook.url, secret: hook.secret }]);
    const { id } = await alerts.subscribe({ channel: 'web-push', address: push.subscribe() });

    const eventId = await sendTest(db, id, alerts.clock.now());
    expect(await sendTest(db, id, alerts.clock.now())).toBeNull();
    await alerts.pass(MINUTE);

    expect(push.received).toMatchObject([{ message: { id: eventId, type: 'test' } }]);
    expect([hook.posts, (await readEvents(db, { limit: 10 })).events]).toEqual([[], []]);
  });
});

describe('subscribing', () => {
  const at = (endpoint) =>
    alerts.subscribe({ channel: 'web-push', address: { ...push.subscribe(), endpoint } });

  // These only store an address: with no event, nothing is sent.
  test.each([
    ['https://fcm.googleapis.com/fcm/send/abc', 'Google'],
    ['https://fcm.googleapis.com/preprod/wp/abc', 'Google'],
    ['https://updates.push.services.mozilla.com/wpush/v2/abc', 'Mozilla'],
    ['https://web.push.apple.com/abc', 'Apple'],
    ['https://wns2-db5p.notify.windows.com/w/?token=abc', 'Microsoft'],
  ])('%s is a push service', async (endpoint, name) => {
    expect((await at(endpoint)).receiver).toBe(`web-push ${name}`);
  });

  test.each([
    'https://victim.example/push',
    'https://fcm.googleapis.com.victim.example/fcm/send/abc',
    'https://fcm.googleapis.com@victim.example/fcm/send/abc',
    'https://victim.example/.push.apple.com',
    'https://web.push.apple.com:8443/abc',
    'http://web.push.apple.com/abc',
  ])('%s is not', async (endpoint) => {
    await expect(at(endpoint)).rejects.toThrow('not at a known push service');
  });

  test('the same browser again is the same subscription, with a new token', async () => {
    const address = push.subscribe();
    const first = await alerts.subscribe({ channel: 'web-push', address });
    const again = await alerts.subscribe({ channel: 'web-push', address, topics: ['line:city:2'] });

    expect(again).toMatchObject({ id: first.id, topics: [{ topic: 'line:city:2', threshold: null }] });
    expect(await findSubscription(db, first.id, first)).toBeNull();
    expect(await findSubscription(db, first.id, again)).not.toBeNull();
  });

  test("knowing an endpoint without its keys does not take over someone's subscription", async () => {
    const address = push.subscribe();
    const holder = await alerts.subscribe({ channel: 'web-push', address });

    await expect(at(address.endpoint)).rejects.toThrow('already subscribed');
    expect(await findSubscription(db, holder.id, holder)).not.toBeNull();
  });

  test('a channel that is not set up says what to set', async () => {
    await expect(alerts.subscribe({ channel: 'ntfy' })).rejects.toThrow('MANNERLY_NTFY_URL');
    await expect(alerts.subscribe({ channel: 'fcm', address: { token: 'a' } })).rejects.toThrow(
      'MANNERLY_FCM_CREDENTIALS',
    );
  });

  test('a webhook added through the API cannot read the environment', async () => {
    await alerts.subscribe({
      channel: 'webhook',
      address: { url: `${hook.url}?\${HOOK_SECRET}`, secret: hook.secret },
    });
    await alerts.publish({});

    expect(hook.posts.map(({ path }) => path)).toEqual(['/hook?${HOOK_SECRET}']);
  });
});
