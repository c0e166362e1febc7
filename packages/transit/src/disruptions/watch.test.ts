import { beforeAll, describe, expect, test } from '@jest/globals';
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
function watch(seconds, entitiesAt, schedules = timetables) {
  const seen = { changes: [], times: [], unseen: new Set(), sighted: new Set() };
  let tracking = null;

  for (let at = T; at < T + seconds; at += 30) {
    const entities = entitiesAt(at);
    if (!entities) continue;

    const snapshot = decodeSnapshot(realtimeFeed(at, entities));
    const followed = followFeed(tracking, {
      snapshot,
      timetables: schedules,
      at,
      now: at,
      othersHaveVehicles: false,
    });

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

describe('a lone bus standing at a stop', () => {
  /**
   * Shows one bus an hour, each standing at its sixth stop for `seconds`, and `early` seconds ahead of its real times.
   * Answers, for each, when a disruption opened, or null.
   */
  function opensAfter(stands, { statusOf = (status) => status, schedules = timetables } = {}) {
    const fleet = simulatedFleet(city);
    const buses = stands.map(({ seconds, early = 0, short = 0, hour }, index) => {
      const start = T + (hour ?? index) * HOUR + 600;
      const [{ trip, calls }] = fleet.journeys(start, start);
      const from = calls[5].arrivedAt - short;
      const ahead = early && Math.round(early + from - (start - trip.times[0] + trip.times[5]));
      fleet.block('1', from, from + seconds);

      return { id: trip.id, start, ahead, from: from - ahead };
    });

    const shown = (at) =>
      buses
        .filter(({ start }) => at > start - 600 && at < start + 2400)
        .flatMap(({ id, ahead }) => fleet.vehicles(at + ahead).filter((bus) => bus.id === id))
        .map(({ id, vehicle }) => ({
          id,
          vehicle: { ...vehicle, timestamp: at, currentStatus: statusOf(vehicle.currentStatus) },
        }));
    const { changes, times } = watch(buses.at(-1).start + 2400 - T, shown, schedules);
    const opened = times.filter((_, index) => changes[index] === 'new stalled R1').map((time) => T + time);

    return buses.map(({ from }) => {
      const at = opened.find((time) => time > from && time < from + 1800);

      if (!at) return null;

      return at - from <= 285 ? SOON : at - from >= 450 && at - from <= 540 ? LATER : at - from;
    });
  }

  const [SOON, LATER] = ['within five minutes', 'after eight minutes'];
  const BLOCKED = { seconds: 900 };

  test('is a blockage within five minutes, each time', () => {
    expect(opensAfter([BLOCKED, BLOCKED])).toEqual([SOON, SOON]);
  });

  test('is ordinary for three minutes', () => {
    expect(opensAfter([{ seconds: 160 }, BLOCKED])).toEqual([null, SOON]);
  });

  test('gets eight minutes on a line where one lately stood as long and drove on', () => {
    expect(opensAfter([{ seconds: 300 }, { seconds: 400 }, BLOCKED])).toEqual([SOON, null, LATER]);
  });

  test('is a blockage within five minutes again once the line has not lingered for a day', () => {
    expect(opensAfter([{ seconds: 300 }, { ...BLOCKED, hour: 26 }])).toEqual([SOON, SOON]);
  });

  test('is counted from when it was due to leave, on a line whose early buses wait for their time', () => {
    const holding = (seconds) => ({ seconds, early: seconds });

    expect(opensAfter([holding(120), holding(420), { ...BLOCKED, early: 240 }, BLOCKED])).toEqual([
      null,
      null,
      LATER,
      SOON,
    ]);
  });

  test('is ordinary for as long as the timetable has it wait there', () => {
    const { schedule } = timetables[0];
    const timings = schedule.timings.map((timing) => timing.map((time, at) => time + (at > 10 ? 600 : 0)));
    const schedules = [timetableOf({ ...schedule, timings }, 1)];

    expect(opensAfter([{ seconds: 600 }], { schedules })).toEqual([null]);
  });

  test.each([
    ['that says it has not reached it is a blockage', (status) => status, SOON],
    ['that gives no status may be calling', () => undefined, null],
    ['that never reports a call may be calling', () => 'IN_TRANSIT_TO', null],
  ])('or just short of it, on a line that lingers: one %s', (_, statusOf, expected) => {
    const stands = [{ seconds: 300 }, { seconds: 300, short: 2 }];

    expect(opensAfter(stands, { statusOf })).toEqual([SOON, expected]);
  });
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
