import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { startBusOperator } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { transitBot, transitKind } from '@mannerly/transit';
import { pack } from '../../../../packages/transit/src/storage/packed.ts';
import { testServer } from '../../test/server.ts';

const licence = { name: 'CC-BY-4.0', url: 'https://buses.example/terms' };
let database, system, site, server, entry;

const get = async (path) => (await server.anyone.get(`/api/v1${path}`)).body;

beforeAll(async () => {
  database = await testDatabase();
  system = await simulation(database, {
    kinds: [transitKind],
    works: (platform) => transitBot(platform).works,
  });
  site = await startBusOperator({
    now: system.clock.now,
    lines: 2,
    stopsPerLine: 8,
    headway: 300,
    publishEvery: 60,
  });
  entry = {
    id: 'city',
    operator: 'City Buses',
    schedule: `${site.url}/gtfs.zip`,
    realtime: `${site.url}/vehicles.pb`,
    licence,
  };

  // Line 1's bus of 08:10 never runs, and line 2 is blocked from 08:32.
  const start = system.clock.now().getTime() / 1000;
  site.fleet.cancel('1-0-29400');
  site.fleet.block('2', start + 32 * 60, start + 3600);

  await system.apply({ transit: [entry] });
  await system.pass(42 * MINUTE);
  await transitBot(system).summarise();
  server = await testServer(system);
});

afterAll(async () => {
  await Promise.all([server.close(), site.close()]);
  await system.close();
  await database.close();
});

test('vehicles come with their line, delay and licence, and no plate', async () => {
  const { vehicles, sources } = await get('/vehicles?line=2');

  expect(vehicles.length).toBeGreaterThan(2);
  expect(vehicles.every((vehicle) => vehicle.line === '2' && vehicle.licence.name === licence.name)).toBe(
    true,
  );
  expect(Math.max(...vehicles.map(({ delaySeconds }) => delaySeconds))).toBeGreaterThan(500);
  expect(sources).toMatchObject([{ id: 'city', operator: 'City Buses', licence }]);
  expect(JSON.stringify(vehicles)).not.toContain('SIM 0001');
});

test('lines are paged, and each has its stops and a path to draw', async () => {
  const first = await get('/lines?limit=1');
  const { line } = await get('/lines/city/R1');

  expect(first.lines).toMatchObject([
    { id: 'R1', name: '1', mode: 'bus', topic: 'line:city:1', lastDay: { arrivals: expect.any(Number) } },
  ]);
  expect(await get(`/lines?limit=1&after=${first.next}`)).toMatchObject({
    lines: [{ id: 'R2' }],
    next: null,
  });
  expect(line.directions.map(({ stops }) => stops[0].id)).toEqual(['1-1', '1-8']);
  expect((await get('/shapes')).shapes[0].paths).toEqual(line.directions.map(({ path }) => path));
});

test('stops are found by name, line and area', async () => {
  const { stop } = await get('/stops/city/1-2');
  const ids = async (query) => (await get(`/stops?${query}`)).stops.map(({ id }) => id);

  expect(stop).toMatchObject({
    name: 'Harbour Square',
    lines: [{ id: 'R1', name: '1' }],
    topic: 'stop:city:1-2',
  });
  expect(await ids('q=HÁRBOUR sq')).toEqual(['1-2']);
  expect(await ids('line=R2')).toHaveLength(8);
  expect(
    await ids(`bbox=${[stop.lon - 1e-4, stop.lat - 1e-4, stop.lon + 1e-4, stop.lat + 1e-4].join()}`),
  ).toEqual(['1-2']);
});

test("a line's report agrees with what the buses really did", async () => {
  const { total, hours, parts } = await get('/lines/city/R1/punctuality');
  const [start, now] = [Date.parse('2027-03-01T08:00:00Z') / 1000, system.clock.now().getTime() / 1000];

  const delays = site.fleet
    .journeys(start - 900, now)
    .filter(({ trip }) => trip.line === '1' && trip.id !== '1-0-29400')
    .flatMap(({ trip, midnight, calls }) =>
      calls.flatMap(({ arrivedAt }, at) =>
        arrivedAt > start && arrivedAt < now - 60 ? arrivedAt - midnight - trip.times[at] : [],
      ),
    );

  expect(total.arrivals / delays.length).toBeCloseTo(1, 1);
  expect(Math.abs(total.meanDelaySeconds - delays.reduce((a, b) => a + b) / delays.length)).toBeLessThan(10);
  expect(total.onTimeShare).toBeCloseTo(
    delays.filter((delay) => delay >= -60 && delay <= 300).length / delays.length,
    1,
  );
  expect(Math.abs(total.meanHeadwaySeconds - 320)).toBeLessThan(40);
  expect(total.trips.neverSeen).toBe(1);
  expect(hours.at(-1)).toMatchObject({ hour: '2027-03-01T08:00:00.000Z', arrivals: total.arrivals });
  expect(parts).toHaveLength(8);
  expect((await get('/lines/city/R1/punctuality?by=day')).hours).toEqual([
    { ...total, hour: '2027-03-01T00:00:00.000Z' },
  ]);
});

test("a stop's report is broken down by line", async () => {
  const { total, parts } = await get('/stops/city/1-4/punctuality');

  expect(total.arrivals).toBeGreaterThan(10);
  expect(parts).toMatchObject([{ id: 'R1', name: '1', arrivals: total.arrivals }]);
});

test('a disruption is marked as our own measurement', async () => {
  expect((await get('/disruptions?status=active')).disruptions).toMatchObject([
    {
      line: '2',
      kind: 'stalled',
      measured: true,
      text: expect.stringContaining('not an announcement by City Buses'),
      licence,
    },
  ]);
});

test.each(['/stops?bbox=1,2', '/lines?after=x', '/lines/city/R1/punctuality?since=2001-01-01'])(
  '%s is refused',
  async (path) => {
    expect((await get(path)).statusCode).toBe(400);
  },
);

test('data that may not be passed on is shown only to the admin', async () => {
  await system.apply({ transit: [{ ...entry, licence: { ...licence, redistribute: false } }] });

  for (const list of ['vehicles', 'lines', 'shapes', 'stops', 'disruptions']) {
    expect(await get(`/${list}`)).toMatchObject({ [list]: [], sources: [] });
    expect((await server.admin.get(`/api/v1/${list}`)).body[list]).not.toHaveLength(0);
  }
  for (const path of [
    '/lines/city/R1',
    '/stops/city/1-2',
    '/lines/city/R1/punctuality',
    '/stops/city/1-2/punctuality',
  ])
    expect((await get(path)).statusCode).toBe(404);
});

test('vehicles come a page of whole feeds at a time', async () => {
  const at = system.clock.now().getTime() / 1000;
  const unknown = { routeId: null, tripId: null, headsign: null, bearing: null, delaySeconds: null };
  const fleet = Array.from({ length: 250 }, () => ({
    id: randomBytes(1000).toString('hex'),
    ...unknown,
    lat: 1,
    lon: 1,
    at,
  }));

  await system.apply({
    transit: ['a', 'b', 'c'].map((id) => ({ id, operator: id, realtime: `${site.url}/${id}.pb` })),
  });
  await system.db.query(sql`
    INSERT INTO realtime_states (feed_id, tracking, vehicles, live_at)
    SELECT id, '', ${pack(fleet)}, now() FROM feeds WHERE source_id <> 'city'`);

  const first = await get('/vehicles');
  const second = await get(`/vehicles?after=${first.next}`);

  expect([first.vehicles.length, second.vehicles.length, second.next]).toEqual([500, 250, null]);
  expect(new Set([...first.vehicles, ...second.vehicles].map(({ source }) => source)).size).toBe(3);
});
