import { afterAll, afterEach, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { DAY, HOUR, InputError, MINUTE, SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { ALLOW_LOOPBACK, gaps, startSite } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import * as z from 'zod';
import { fetchOnce, pollDueFeeds } from '@mannerly/polling';
import { feedFields, sourceFields, sourceStatuses, webAddress } from './index.ts';

const kind = {
  kind: 'transit',
  section: 'things',
  entry: z.strictObject({ ...sourceFields, ...feedFields, url: webAddress }),
  describe: ({ id, url }) => ({
    name: id,
    url,
    feeds: [{ role: 'thing', url, kind: 'download' }],
    roles: ['thing'],
  }),
};

const limits = { maxBytes: 10_000, timeoutMs: 5000 };
const EVERY_MINUTE = {
  limits,
  gapMs: MINUTE,
  backOff: { first: MINUTE, longest: 5 * MINUTE },
  unconditionalEveryMs: HOUR,
};
const DAILY = {
  ...EVERY_MINUTE,
  limits: { ...limits, spool: true },
  gapMs: DAY,
  gapCountsDownloads: true,
  head: 'learned',
  unconditionalEveryMs: 7 * DAY,
};

let database, sim, site, other, stored, poller;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

beforeEach(async () => {
  await database.reset();
  stored = [];
  sim = await simulation(database, {
    kinds: [kind],
    works: (platform) => ({ download: (turn) => pollDueFeeds(platform, turn, { thing: poller }) }),
    env: { FEED_KEY: 'hush-hush', ...ALLOW_LOOPBACK },
  });
  [site, other] = await Promise.all([1, 2].map(() => startSite({ now: sim.clock.now })));
});

afterEach(() => Promise.all([site.close(), other.close(), sim.close()]));

async function poll(rhythm, entry = {}) {
  poller = {
    ...rhythm,
    async read(_, { body }) {
      const text = (await body.bytes()).toString().replace(/ at \d+$/, '');
      if (text === 'challenge') throw new InputError('it is a challenge page');

      return text === stored.at(-1) ? { same: true } : { store: async () => stored.push(text) };
    },
  };
  await sim.apply({ things: [{ id: 'thing', url: `${site.url}/feed`, ...entry }] });
}

const asked = (method) =>
  site.log.filter((line) => line.path.startsWith('/feed') && (!method || line.method === method));
const health = async () =>
  (await sim.db.query(sql`SELECT action FROM events ORDER BY serial`)).map((event) => event.action);
const status = async () => (await sourceStatuses(sim.db, { kinds: [kind], now: sim.clock.now() }))[0];

test('polls carry validators, except one an hour, which finds a change behind a stuck one', async () => {
  site.set('/feed', { body: 'one', etag: '"stuck"' });
  await poll(EVERY_MINUTE);
  await sim.pass(10 * MINUTE);
  site.set('/feed', { body: 'two', etag: '"stuck"' });
  await sim.pass(55 * MINUTE);

  expect(stored).toEqual(['one', 'two']);
  expect(Math.min(...gaps(asked()))).toBe(MINUTE);
  expect(gaps(asked().filter((line) => !line.headers['if-none-match']))).toEqual([HOUR]);
});

test('a body that is identical to the last is dropped unparsed', async () => {
  site.set('/feed', { body: 'one', etag: false });
  await poll(EVERY_MINUTE);
  const read = jest.spyOn(poller, 'read');
  await sim.pass(3 * MINUTE);

  expect(asked().map((line) => line.status)).toEqual([200, 200, 200, 200]);
  expect(read).toHaveBeenCalledTimes(1);
});

test('a Last-Modified years ahead hides no change', async () => {
  const modifiedAt = new Date('2099-01-01');
  site.set('/feed', { body: 'one', etag: false, modifiedAt });
  await poll(EVERY_MINUTE);
  await sim.pass(MINUTE);
  site.set('/feed', { body: 'two', etag: false, modifiedAt });
  await sim.pass(MINUTE);

  expect(stored).toEqual(['one', 'two']);
});

test('failures back off, the operator hears once of going blind and once of recovery, and nothing is stored again', async () => {
  site.set('/feed', 'one');
  await poll(EVERY_MINUTE);
  await sim.pass(0);
  site.set('/feed', 'challenge');
  await sim.pass(18 * MINUTE);

  expect(gaps(asked()).map((gap) => gap / MINUTE)).toEqual([1, 1, 2, 4, 5, 5]);
  expect(await status()).toMatchObject({
    state: 'failing',
    stuck: expect.stringContaining('challenge page'),
  });

  site.set('/feed', 'one');
  await sim.pass(10 * MINUTE);

  expect(stored).toEqual(['one']);
  expect(await health()).toEqual(['new', 'ended']);
  expect(await status()).toMatchObject({ state: 'ok', stuck: null });
});

test('an attempt that got no download does not use up the day, and a download that cannot be read does', async () => {
  site.set('/feed', 'challenge');
  site.fault('/feed', { status: 503, times: 2 });
  await poll(DAILY);
  await sim.pass(DAY + HOUR);

  expect(gaps(asked('GET'))).toEqual([MINUTE, 2 * MINUTE, DAY]);
});

test('a feed keeps its gap when its source is changed or renamed', async () => {
  site.set('/feed', 'one');
  await poll(DAILY);
  await sim.pass(HOUR);
  await poll(DAILY, { licence: 'CC0' });
  await sim.pass(HOUR);
  await poll(DAILY, { id: 'renamed' });
  await sim.pass(DAY);

  expect(gaps(asked())).toEqual([DAY]);
});

test('a server that ignores conditions is checked with HEAD before a large download', async () => {
  site.set('/feed', { body: 'one', ignoresConditions: true });
  await poll(DAILY);
  await sim.pass(2 * DAY);
  site.set('/feed', { body: 'two', ignoresConditions: true });
  await sim.pass(DAY);

  expect(asked().map((line) => line.method)).toEqual(['GET', 'HEAD', 'HEAD', 'HEAD', 'GET']);
  expect(stored).toEqual(['one', 'two']);
});

test('HEAD is not trusted where the validators stay the same through changes', async () => {
  await poll({ ...EVERY_MINUTE, head: 'learned' });

  for (const body of ['one', 'two', 'three']) {
    site.set('/feed', { body, etag: '"stuck"', ignoresConditions: true });
    await sim.pass(3 * MINUTE);
  }

  expect(stored).toEqual(['one', 'two', 'three']);
  expect(asked('HEAD')).toEqual([]);
});

test('a page whose validator changes on every load gets little more than its control fetches', async () => {
  let loads = 0;
  site.set('/feed', () => ({ body: `one at ${loads++}` }));
  await poll({ ...EVERY_MINUTE, head: { controlEveryMs: 15 * MINUTE } });
  await sim.pass(50 * MINUTE);

  expect(gaps(asked('GET')).map((gap) => gap / MINUTE)).toEqual([1, 15, 15, 15]);
});

test('a key reaches its own host, not one it redirects to, and is never stored or shown', async () => {
  site.fault(/^\/feed/, { redirect: `${other.url}/copy?key=hush-hush&part=1` });
  other.set('/copy?part=1', 'one');
  await poll(EVERY_MINUTE, {
    url: `${site.url}/feed?key=\${FEED_KEY}`,
    headers: { 'x-api-key': '${FEED_KEY}' },
  });
  await sim.pass(0);

  expect(stored).toEqual(['one']);
  expect(asked()[0]).toMatchObject({ path: '/feed?key=hush-hush', headers: { 'x-api-key': 'hush-hush' } });
  expect(
    JSON.stringify([other.log, await status(), await sim.db.query(sql`SELECT * FROM feeds, sources`)]),
  ).not.toContain('hush');
});

test('a person’s read of a polled feed takes the place of its next poll', async () => {
  site.set('/feed', 'one');
  await poll(EVERY_MINUTE);
  await sim.pass(10 * SECOND);

  const read = { url: `${site.url}/feed`, kind: 'download', limits, gapMs: MINUTE };
  expect(await fetchOnce(sim, read, async ({ body }) => body.size)).toBe(3);
  await sim.pass(3 * MINUTE);

  expect(Math.min(...gaps(asked()))).toBeGreaterThanOrEqual(MINUTE);
});

test('a person’s read that gets no archive does not use up the source’s day', async () => {
  site.set('/feed', 'one');
  site.fault('/feed', { status: 503, times: 2 });
  await poll(DAILY);
  await sim.pass(0);

  const read = { url: `${site.url}/feed`, kind: 'download', limits, gapMs: DAY };
  await expect(fetchOnce(sim, read, async () => {})).rejects.toThrow('503');
  await sim.pass(5 * MINUTE);

  expect(stored).toHaveLength(1);
});

test('a body past the limit is refused, with the limit named', async () => {
  site.set('/feed', 'x'.repeat(20_000));
  await poll(EVERY_MINUTE);
  await sim.pass(0);

  expect((await status()).stuck).toContain('larger than the limit');
});

test('a 304 that carries a new Last-Modified replaces the stored one', async () => {
  const [first, second] = ['Mon, 01 Feb 2027 08:00:00 GMT', 'Mon, 15 Feb 2027 08:00:00 GMT'];
  site.set('/feed', { body: 'one', etag: false, headers: { 'last-modified': first } });
  await poll(EVERY_MINUTE);
  await sim.pass(0);
  site.fault('/feed', { status: 304, headers: { 'last-modified': second } });
  await sim.pass(2 * MINUTE);

  expect(asked().map((line) => line.headers['if-modified-since'])).toEqual([undefined, first, second]);
});

test('after its reader improves, a feed’s next regular poll reads the same bytes again, once', async () => {
  site.set('/feed', { body: 'one', etag: '"same"' });
  await poll(EVERY_MINUTE);
  await sim.pass(MINUTE);
  poller.version = 1;
  const read = jest.spyOn(poller, 'read');
  await sim.pass(3 * MINUTE);

  expect(read).toHaveBeenCalledTimes(1);
  expect(asked().map((line) => line.status)).toEqual([200, 304, 200, 304, 304]);
  expect(gaps(asked())).toEqual([MINUTE, MINUTE, MINUTE, MINUTE]);
});

test.each([
  ['is honest', (text) => ({ etag: `"${text}"` }), 4],
  ['is stuck', () => ({ etag: '"stuck"' }), 0],
  ['changes on every load', () => ({ etag: `"${Math.random()}"` }), 0],
])(
  'where a page’s validator %s, only HEADs that prove it unchanged count as reads',
  async (_, validator, agreeing) => {
    let text = 'full';
    site.set('/feed', () => ({ body: text, ...validator(text) }));
    await poll({ ...EVERY_MINUTE, unconditionalEveryMs: 0, head: { controlEveryMs: 15 * MINUTE } });
    await sim.pass(50 * MINUTE);
    text = 'empty';
    for (let minute = 0; minute < 30 && stored.length < 2; minute++) await sim.pass(MINUTE);

    poller.unchanged = jest.fn(async () => ({}));
    await sim.pass(4 * MINUTE);

    expect(poller.unchanged).toHaveBeenCalledTimes(agreeing);
  },
);
