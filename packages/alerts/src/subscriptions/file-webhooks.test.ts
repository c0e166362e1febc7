import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { raw, sql } from '@mannerly/db';
import { installPath } from '@mannerly/platform';
import { startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, testDatabase } from '@mannerly/testing';
import { Webhook } from 'standardwebhooks';
import {
  applyWebhooks,
  generatedSecretOf,
  listDeliveries,
  listSubscriptions,
  webhookEntry,
} from '../index.ts';

let database, db, alerts, hook, env;

beforeAll(async () => ({ db } = database = await testDatabase()));
beforeEach(async () => {
  await database.reset();
  hook = await startWebhookReceiver();
  env = { HOOK_URL: hook.url, HOOK_SECRET: hook.secret };
  alerts = await alertSimulation(database, env);
});
afterEach(() => Promise.all([alerts.courier.stop(), hook.close()]));
afterAll(() => database.close());

function apply(entries) {
  const parsed = entries.map((each) => webhookEntry.parse(each));

  return db.transaction((tx) => applyWebhooks(tx, parsed, { env, now: alerts.clock.now() }));
}

const entry = { url: '${HOOK_URL}', secret: '${HOOK_SECRET}' };
const changesOf = async (entries) => (await apply(entries)).map(({ change }) => change);

/** Leaves an event undelivered at a mistyped address. */
async function missEvent(before) {
  hook.fault({ status: 503, headers: { 'retry-after': '3600' } }, '/typo');
  await apply([{ ...before, url: `${hook.origin}/typo` }]);
  await alerts.publish({});
}

test('references are stored as written and filled in when sending', async () => {
  await apply([entry]);
  await alerts.publish({});

  expect(hook.received).toHaveLength(1);
  expect(JSON.stringify(await db.query(sql`SELECT * FROM subscriptions`))).not.toContain(hook.secret);
});

test('they follow the file, and other webhooks are left alone', async () => {
  await alerts.subscribe({ channel: 'webhook', address: { url: hook.url } });
  const narrowed = {
    ...entry,
    events: ['notice'],
    topics: ['line:city:2', { topic: 'product:7', threshold: '9.90' }],
  };

  expect(await changesOf([entry])).toEqual(['added']);
  expect(await changesOf([entry])).toEqual(['unchanged']);
  expect(await changesOf([narrowed])).toEqual(['updated']);
  expect(await changesOf([narrowed])).toEqual(['unchanged']);
  expect(await changesOf([])).toEqual(['removed']);
  expect(await listSubscriptions(db, { limit: 10 })).toMatchObject([{ origin: 'admin' }]);
});

test.each([
  [[{ ...entry, secret: '${UNSET}' }], 'UNSET'],
  [[{ ...entry, secret: 'whsec_not base64' }], 'must go on in base64'],
  [[{ url: '${HOOK_SECRET}' }], 'must be a web address'],
  [[{ url: 'https://user:password@app.example/' }], 'user name or password'],
  [[entry, entry], 'the same url'],
])('%j is refused', async (entries, message) => {
  await expect(apply(entries)).rejects.toThrow(message);
});

test.each([
  ['its name', { name: 'app', secret: 'old', events: ['notice'] }, { name: 'app' }],
  ['its secret', { secret: '${HOOK_SECRET}', events: ['notice'] }, {}],
  ['what it follows', { secret: 'old' }, {}],
])(
  'a webhook whose url is edited is known by %s, and gets what it missed at once',
  async (_, before, after) => {
    await missEvent(before);

    expect(await changesOf([{ ...entry, ...after }])).toEqual(['updated']);
    await alerts.pass(0);
    expect(hook.received).toMatchObject([{ data: { title: 'Objazd linii 1' } }]);
  },
);

test('an edit that cannot be told from a replacement is refused while events are undelivered', async () => {
  await missEvent({ secret: 'old', events: ['notice'] });

  await expect(apply([entry])).rejects.toThrow('has undelivered events');
  expect(await listDeliveries(db, { limit: 10 })).toHaveLength(1);
  expect([await changesOf([]), await changesOf([entry])]).toEqual([['removed'], ['added']]);
});

test('a webhook with no secret is signed with one that is made for it and kept', async () => {
  await apply([{ url: hook.url }]);
  const [{ id, hasGeneratedSecret }] = await listSubscriptions(db, { limit: 1 });
  const secret = await generatedSecretOf(db, id);
  expect(await changesOf([{ url: hook.url }])).toEqual(['unchanged']);
  await apply([{ url: `${hook.url}/moved` }]);
  await alerts.publish({});

  const [{ body, headers }] = hook.posts;
  expect([hasGeneratedSecret, new Webhook(secret).verify(body, headers).type]).toEqual([true, 'notice']);
});

test('the migration gives a secret to a stored webhook that had none', async () => {
  await apply([{ url: hook.url }]);
  const { id } = await db.prisma.subscription.findFirst();
  await db.prisma.subscription.update({
    where: { id },
    data: { address: { url: hook.url, references: true } },
  });

  const script = readFileSync(
    installPath('prisma/migrations/20270103152500_alert_rules/migration.sql'),
    'utf8',
  );
  await db.query(raw(/UPDATE subscriptions[^;]+/.exec(script)[0]));
  await alerts.publish({});

  const [{ body, headers }] = hook.posts;
  expect(new Webhook(await generatedSecretOf(db, id)).verify(body, headers).type).toBe('notice');
});

test('webhooks on one host are told apart by name or by their place in the file', async () => {
  const applied = await apply([{ url: `${hook.url}/a`, name: 'billing' }, { url: `${hook.url}/b` }]);

  expect(applied.map(({ webhook }) => webhook)).toEqual([
    `${hook.origin} (billing)`,
    `${hook.origin} (no. 2 in the file)`,
  ]);
});
