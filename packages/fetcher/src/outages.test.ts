import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import { testDatabase } from '@mannerly/testing';
import { takeLease } from './lease.ts';
import { commitsThroughOutages } from './outages.ts';

let database, lease;

const broken = () => new Error('Connection terminated unexpectedly');
const add = (tx) => tx.query(sql`INSERT INTO unmatched_offers (offer_id) VALUES (1)`).then(() => 'added');
const rows = () => database.db.query(sql`SELECT FROM unmatched_offers`);

const BREAKS = {
  'before the transaction': () => Promise.reject(broken()),
  'just before COMMIT arrives': (work) =>
    database.db.transaction((tx) => work(tx).then(() => Promise.reject(broken()))),
  'just after COMMIT arrives': (work) => database.db.transaction(work).then(() => Promise.reject(broken())),
};

function breakingOnce(first, stopping = new AbortController().signal) {
  const attempts = [first];
  const transaction = (work) => (attempts.pop() ?? database.db.transaction)(work);

  return commitsThroughOutages({ ...database.db, transaction }, lease, stopping);
}

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());
beforeEach(async () => {
  await database.reset();
  lease = await takeLease(database.db, { host: 'shop.example', kind: 'crawl', scheduled: false });
});
afterEach(() => lease.release());

test.each(Object.keys(BREAKS))('work is stored once when the connection breaks %s', async (when) => {
  const commit = breakingOnce(BREAKS[when]);

  expect(await Promise.all([commit(add), commit(add)])).toEqual(['added', 'added']);
  expect(await rows()).toHaveLength(2);
});

test('work that lost a deadlock is stored at a second try', async () => {
  const commit = breakingOnce(() => Promise.reject(Object.assign(new Error('deadlock'), { code: '40P01' })));

  expect(await commit(add)).toBe('added');
});

test('a fault of the work itself is not tried again, and holds up no later commit', async () => {
  const commit = breakingOnce(() => Promise.reject(new Error('value too long')));

  await expect(commit(add)).rejects.toThrow('too long');
  expect(await commit(add)).toBe('added');
});

test('a process that is stopping does not wait for the database', async () => {
  const commit = breakingOnce(BREAKS['before the transaction'], AbortSignal.abort());

  await expect(commit(add)).rejects.toThrow('terminated');
});
