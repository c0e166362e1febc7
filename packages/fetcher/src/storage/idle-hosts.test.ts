import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DAY, after, simulatedClock } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { testDatabase } from '@mannerly/testing';
import { createGate } from './gate.ts';
import { forgetIdleHosts } from './idle-hosts.ts';
import { closeLanes, wakeLanes } from './lanes.ts';
import { takeLease } from '../lease.ts';
import { recordOwnerRequest } from '../owner-requests.ts';

let database;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

test('a host is forgotten only when it has no work, holder, wait or owner’s request', async () => {
  const { db } = database;
  const clock = simulatedClock('2027-03-01T08:00:00Z');
  const now = clock.now();
  const lease = (host) => takeLease(db, { host, kind: 'crawl', scheduled: false });
  const close = (host, days) =>
    closeLanes(db, { host, kinds: ['crawl'], reason: '429', now, atLeastUntil: after(now, days * DAY) });
  const hostsIn = async (rows) =>
    [...new Set((await db.query(rows)).map(({ host }) => String(host)))].toSorted((a, b) =>
      a.localeCompare(b),
    );

  for (const [host, delayMs] of Object.entries({ 'short-delay': 1000, 'long-delay': 36_500 * DAY })) {
    const passing = await lease(host);
    await createGate(db, clock, passing)(delayMs, async () => {});
    await passing.release();
  }
  await close('reopened', 1);
  await close('closed', 60);
  await wakeLanes(db, [{ host: 'due', kind: 'crawl' }], after(now, 60 * DAY));
  await recordOwnerRequest(db, 'stopped', { action: 'stop' }, now);
  const held = await lease('held');

  await forgetIdleHosts(db, after(now, 30 * DAY));

  expect(await hostsIn(sql`SELECT host FROM lanes`)).toEqual(['closed', 'due', 'held', 'stopped']);
  expect(await hostsIn(sql`SELECT host FROM hosts`)).toEqual(['long-delay', 'stopped']);
  await held.release();
});
