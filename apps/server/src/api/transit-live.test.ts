import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { noticeKind, noticeWork } from '@mannerly/notices';
import { MINUTE } from '@mannerly/platform';
import { startBusOperator, startNoticeBoard } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { liveServices, transitBot, transitKind } from '@mannerly/transit';
import { brokenRules, decode } from '../../../../packages/transit/test/validator.ts';
import { testServer } from '../../test/server.ts';

const licence = { name: 'CC-BY-4.0', url: 'https://buses.example/terms' };
const FEEDS = ['trip-updates.pb', 'vehicles.pb', 'alerts.pb'];
const BOARD = '/api/v1/stops/city/1-4/departures';
let database, system, site, board, server;

const seconds = () => system.clock.now().getTime() / 1000;
const get = async (path) => (await server.anyone.get(path)).body;
const feed = (name, headers) => server.app.inject({ url: `/gtfs-rt/city/${name}`, headers });
const entities = async (name, headers) => decode((await feed(name, headers)).rawPayload).entity;

function follow({ buses = {}, news = {} } = {}) {
  const realtime = ['vehicles', 'alerts'].map((name) => `${site.url}/${name}.pb`);

  return system.apply({
    transit: [
      { id: 'city', operator: 'City Buses', schedule: `${site.url}/gtfs.zip`, realtime, licence, ...buses },
    ],
    notices: [{ id: 'news', operator: 'City Buses', feed: board.feedUrl, ...news }],
  });
}

beforeAll(async () => {
  database = await testDatabase();
  system = await simulation(database, {
    kinds: [transitKind, noticeKind],
    works: (platform) => ({ ...transitBot(platform).works, notices: noticeWork(platform) }),
  });
  site = await startBusOperator({
    now: system.clock.now,
    lines: 2,
    stopsPerLine: 8,
    headway: 300,
    publishEvery: 30,
  });
  board = await startNoticeBoard({ now: system.clock.now, language: 'en' });
  board.publish({ headline: 'Line 2 is diverted', lines: ['2'] });

  const alert = (id, selector, activePeriod) => ({
    id,
    alert: { informedEntity: [selector], activePeriod, headerText: { translation: [{ text: id }] } },
  });
  site.feeds.alerts.push(
    alert('Inbound', { routeId: 'R1', directionId: 1 }),
    alert('One trip', { trip: { tripId: '1-0-29400' } }),
    alert('Tomorrow', { stopId: '1-4' }, [{ start: seconds() + 86_400 }]),
  );

  await follow();
  await system.pass(8 * MINUTE);
  server = await testServer(system);
});

afterAll(async () => {
  await Promise.all([server.close(), site.close(), board.close()]);
  await system.close();
  await database.close();
});

test('a stop’s next departures are predicted, near to what the buses really do, and then scheduled', async () => {
  const { departures, realtime, stop, sources } = await get(BOARD);
  // Nobody can tell how late a bus will leave its first stop, so this takes one that has left.
  const begun = site.fleet
    .journeys(seconds() - 1800, seconds())
    .filter(({ calls }) => calls[0].departedAt < seconds());
  const first = departures.find(({ tripId }) => begun.some(({ trip }) => trip.id === tripId));
  const journey = begun.find(({ trip }) => trip.id === first.tripId);

  expect([realtime.state, stop.licence, sources[0].operator]).toEqual(['live', licence, 'City Buses']);
  expect(first).toMatchObject({ line: '1', mode: 'bus', predictedBy: 'ours', serviceDate: '2027-03-01' });
  expect(
    Math.abs(Date.parse(first.expectedAt) / 1000 - journey.calls[first.direction ? 4 : 3].arrivedAt),
  ).toBeLessThan(120);
  expect(departures).toHaveLength(20);
  expect(departures.at(-1)).toMatchObject({ status: 'scheduled', delaySeconds: null, earliest: null });
});

test('each departure has the notices that apply to its direction, its trip and its time', async () => {
  const { departures, notices } = await get(BOARD);
  const titles = ({ noticeIds }) => noticeIds.map((id) => notices.find((each) => each.id === id).title);

  expect(notices.map(({ title }) => title).toSorted()).toEqual(['Inbound', 'One trip', 'Tomorrow']);
  expect(departures.map(({ tripId }) => tripId)).toContain('1-0-29400');
  expect(departures.map(titles)).toEqual(
    departures.map(({ direction, tripId }) =>
      direction === 1 ? ['Inbound'] : tripId === '1-0-29400' ? ['One trip'] : [],
    ),
  );
});

test('a board can be kept to a line and a direction, and an unknown stop has none', async () => {
  expect((await get(`${BOARD}?line=1&direction=0&limit=3`)).departures.map((each) => each.direction)).toEqual(
    [0, 0, 0],
  );
  expect((await get(`${BOARD}?line=2`)).departures).toEqual([]);
  expect((await get(`${BOARD}?direction=2`)).statusCode).toBe(400);
  expect((await get('/api/v1/stops/city/nowhere/departures')).statusCode).toBe(404);
});

test('a line’s vehicles are each before a stop of their direction', async () => {
  const { line } = await get('/api/v1/lines/city/R1');
  const { vehicles } = await get('/api/v1/lines/city/R1/vehicles');

  expect(line.directions.map(({ topic }) => topic)).toEqual(['direction:city:1:0', 'direction:city:1:1']);
  expect(vehicles.length).toBeGreaterThan(1);
  for (const { direction, comingStopIds } of vehicles)
    expect(line.directions[direction].stops.map(({ id }) => id).slice(-comingStopIds.length)).toEqual(
      comingStopIds,
    );
});

test.each(FEEDS)(
  '%s passes the validator, credits its source and answers conditional requests',
  async (name) => {
    const { rawPayload, headers } = await feed(name);
    const [timetable] = (await liveServices(system.db)('city', system.clock.now())).timetables;

    expect(decode(rawPayload).entity.length).toBeGreaterThan(2);
    expect(brokenRules(rawPayload, timetable, seconds())).toEqual([]);
    expect(headers).toMatchObject({ 'x-source': 'City%20Buses', link: `<${licence.url}>; rel="license"` });
    expect((await feed(name, { 'if-none-match': headers.etag })).statusCode).toBe(304);
    expect((await feed(name, { 'if-modified-since': headers['last-modified'] })).statusCode).toBe(304);
    expect((await feed(name, { 'if-none-match': '"old"' })).statusCode).toBe(200);
  },
);

test('a vehicle and its trip name each other in both feeds (E047)', async () => {
  const pair = ({ vehicle, trip }) => `${vehicle?.id} ${trip.tripId}`;
  const positioned = (await entities('vehicles.pb')).map(({ vehicle }) => pair(vehicle));
  const underWay = (await entities('trip-updates.pb')).filter(
    ({ tripUpdate }) => tripUpdate.stopTimeUpdate.length < 7,
  );

  expect(underWay).not.toEqual([]);
  expect(positioned).toEqual(expect.arrayContaining(underWay.map(({ tripUpdate }) => pair(tripUpdate))));
});

test('a notice from the operator’s site is an alert, unless its licence forbids passing it on', async () => {
  const fromSite = async (headers) =>
    (await entities('alerts.pb', headers)).filter(({ alert }) => alert.informedEntity[0].routeId === 'R2');
  const onBoard = async (caller) => (await caller.get('/api/v1/stops/city/2-4/departures')).body.notices;

  expect([await fromSite(), await onBoard(server.anyone)]).toMatchObject([[{}], [{}]]);

  await follow({ news: { licence: { ...licence, redistribute: false } } });

  expect([
    await fromSite({ authorization: `Bearer ${server.token}` }),
    await onBoard(server.admin),
  ]).toMatchObject([[{}], [{}]]);
  expect([await fromSite(), await onBoard(server.anyone)]).toEqual([[], []]);
});

test('when the feeds go quiet, the board falls back to the timetable and says so', async () => {
  system.clock.advance(10 * MINUTE);
  const { realtime, departures } = await get(BOARD);

  expect(realtime).toMatchObject({ state: 'stale', dataAt: expect.any(String) });
  expect([...new Set(departures.map(({ status }) => status))]).toEqual(['scheduled']);
  expect(await entities('trip-updates.pb')).toEqual([]);
});

test('a source that may not be passed on answers only the admin', async () => {
  await follow({ buses: { licence: { ...licence, redistribute: false } } });

  for (const path of [
    BOARD,
    '/api/v1/lines/city/R1/vehicles',
    ...FEEDS.map((name) => `/gtfs-rt/city/${name}`),
  ])
    expect([(await server.anyone.get(path)).status, (await server.admin.get(path)).status]).toEqual([
      404, 200,
    ]);
});
