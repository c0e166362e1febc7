import { afterAll, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { testDatabase, waitFor } from '@mannerly/testing';
import fc from 'fast-check';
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
  await expect(db.transaction((tx) => stale.check(tx))).rejects.toThrow('took over');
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

  await fresh.check(db, mark);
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
