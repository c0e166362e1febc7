import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { HOUR, after } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { testDatabase } from '@mannerly/testing';
import { closeLanes, dueLanes, reserveLane, wakeLanes } from './lanes.ts';
import { takeLease } from '../lease.ts';

const NOW = new Date('2027-03-01T08:00:00Z');
const lane = { host: 'shop.example', kind: 'crawl' } as const;
let database, db;

beforeAll(async () => ({ db } = database = await testDatabase()));
beforeEach(() => database.reset());
afterAll(() => database.close());

const take = (other = {}) => takeLease(db, { ...lane, scheduled: true, ...other });
const due = (by = NOW) => dueLanes(db, { kinds: ['crawl'], by, limit: 10 });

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
