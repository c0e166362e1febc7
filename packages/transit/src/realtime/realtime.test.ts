import { describe, expect, test } from '@jest/globals';
import { realtimeFeed, seeded } from '@mannerly/simweb';
import { followCadence } from './cadence.ts';
import { decodeSnapshot } from './decode.ts';
import { judgeSnapshot } from './freshness.ts';

const T = 1_800_000_000;
const bus = (longitude, more = {}) => ({
  id: 'e',
  vehicle: { position: { latitude: 1, longitude }, ...more },
});
const snapshot = (at, longitude, more) => decodeSnapshot(realtimeFeed(at, [bus(longitude, more)]));

describe('decoding', () => {
  test('an absent delay is unknown, and a delay of zero is zero', () => {
    const stopTimeUpdate = [{ arrival: {} }, { stopSequence: 0, arrival: { delay: 0 } }];
    const [update] = decodeSnapshot(
      realtimeFeed(T, [{ id: 'e', tripUpdate: { trip: {}, stopTimeUpdate } }]),
    ).updates;

    expect(update.delay).toBeNull();
    expect(
      [...update.stops()].map((stop) => [stop.stopSequence, stop.arrivalDelay, stop.arrivalTime]),
    ).toEqual([
      [null, null, null],
      [0, 0, null],
    ]);
  });

  test('one entity that lacks a required field costs only itself', () => {
    const withoutId = Buffer.from([0x12, 0x02, 0x22, 0x00]);

    expect(decodeSnapshot(Buffer.concat([realtimeFeed(T, [bus(2)]), withoutId]))).toMatchObject({
      unreadable: 1,
      vehicles: [{ lon: 2 }],
    });
  });

  test("an alert keeps each selector's fields together, and its three kinds of period apart", () => {
    const alert = {
      activePeriod: [{ start: T }],
      communicationPeriod: [{ start: T + 1, end: T + 4 }],
      impactPeriod: [{ end: T + 3 }],
      informedEntity: [
        { agencyId: 'city', routeType: 0 },
        { routeId: 'R7', directionId: 0, stopId: 'B' },
        { trip: { tripId: 'out', startDate: '20270301', startTime: '08:00:00' } },
      ],
    };
    const none = {
      agencyId: null,
      routeType: null,
      routeId: null,
      direction: null,
      trip: null,
      stopId: null,
    };

    expect(decodeSnapshot(realtimeFeed(T, [{ id: 'a', alert }])).alerts).toMatchObject([
      {
        periods: [{ start: T, end: null }],
        communicationPeriods: [{ start: T + 1, end: T + 4 }],
        impactPeriods: [{ start: null, end: T + 3 }],
        informs: [
          { ...none, agencyId: 'city', routeType: 0 },
          { ...none, routeId: 'R7', direction: 0, stopId: 'B' },
          { ...none, trip: { tripId: 'out', day: 20_878, start: 8 * 3600 } },
        ],
      },
    ]);
  });

  test('keeps no plate or label', () => {
    const vehicle = { id: '12', label: 'Driver 4471', licensePlate: 'WX 12345' };

    expect(JSON.stringify(snapshot(T, 2, { vehicle }))).not.toMatch(/4471|WX/);
  });

  test('reads times in milliseconds, and says so', () => {
    expect(snapshot(T * 1000, 2, { timestamp: T * 1000 })).toMatchObject({
      at: T,
      inMilliseconds: true,
      vehicles: [{ at: T }],
    });
  });

  test.each([['<!doctype html><title>Error</title>'], [''], [realtimeFeed(T, [bus(2)]).subarray(0, -3)]])(
    'refuses a page, an empty body or a feed cut short (%#)',
    (body) => expect(() => decodeSnapshot(Buffer.from(body))).toThrow('not a GTFS Realtime feed'),
  );
});

describe('the header time', () => {
  function verdicts(snapshots) {
    let last = null;

    return snapshots.map((each, poll) => {
      const { verdict, freshness } = judgeSnapshot(last, each, T + 20 * poll);
      last = freshness;

      return `${verdict} ${freshness.fault} ${freshness.at - T}`;
    });
  }

  test('when frozen, changes are found by content', () => {
    expect(verdicts([snapshot(T, 1), snapshot(T, 1), snapshot(T, 2)])).toEqual([
      'new null 0',
      'same null 0',
      'new frozen 40',
    ]);
  });

  test('when it runs backwards, the older snapshot is ignored', () => {
    expect(verdicts([snapshot(T, 1), snapshot(T - 20, 2), snapshot(T + 40, 3)])).toEqual([
      'new null 0',
      'older backwards 0',
      'new null 40',
    ]);
  });

  test('when it was set back for good, or once jumped ahead, the feed is not lost', () => {
    const setBack = [
      snapshot(T, 1),
      ...[1, 2, 3, 4, 5, 6].map((poll) => snapshot(T - 3600 + 20 * poll, poll + 1)),
    ];

    expect(verdicts(setBack).at(-1)).toMatch(/^new/);
    expect(verdicts([snapshot(T + 1e6, 1), snapshot(T + 20, 2)])).toEqual(['new future 0', 'new null 20']);
  });
});

describe('the polling rate', () => {
  /** Polls a feed for two hours, each poll a little late, and describes the second. */
  function secondHour(periodAt, stamp = (published) => published, shiftAt = () => 0) {
    const random = seeded('polls');
    const polls = [];
    let cadence = null;
    let seen = null;

    for (let now = 7; now < 7200;) {
      const published = Math.floor((now - 3 - shiftAt(now)) / periodAt(now)) * periodAt(now) + shiftAt(now);
      const found = published === seen ? null : { stamp: stamp(published, now), quiet: false };
      const next = followCadence(cadence, found, now);

      if (now > 3600) polls.push({ wait: next.wait, age: now - 3 - published });
      cadence = JSON.parse(JSON.stringify(next.cadence));
      seen = published;
      now += next.wait + 0.3 * random();
    }

    const ages = polls.map(({ age }) => age).sort((a, b) => a - b);

    return {
      polls: polls.length,
      least: Math.min(...polls.map(({ wait }) => wait)),
      most: Math.max(...polls.map(({ wait }) => wait)),
      age: ages[ages.length >> 1],
    };
  }

  test.each([
    [3, 360],
    [10, 360],
    [15, 240],
    [30, 120],
    [60, 60],
    [120, 30],
  ])('a feed that publishes every %i s gets %i polls an hour', (period, expected) => {
    const { polls, least } = secondHour(() => period);

    expect(polls).toBeGreaterThanOrEqual(expected * 0.95);
    expect(polls).toBeLessThanOrEqual(expected + 1);
    expect(least).toBeGreaterThanOrEqual(Math.max(10, period * 0.85));
  });

  test.each([20, 25, 29, 30])(
    'looking for a faster rate leaves a feed of %i s at most 30 s between polls, and adds none',
    (period) => {
      const { polls, most } = secondHour(() => period);

      expect(most).toBeLessThanOrEqual(30);
      expect(polls).toBeLessThanOrEqual(Math.ceil(3600 / period));
    },
  );

  test('a 30 s feed whose first gaps measure 31 s is still polled every 30 s', () => {
    const wavering = (published) => published - Math.max(0, 4 - published / 30);

    expect(secondHour(() => 30, wavering)).toMatchObject({ polls: 120, most: expect.closeTo(30, 0) });
  });

  test.each([15, 30, 60])('polls come just after each publication (%i s)', (period) => {
    expect(secondHour(() => period).age).toBeLessThan(4);
  });

  test.each([
    [60, 15],
    [60, 30],
    [24, 12],
    [20, 10],
    [15, 60],
    [20, 30],
  ])('a change from %i s to %i s is followed', (before, after) => {
    expect(secondHour((now) => (now < 1800 ? before : after)).polls / (3600 / after)).toBeCloseTo(1, 1);
  });

  test.each([10, 15])('a change from 30 s to %i s is followed once it leaves the old beat', (after) => {
    const periodAt = (now) => (now < 1800 ? 30 : after);

    expect(secondHour(periodAt).polls).toBe(120);
    expect(secondHour(periodAt, undefined, (now) => (now < 2400 ? 0 : 6)).polls / (3600 / after)).toBeCloseTo(
      1,
      1,
    );
  });

  test.each([
    ['no header time', () => null],
    ['a header that shows the moment of asking', (_, now) => Math.floor(now)],
  ])('with %s, a feed that changes once a minute is polled about that often', (_, stamp) => {
    const { polls } = secondHour(() => 60, stamp);

    expect(polls).toBeGreaterThan(55);
    expect(polls).toBeLessThan(70);
  });
});
