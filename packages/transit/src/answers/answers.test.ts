import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND, after } from '@mannerly/platform';
import { raw } from '@mannerly/db';
import { sourceStates } from '@mannerly/polling';
import {
  realtimeFeed,
  simulatedCity,
  simulatedFleet,
  streetSchedule,
  streetSpot,
  streetTimes,
} from '@mannerly/simweb';
import { follow, seconds, serve, site, status, system, useCollector } from '../../test/collector.ts';
import { findDisruptions, findLines, findVehicles, lineReport, scopeOf, transitBot } from '../index.ts';

useCollector();

const PAGE = { limit: 9, offset: 0 };
const scope = () => scopeOf(system.db, { admin: true }, system.clock.now());
const publish = (path, entitiesAt) =>
  site.set(path, () => ({ body: realtimeFeed(seconds(), entitiesAt(seconds())) }));

test('cancelled trips stand beside the on-time share, and a line with no coverage is unknown', async () => {
  await follow([]);
  await system.pass(0);
  const now = system.clock.now();
  const since = after(now, -3 * HOUR);
  const outcomes = {
    R1: ['seen', 'unseen', 'deleted', ...Array.from({ length: 6 }, () => 'cancelled')],
    R2: ['unseen', 'unseen'],
  };

  await system.db.prisma.tripOutcome.createMany({
    data: Object.entries(outcomes).flatMap(([routeId, each]) =>
      each.map((outcome, at) => ({
        sourceId: 'city',
        serviceDate: now,
        tripId: `${routeId} ${at}`,
        instance: -1,
        routeId,
        outcome,
        startsAt: after(since, at * 10 * MINUTE),
      })),
    ),
  });
  await system.db.prisma.summaryBacklog.create({ data: { sourceId: 'city', changedFrom: now, dueAt: now } });
  await transitBot(system).summarise();
  const lines = await findLines(await scope(), PAGE);

  expect(lines.map(({ lastDay }) => [lastDay.onTimeShare, lastDay.trips])).toEqual([
    [null, { scheduled: 8, seen: 1, cancelled: 6, neverSeen: 1, unknown: 0 }],
    [null, { scheduled: 2, seen: 0, cancelled: 0, neverSeen: 0, unknown: 2 }],
  ]);
  expect((await lineReport(await scope(), 'R1', { since, until: now, by: 'hour' })).total).toEqual(
    lines[0].lastDay,
  );
});

test("a line's name never matches another route's id", async () => {
  serve(
    streetSchedule({
      'routes.txt': '4,city,119,3\n9,city,4,3\n',
      'trips.txt': '4,daily,of119,0,\n9,daily,of4,0,\n',
      'stop_times.txt': ['of119', 'of4'].map((trip) => streetTimes(trip, '09:00')).join(''),
    }),
  );
  publish('/both.pb', () =>
    ['of119', 'of4'].flatMap((tripId) => [
      { id: tripId, vehicle: { trip: { tripId }, position: streetSpot(0) } },
      { id: `no ${tripId}`, tripUpdate: { trip: { tripId, scheduleRelationship: 'CANCELED' } } },
    ]),
  );
  await follow(['both']);
  await system.pass(20 * SECOND);

  for (const [line, expected] of [
    ['4', '4'],
    ['linia 4', '4'],
    ['119', '119'],
    ['9', '4'],
  ]) {
    expect((await findVehicles(await scope(), { line })).vehicles).toMatchObject([{ line: expected }]);
    expect(await findDisruptions(await scope(), { line, ...PAGE })).toMatchObject([{ line: expected }]);
  }
});

test('a delay in a separate feed of trip updates is on the map', async () => {
  publish('/vehicles.pb', () => [
    { id: 'bus', vehicle: { trip: { tripId: 'extra' }, position: streetSpot(0) } },
  ]);
  publish('/updates.pb', () => [{ id: 'a', tripUpdate: { trip: { tripId: 'extra' }, delay: 420 } }]);
  await follow(['vehicles', 'updates'], { schedule: undefined });
  await system.pass(20 * SECOND);

  expect((await findVehicles(await scope(), {})).vehicles).toMatchObject([{ delaySeconds: 420 }]);
});

test.each([
  ['repeats its old reports', (bus) => bus],
  [
    'puts new times on old positions',
    (bus, timestamp) => ({ ...bus, vehicle: { ...bus.vehicle, timestamp } }),
  ],
])('a feed that %s is as old as its data, and not as our read', async (_, restamp) => {
  const city = simulatedCity({ lines: 2, stopsPerLine: 8, headway: 240 });
  const fleet = simulatedFleet(city);
  const frozenAt = seconds() + 120;
  serve(city.files);
  publish('/vehicles.pb', (at) => fleet.vehicles(Math.min(at, frozenAt)).map((bus) => restamp(bus, at)));
  await follow(['vehicles']);
  await system.pass(3 * MINUTE);
  const { dataAt } = (await sourceStates(system.db, { now: system.clock.now() })).get('city');

  expect(Math.abs(dataAt / SECOND - frozenAt)).toBeLessThanOrEqual(10);
});

test.each([
  ['while trips are due is stale from its first read', () => site.city.files, true],
  ['while none is due is not stale', () => streetSchedule(), false],
])('a feed with a new header on reports an hour old %s', async (_, files, isStale) => {
  const old = site.fleet.vehicles(seconds() - 3600);
  serve(files());
  publish('/vehicles.pb', () => old);
  await follow([]);
  await system.pass(0);
  await follow(['vehicles']);
  await system.pass(0);

  expect((await status()).details.realtime[0].dataAgeSeconds).toBe(isStale ? 3600 : 0);
  expect(JSON.stringify(await status()).includes('stale')).toBe(isStale);
});

test('the upgrade makes unknown the missed trips of a line that had no coverage', async () => {
  const migration = new URL(
    '../../../../prisma/migrations/20270103153820_unknown_trips/migration.sql',
    import.meta.url,
  );
  const hour = { sourceId: 'city', hour: system.clock.now(), seen: 0, cancelled: 0, unseen: 4 };
  await follow([]);
  await system.db.prisma.tripHour.createMany({
    data: [
      { ...hour, routeId: 'R1', hour: after(hour.hour, -HOUR), seen: 4, unseen: 0 },
      { ...hour, routeId: 'R1' },
      { ...hour, routeId: 'R2' },
    ],
  });
  await system.db.query(raw(/^UPDATE[^]*/m.exec(readFileSync(migration, 'utf8'))[0]));

  expect(
    await system.db.prisma.tripHour.findMany({ where: { seen: 0 }, orderBy: { routeId: 'asc' } }),
  ).toMatchObject([
    { unseen: 4, unknown: 0 },
    { unseen: 0, unknown: 4 },
  ]);
});
