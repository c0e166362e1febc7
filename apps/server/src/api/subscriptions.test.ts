import { afterAll, afterEach, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { SOURCE_KINDS } from '@mannerly/bots';
import { startNtfy, startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, applySources, testDatabase, testPlatform } from '@mannerly/testing';
import { testServer } from '../../test/server.ts';

const API = '/api/v1';
const topics = ['line:city:1'];
let database, platform, alerts, server, push, ntfy, hook;

beforeAll(async () => {
  database = await testDatabase();
  [push, ntfy, hook] = await Promise.all([startPushService(), startNtfy(), startWebhookReceiver()]);
  platform = await testPlatform(database, { ...push.env, ...ntfy.env });
});
beforeEach(async () => {
  await database.reset();
  await applySources(platform, SOURCE_KINDS, {
    stores: [{ id: 'shop', url: 'https://shop.example' }],
    notices: [{ id: 'city', operator: 'City Transit', feed: 'https://transit.example/feed' }],
  });
  alerts = await alertSimulation(database, { ...push.env, ...ntfy.env });
  server = await testServer({ ...platform, clock: alerts.clock });
});
afterEach(() => Promise.all([server.close(), alerts.courier.stop()]));
afterAll(async () => {
  await Promise.all([platform, push, ntfy, hook].map((part) => part.close()));
  await database.close();
});

const subscribe = (body = {}, caller = server.anyone) =>
  caller.post(`${API}/subscriptions`, { channel: 'web-push', address: push.subscribe(), topics, ...body });

async function asHolder({ id, token }, method, { path = '', payload } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const answer = await server.app.inject({
    method,
    url: `${API}/subscriptions/${id}${path}`,
    headers,
    payload,
  });

  return { status: answer.statusCode, body: answer.body && answer.json() };
}

test('a rider subscribes, gets a test, changes lines and leaves', async () => {
  const { webPush } = (await server.anyone.get(`${API}/channels`)).body;
  const { status, body: mine } = await subscribe({ address: push.subscribe(webPush.publicKey) });
  expect(status).toBe(201);

  const sent = await asHolder(mine, 'POST', { path: '/test' });
  await alerts.pass(0);
  expect(push.received.at(-1).message.id).toBe(sent.body.eventId);
  expect((await asHolder(mine, 'POST', { path: '/test' })).status).toBe(429);

  await asHolder(mine, 'PATCH', { payload: { topics: [{ topic: 'store:shop', threshold: '499.90' }] } });
  expect((await asHolder(mine, 'GET')).body.topics).toEqual([{ topic: 'store:shop', threshold: '499.90' }]);

  expect((await asHolder(mine, 'DELETE')).status).toBe(204);
  expect((await asHolder(mine, 'GET')).status).toBe(404);
});

test('nobody without its token can read, change, test or delete a subscription', async () => {
  const [{ body: mine }, { body: theirs }] = [await subscribe(), await subscribe()];
  const statuses = [];

  for (const token of [undefined, theirs.token, mine.id]) {
    for (const [method, options] of [
      ['GET'],
      ['PATCH', { payload: { topics: [] } }],
      ['POST', { path: '/test' }],
      ['DELETE'],
    ]) {
      statuses.push((await asHolder({ id: mine.id, token }, method, options)).status);
    }
  }

  expect(statuses).toEqual(Array(12).fill(404));
  expect((await asHolder(mine, 'GET')).body.topics).toHaveLength(1);
});

test("holders' tokens do not count as guesses at the admin's", async () => {
  const { body: mine } = await subscribe();
  for (let reads = 0; reads < 110; reads += 1) await asHolder(mine, 'GET');

  expect((await server.admin.get(`${API}/subscriptions`)).status).toBe(200);
});

test('only the admin can name where we post, or follow everything', async () => {
  const requests = [
    { channel: 'webhook', address: { url: hook.url } },
    { channel: 'ntfy', address: { server: hook.origin } },
    { channel: 'ntfy', address: { topic: 'someone-else' } },
    { topics: undefined },
  ];

  for (const request of requests) {
    expect([(await subscribe(request)).status, (await subscribe(request, server.admin)).status]).toEqual([
      403, 201,
    ]);
  }
  expect((await subscribe({ address: { ...push.subscribe(), endpoint: hook.url } })).status).toBe(400);
  expect((await subscribe({ channel: 'ntfy', address: undefined })).body.ntfyUrl).toContain(ntfy.origin);
});

test.each([
  [{ topics: ['*'] }, 'topics.0'],
  [{ topics: Array(201).fill('line:city:1') }, 'topics'],
  [{ topics: [{ topic: 'product:7', threshold: '1,5' }] }, 'topics.0'],
  [{ topics: [{ topic: 'store:shop', threshold: '0.00' }] }, 'topics.0'],
  [{ topics: ['product:7'] }, 'product:7 cannot be followed'],
  [{ topics: ['line:nowhere:1'] }, 'line:nowhere:1 cannot be followed'],
  [{ topics: ['weather:warsaw'] }, 'weather:warsaw cannot be followed'],
  [{ topics: ['source:city'] }, 'source:city cannot be followed'],
  [{ events: ['price-drop'] }, 'line:city:1 would never fire'],
  [{ language: 'xx' }, 'language'],
  [{ events: ['weather'] }, 'events.0'],
  [{ channel: 'sms' }, 'channel'],
  [{ address: { endpoint: 'x', keys: { p256dh: `B${'A'.repeat(86)}`, auth: 'a' } } }, 'P-256'],
])('bad request %# is refused, with the field named', async (body, named) => {
  expect(await subscribe(body)).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining(named) },
  });
});

test('a topic is stored under its current name, and one that has gone since blocks no other change', async () => {
  const { body: mine } = await subscribe({ topics: ['line:city:m1', 'store:shop'] });
  expect(mine.topics.map(({ topic }) => topic)).toEqual(['line:city:M1', 'store:shop']);

  await database.db.prisma.source.delete({ where: { id: 'shop' } });
  const asked = ['store:shop', 'line:city:m1'];
  expect((await server.anyone.post(`${API}/topics/current`, { topics: asked })).body.topics).toEqual([
    null,
    'line:city:M1',
  ]);
  expect((await asHolder(mine, 'PATCH', { payload: { topics: ['store:shop', ...topics] } })).status).toBe(
    200,
  );
});

test("the admin can follow a source's health, if there is such a source", async () => {
  const statusOf = async (topic) => (await subscribe({ topics: [topic] }, server.admin)).status;

  expect([await statusOf('source:city'), await statusOf('source:typo')]).toEqual([201, 400]);
});

test('a device that moves to a new address is pushed there once, even if it had subscribed there too', async () => {
  const address = push.subscribe();
  const [{ body: mine }] = [await subscribe(), await subscribe({ address })];
  await asHolder(mine, 'PATCH', { payload: { address, language: 'pl' } });
  const before = push.received.length;
  await alerts.publish({});

  expect(push.received.slice(before)).toMatchObject([{ endpoint: address.endpoint }]);
  expect((await asHolder(mine, 'PATCH', { payload: { address: { url: hook.url } } })).status).toBe(400);
});

test("only the admin can edit a webhook's address, and it keeps its secret and its undelivered events", async () => {
  const own = await startWebhookReceiver();
  own.fault({ status: 500 }, '/typo');
  const address = { url: `${own.origin}/typo`, secret: own.secret };
  const { body: mine } = await subscribe({ channel: 'webhook', address }, server.admin);
  await alerts.publish({});

  const payload = { address: { url: own.url } };
  expect((await asHolder(mine, 'PATCH', { payload })).status).toBe(403);
  await asHolder({ id: mine.id, token: server.token }, 'PATCH', { payload });
  await alerts.pass(0);
  await own.close();

  expect(own.received).toHaveLength(1);
  expect((await server.admin.get(`${API}/subscriptions/${mine.id}/secret`)).status).toBe(404);
});

test('a full site takes no new subscribers, and one address can try only 500 a day', async () => {
  const address = push.subscribe();
  await subscribe({ address });
  await server.close();
  const env = { ...platform.settings.env, MANNERLY_MOST_SUBSCRIPTIONS: '1' };
  server = await testServer({ ...platform, settings: { ...platform.settings, env } });
  expect([(await subscribe({ address })).status, (await subscribe({}, server.admin)).status]).toEqual([
    201, 201,
  ]);

  const stranger = { address: push.subscribe(), topics: [] };
  const statuses = [];
  let now = Date.now();
  // Past the limit for each minute.
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => now);
  for (; statuses.length < 501; now += 3000) statuses.push((await subscribe(stranger)).status);
  clock.mockRestore();

  expect(statuses).toEqual([...Array(500).fill(503), 429]);
});

test('subscribing is rate-limited', async () => {
  const statuses = [];
  for (let tries = 0; tries < 31; tries += 1) statuses.push((await subscribe()).status);

  expect(statuses.slice(-2)).toEqual([201, 429]);
});

test('the admin catches up on events, and pages through and replays dead letters, seeing no secret', async () => {
  await subscribe(
    {
      channel: 'webhook',
      address: { url: `${hook.url}/hidden-path`, secret: hook.secret },
      events: ['notice'],
    },
    server.admin,
  );
  hook.fault({ status: 410 });
  await alerts.publish({}, { subject: 'notice:2' });
  hook.heal();
  const get = async (path) => (await server.admin.get(API + path)).body;

  const first = await get('/deliveries?state=dead&limit=1');
  const second = await get(`/deliveries?state=dead&limit=1&after=${first.next}`);
  const { events } = await get('/events?after=0&type=notice');
  expect([second, first].map((page) => page.deliveries[0].eventId)).toEqual(events.map(({ id }) => id));
  expect([
    (await get('/events?after=1&type=notice')).events,
    (await get(`/events?after=${events[0].id}&type=notice`)).events,
  ]).toEqual([[events[1]], [events[1]]]);

  const shown = JSON.stringify([first, await get('/subscriptions'), await get('/deliveries/summary')]);
  expect(shown).not.toMatch(/whsec_|hidden-path/);

  expect((await server.admin.post(`${API}/deliveries/replay`, { eventId: events[0].id })).body.replayed).toBe(
    1,
  );
  expect((await server.admin.post(`${API}/deliveries/replay`)).body.replayed).toBe(1);
  await alerts.pass(0);
  expect(hook.received.map(({ id }) => id).toSorted()).toEqual(events.map(({ id }) => id).toSorted());
  expect((await server.admin.get(`${API}/deliveries?after=nonsense`)).status).toBe(400);
});
