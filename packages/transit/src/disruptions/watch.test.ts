import { beforeAll, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { realtimeFeed, simulatedCity, simulatedFleet, zipFiles } from '@mannerly/simweb';
import { followFeed } from '../follow-feed.ts';
import { decodeSnapshot } from '../realtime/decode.ts';
import { readSchedule } from '../schedule/read-schedule.ts';
import { timetableOf } from '../schedule/timetable.ts';

const T = Date.parse('2027-03-01T07:00:00Z') / 1000;
const HOUR = 3600;
const city = simulatedCity({ lines: 2 });
let timetables;

beforeAll(async () => {
  timetables = [timetableOf((await readSchedule(bodyOf(zipFiles(city.files)))).schedule, 1)];
});

/** Follows a feed that publishes every 30 s. `entitiesAt` gives null while the feed is down. */
function watch(seconds, entitiesAt) {
  const seen = { changes: [], times: [], unseen: new Set(), sighted: new Set() };
  let tracking = null;

  for (let at = T; at < T + seconds; at += 30) {
    const entities = entitiesAt(at);
    if (!entities) continue;

    const snapshot = decodeSnapshot(realtimeFeed(at, entities));
    const followed = followFeed(tracking, { snapshot, timetables, at, now: at, othersHaveVehicles: false });

    tracking = followed.tracking;
    for (const { tripId, outcome } of followed.trips)
      seen[outcome === 'unseen' ? 'unseen' : 'sighted'].add(tripId);
    for (const { action, kind, routeId } of followed.disruptions) {
      seen.changes.push(`${action} ${kind} ${routeId}`);
      seen.times.push(at - T);
    }
  }

  return { ...seen, neverSeen: [...seen.unseen].filter((tripId) => !seen.sighted.has(tripId)) };
}

const startOf = ({ id }) => Number(id.split('-').at(-1)) - 7 * HOUR;

test('an ordinary day opens nothing and misses no trip', () => {
  const fleet = simulatedFleet(city);

  expect(watch(24 * HOUR, (at) => fleet.vehicles(at))).toMatchObject({ changes: [], neverSeen: [] });
});

test('a blockage opens once, within five minutes, and closes once', () => {
  const fleet = simulatedFleet(city);
  fleet.block('1', T + 1950, T + 3400);
  const { changes, times } = watch(2 * HOUR, (at) => fleet.vehicles(at));

  expect(changes).toEqual(['new stalled R1', 'ended stalled R1']);
  expect(times[0] - 1950).toBeLessThanOrEqual(270);
});

test('one bus standing at a stop is ordinary for five minutes, but not for ten', () => {
  const standing = (seconds) => {
    const fleet = simulatedFleet(city);
    const [{ trip, calls }] = fleet.journeys(T, T);
    fleet.block('1', calls[5].arrivedAt, calls[5].arrivedAt + seconds);

    return watch(1200, (at) => fleet.vehicles(at).filter(({ id }) => id === trip.id)).changes;
  };

  expect([standing(300), standing(600).slice(0, 1)]).toEqual([[], ['new stalled R1']]);
});

test.each([
  ['that says it has not reached it is a blockage', (status) => status, ['new stalled R1']],
  ['that gives no status is ordinary', () => undefined, []],
  ['that never reports a call is ordinary', () => 'IN_TRANSIT_TO', []],
])('five minutes just short of a stop, for a bus %s', (_, statusOf, expected) => {
  const fleet = simulatedFleet(city);
  const [{ trip, calls }] = fleet.journeys(T, T);
  fleet.block('1', calls[5].arrivedAt - 2, calls[5].arrivedAt + 300);

  const { changes } = watch(calls[5].arrivedAt + 285 - T, (at) =>
    fleet
      .vehicles(at)
      .filter(({ id }) => id === trip.id)
      .map(({ id, vehicle }) => ({
        id,
        vehicle: { ...vehicle, currentStatus: statusOf(vehicle.currentStatus) },
      })),
  );

  expect(changes).toEqual(expected);
});

test('three missing buses in a row are a gap, and are counted as never seen', () => {
  const fleet = simulatedFleet(city);
  const isMissing = (bus) => bus.id.startsWith('1-0') && startOf(bus) >= HOUR && startOf(bus) < HOUR + 1800;
  const { changes, neverSeen } = watch(3 * HOUR, (at) => fleet.vehicles(at).filter((bus) => !isMissing(bus)));

  expect(changes).toEqual(['new gap R1', 'ended gap R1']);
  expect(neverSeen).toEqual(['1-0-28800', '1-0-29400', '1-0-30000']);
});

test('a line that runs twenty minutes behind is very late', () => {
  const fleet = simulatedFleet(city);
  const ofLine = (line, at, shift) =>
    fleet
      .vehicles(at - shift)
      .filter(({ id }) => id.startsWith(line))
      .map((bus) => ({ ...bus, vehicle: { ...bus.vehicle, timestamp: at } }));

  expect(watch(HOUR, (at) => [...ofLine('1', at, 1200), ...ofLine('2', at, 0)]).changes).toEqual([
    'new late R1',
  ]);
});

test('a cancellation is open until the trip would have ended', () => {
  const fleet = simulatedFleet(city);
  fleet.cancel('1-0-26400');

  expect(watch(HOUR, (at) => fleet.updates(at))).toMatchObject({
    changes: ['new cancelled R1', 'ended cancelled R1'],
    neverSeen: [],
  });
});

const inSecondHour = (at) => at > T + HOUR && at < T + 2 * HOUR;
const restamped = (buses, at) => buses.map((bus) => ({ ...bus, vehicle: { ...bus.vehicle, timestamp: at } }));

test.each([
  ['a dead feed', () => null],
  ['an empty feed', () => []],
  ['a feed that repeats old positions', (fleet) => fleet.vehicles(T + HOUR)],
  ['a feed that puts new times on old positions', (fleet, at) => restamped(fleet.vehicles(T + HOUR), at)],
])('%s is no disruption, and makes no trip unseen', (_, during) => {
  const fleet = simulatedFleet(city);

  expect(watch(3 * HOUR, (at) => (inSecondHour(at) ? during(fleet, at) : fleet.vehicles(at)))).toMatchObject({
    changes: [],
    neverSeen: [],
  });
});

test('a line with no realtime coverage, or one that loses it, is no disruption', () => {
  const fleet = simulatedFleet(city);
  const without = (line, at) => fleet.vehicles(at).filter(({ id }) => !id.startsWith(line));

  expect(watch(2 * HOUR, (at) => without('1', at)).changes).toEqual([]);
  expect(watch(3 * HOUR, (at) => without(inSecondHour(at) ? '1' : 'none', at)).changes).toEqual([]);
});
