import { setImmediate as nextLap } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import { SECOND } from '@mannerly/platform';
import { startSite } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';

let database, site, sim, turn;
/** Runs while the next new connection is being made. */
let whileConnecting;

const get = (path) =>
  turn.get(new URL(path, `http://shop.test:${site.port}`), { maxBytes: 100, timeoutMs: 20_000 });
const asked = () => site.log.map(({ path }) => path);

function lookup(_name, _options, answer) {
  const meanwhile = whileConnecting;
  whileConnecting = null;
  void nextLap()
    .then(meanwhile)
    .then(() => answer(null, [{ address: '127.0.0.1', family: 4 }]));
}

/** As this process's clock has it when it wakes. */
function freezeFor(ms) {
  const realNow = performance.now.bind(performance);
  jest.spyOn(performance, 'now').mockImplementation(() => realNow() + ms);
}

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

beforeEach(async () => {
  await database.reset();
  site = await startSite({ content: () => ({ body: 'hello', headers: { connection: 'close' } }) });
  const env = { MANNERLY_ALLOW_NETWORKS: '127.0.0.0/8' };
  sim = await simulation(database, { kinds: [], works: () => ({}), env, lookup });
  turn = await sim.fetcher.beginTurn(`shop.test:${site.port}`, 'crawl');
  await get('/first');
});

afterEach(async () => {
  performance.now.mockRestore?.();
  await turn.end();
  await Promise.all([sim.close(), site.close()]);
});

test('a request that is still connecting when the store refuses another is not sent', async () => {
  site.fault('/refused', { status: 429 });
  whileConnecting = () => get('/refused');

  expect(await get('/late')).toMatchObject({ kind: 'deferred', askedAt: null });
  expect(asked()).toEqual(['/robots.txt', '/first', '/refused']);
});

test('nor is one whose worker was frozen while connecting, and has lost the host', async () => {
  whileConnecting = async () => {
    await sim.db.query(sql`UPDATE lanes SET lease_token = gen_random_uuid()`);
    freezeFor(30 * SECOND);
  };

  expect(await get('/late')).toMatchObject({ kind: 'deferred', askedAt: null });
  expect(asked()).toEqual(['/robots.txt', '/first']);
});

test('one whose worker was frozen and still has the host is sent, once', async () => {
  whileConnecting = () => freezeFor(10 * SECOND);

  expect(await get('/late')).toMatchObject({ kind: 'changed' });
  expect(asked()).toEqual(['/robots.txt', '/first', '/late']);
});
