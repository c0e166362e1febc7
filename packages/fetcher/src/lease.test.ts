import { afterAll, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { HOUR, SECOND, after } from '@mannerly/config';
import { sql } from '@mannerly/db';
import { testDatabase, waitFor } from '@mannerly/testing';
import fc from 'fast-check';
import { hostOf, parseHost } from './host.ts';
import { closeLanes, dueLanes, reserveLane, wakeLanes } from './lanes.ts';
import { takeLease } from './lease.ts';

const NOW = new Date('2027-03-01T08:00:00Z');
const lane = { host: 'shop.example', kind: 'crawl' } as const;
let database, db;

beforeAll(async () => ({ db } = database = await testDatabase()));
beforeEach(() => database.reset());
afterAll(() => database.close());

const take = (other = {}) => takeLease(db, { ...lane, scheduled: true, ...other });
const expire = () =>
  db.query(sql`UPDATE lanes SET lease_expires_at = clock_timestamp() - interval '1 second'`);
const due = (by = NOW) => dueLanes(db, { kinds: ['crawl'], by, limit: 10 });

test('a host is its name without www, and its port if that is not the default', () => {
  expect(hostOf('https://WWW.Shop.example.:443/a')).toBe('shop.example');
  expect(hostOf('http://www2.shop.example:8080/')).toBe('www2.shop.example:8080');
  expect(parseHost('www.shop.example/page')).toBe('shop.example');
});

test('of many who ask at once, one gets the lease; other kinds of work have their own', async () => {
  const leases = (await Promise.all(Array.from({ length: 12 }, () => take()))).filter(Boolean);
  const other = await take({ kind: 'notices' });

  expect(leases).toHaveLength(1);
  expect(other).not.toBeNull();
  await Promise.all([leases[0].release(), other.release()]);
});

test('a holder whose lease was taken over can neither renew, write nor reschedule', async () => {
  const stale = await take();
  await expire();
  const fresh = await take();

  expect(await stale.renew()).toBe(false);
  expect(stale.ended.aborted).toBe(true);
  await expect(db.transaction((tx) => stale.fence(tx))).rejects.toThrow('took over');
  expect(await stale.release(NOW)).toBeNull();
  expect(await take()).toBeNull();
  await fresh.release();
});

test('a single write stands under a lease that is held, and is undone under one that was taken over', async () => {
  const add = (offer) => sql`INSERT INTO unmatched_offers (offer_id) VALUES (${offer})`;
  const mark = crypto.randomUUID();
  const stale = await take();
  await expire();
  const fresh = await take();

  await fresh.fence(db, mark);
  await fresh.write(add(1));
  await expect(stale.write(add(2))).rejects.toMatchObject({ name: 'InterruptedError' });

  expect(await db.query(sql`SELECT offer_id FROM unmatched_offers`)).toEqual([{ offerId: 1 }]);
  expect(await fresh.lastCommit()).toBe(mark);
  await Promise.all([stale.release(), fresh.release()]);
});

test.each([
  ['whose renewal waits behind a blocked pool', () => new Promise(() => {})],
  ['that could not reach the database for longer than its lease', null],
])('a holder %s keeps its lane', async (_, blocked) => {
  const pool = { query: db.query, urgent: blocked ? db.urgent : { query: async () => [] } };
  const lease = await takeLease(pool, { ...lane, scheduled: true });
  await expire();
  pool.query = blocked ?? db.query;

  const realNow = performance.now.bind(performance);
  const now = jest.spyOn(performance, 'now').mockImplementation(() => realNow() + 30 * SECOND);
  const held = sql`SELECT FROM lanes WHERE lease_expires_at > clock_timestamp()`;
  await waitFor(async () => (await db.query(held)).length > 0).finally(() => now.mockRestore());

  pool.query = db.query;
  expect(await take()).toBeNull();
  await lease.release();
});

test('whatever the order of takes, releases and expiries, only the latest taker holds the lane', async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('take', 'release', 'expire', 'renew'), fc.nat(2)), {
    maxLength: 25,
  });

  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      await db.query(sql`DELETE FROM lanes`);
      const taken = [];
      const held = new Map();
      let owner = null;
      let isLive = false;

      for (const [step, worker] of script) {
        const mine = held.get(worker);
        const outcome = { got: null, wanted: null };

        if (step === 'take') {
          const lease = await take();
          Object.assign(outcome, { got: lease !== null, wanted: !isLive });
          if (lease) [owner, isLive] = [held.set(worker, lease).get(worker), taken.push(lease) > 0];
        } else if (step === 'expire') {
          await expire();
          isLive = false;
        } else if (step === 'renew' && mine) {
          Object.assign(outcome, { got: await mine.renew(), wanted: mine === owner });
          isLive ||= mine === owner;
        } else if (mine) {
          await mine.release();
          if (mine === owner) [owner, isLive] = [null, false];
        }

        expect(outcome.got).toBe(outcome.wanted);
      }
      await Promise.all(taken.map((lease) => lease.release()));
    }),
    { seed: 7, numRuns: 25 },
  );
});

test('work that arrives during a turn is not put off by that turn', async () => {
  const lease = await take();
  await wakeLanes(db, [lane], NOW);
  expect(await due()).toEqual([]);

  await lease.release(after(NOW, HOUR));
  expect(await due()).toHaveLength(1);
});

test('a closed lane is not due until it reopens, however it is woken', async () => {
  await closeLanes(db, {
    ...lane,
    kinds: ['crawl'],
    reason: '429',
    now: NOW,
    closedFor: { first: HOUR, longest: 9 * HOUR },
  });
  await wakeLanes(db, [lane], NOW);

  expect(await due(after(NOW, HOUR - 1))).toEqual([]);
  expect(await due(after(NOW, HOUR))).toHaveLength(1);
});

test('closures double while they keep coming, count once per refusal, and are forgiven in time', async () => {
  const closedFor = { first: HOUR, longest: 48 * HOUR };
  const hoursFrom = async (hour) => {
    const now = after(NOW, hour * HOUR);
    const { until } = await closeLanes(db, { ...lane, kinds: ['crawl'], reason: '429', now, closedFor });
    return (until - now) / HOUR;
  };

  expect([
    await hoursFrom(0),
    await hoursFrom(0),
    await hoursFrom(1),
    await hoursFrom(3),
    await hoursFrom(40),
  ]).toEqual([1, 1, 2, 4, 1]);
});

test('scheduled turns give way to a person waiting for the lane', async () => {
  await wakeLanes(db, [lane], NOW);
  await db.transaction(async (tx) => {
    await reserveLane(tx, lane.host, lane.kind);
    await tx.query(sql`UPDATE lanes SET reserved_until = reserved_until + interval '1 hour'`);
  });

  expect(await take()).toBeNull();
  const lease = await take({ scheduled: false });
  expect(lease).not.toBeNull();
  await lease.release();
});
