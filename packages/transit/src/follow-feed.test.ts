import { beforeAll, describe, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { realtimeFeed, streetSchedule, streetSpot, streetTimes, zipFiles } from '@mannerly/simweb';
import { wordsFor } from './disruptions/wording.ts';
import { followFeed } from './follow-feed.ts';
import { decodeSnapshot } from './realtime/decode.ts';
import { readSchedule } from './schedule/read-schedule.ts';
import { timetableOf } from './schedule/timetable.ts';
import { packTracking, unpackTracking } from './storage/packed-tracking.ts';
import { replaySnapshots } from './tracking/replay.ts';

/** 08:00 in Warsaw, when the trip `out` leaves. Times below are seconds from then. */
const T = Date.parse('2027-03-01T07:00:00Z') / 1000;
const DIFFERENTIAL = { incrementality: 'DIFFERENTIAL' };
let timetables;

beforeAll(async () => {
  const files = streetSchedule({
    'trips.txt': 'R7,daily,late,0,\n',
    'stop_times.txt': streetTimes('late', '08:30'),
  });
  timetables = [timetableOf((await readSchedule(bodyOf(zipFiles(files)))).schedule, 1)];
});

const bus = (east, north = 0, trip = { tripId: 'out' }, id = 'bus') => ({
  id,
  vehicle: { trip, position: streetSpot(east, north) },
});
const update = (stopTimeUpdate, trip = {}, more = {}) => ({
  id: 'update',
  tripUpdate: { trip: { tripId: 'out', ...trip }, stopTimeUpdate, ...more },
});
const snapshot = (at, entities, header = {}) => decodeSnapshot(realtimeFeed(T + at, entities, header));
/** A snapshot every 20 s from `start`. */
const series = (entities, start = 0) =>
  entities.map((each, step) => snapshot(start + 20 * step, [each].flat()));
const times = (count, entity) => Array.from({ length: count }, () => entity);
/** A bus that does a steady 8 m/s. */
const driving = (from, to) =>
  times(Math.ceil((to - from) / 160) + 1, 0).map((_, step) => bus(Math.min(to, from + 160 * step)));

function follow(snapshots, more = {}) {
  const all = { calls: [], trips: [], disruptions: [], vehicles: [], tracking: null };

  for (const each of snapshots) {
    const moment = { snapshot: each, timetables, at: each.at, now: each.at, othersHaveVehicles: false };
    const followed = followFeed(all.tracking, { ...moment, shown: all.vehicles, ...more });

    for (const list of ['calls', 'trips', 'disruptions']) all[list].push(...followed[list]);
    all.vehicles = followed.vehicles;
    all.tracking = unpackTracking(packTracking(followed.tracking));
  }

  return all;
}

const stopsOf = (calls) => calls.map(({ stopId }) => stopId).join('');
const changesOf = ({ disruptions }) => disruptions.map(({ action, kind }) => `${action} ${kind}`);

describe('a bus that leaves its route', () => {
  const detour = (count) => times(count, 0).map((_, step) => bus(700 + 50 * step, 900));

  test.each([2, 5, 15])('for %i reports, and rejoins where it left, has not been standing', (count) => {
    const reports = [...driving(0, 700), ...times(4, bus(700)), ...detour(count), ...times(7, bus(700))];

    expect(changesOf(follow(series(reports)))).toEqual([]);
  });

  test('for one report only is still standing', () => {
    const reports = [...driving(0, 700), ...times(6, bus(700)), ...detour(1), ...times(6, bus(700))];

    expect(changesOf(follow(series(reports)))).toEqual(['new stalled']);
  });

  test('has not called at the stops that it went round', () => {
    expect(stopsOf(follow(series([...driving(0, 700), ...detour(5), ...driving(1700, 2500)])).calls)).toBe(
      'ABEF',
    );
  });

  test('has no known delay after a while', () => {
    expect(follow(series([...driving(0, 700), ...detour(9)])).vehicles).toMatchObject([
      { delaySeconds: null },
    ]);
  });
});

test('a standing bus that drops out of the feed gives no all-clear', () => {
  const elsewhere = bus(0, 5000, { tripId: 'other', routeId: 'R9' }, 'other');
  const reports = [...driving(0, 700), ...times(13, bus(700)), ...times(20, elsewhere)];

  expect(changesOf(follow(series(reports)))).toEqual(['new stalled', 'expired stalled']);
});

test.each([100, 300])('a bus first seen %i m after its first stop has no departure from it', (east) => {
  expect(stopsOf(follow(series(driving(east, 2500), 200)).calls)).toBe('BCDEF');
});

describe('a SKIPPED stop has no arrival', () => {
  const skipping = update([{ stopSequence: 3, scheduleRelationship: 'SKIPPED' }]);

  test('from positions in the same feed, even once the update has moved past it', () => {
    const past = update([{ stopSequence: 4, arrival: { delay: 0 } }]);
    const reports = driving(0, 2500).map((each, step) => [each, step < 5 ? skipping : past]);

    expect(stopsOf(follow(series(reports)).calls.filter(({ basis }) => basis === 'position'))).toBe('ABDEF');
  });

  test('from positions in another feed, live or replayed', async () => {
    const positions = series(driving(0, 2500));
    const othersRuns = () => [follow(series([skipping])).tracking.runs];

    expect(stopsOf(follow(positions, { othersRuns }).calls)).toBe('ABDEF');
    expect(stopsOf(await replaySnapshots([...series([skipping]), ...positions], timetables))).toBe('ABDEF');
  });

  test('unless the operator takes that back', () => {
    const served = update([{ stopSequence: 3, arrival: { delay: 0 } }]);
    const reports = driving(0, 2500).map((each, step) => [each, step < 2 ? skipping : served]);

    expect(stopsOf(follow(series(reports)).calls)).toContain('C');
  });
});

test.each([
  ['DELETED', [], 'deleted'],
  ['REPLACEMENT', [], 'unknown'],
  ['REPLACEMENT', [{ stopId: 'E', stopSequence: 1, arrival: { time: T + 30 } }], 'seen'],
])('a %s trip with the stops %j is %s', (scheduleRelationship, stops, outcome) => {
  const reports = times(10, [bus(0, 900), update(stops, { scheduleRelationship })]);

  expect(follow(series(reports)).trips.at(-1)).toMatchObject({ tripId: 'out', outcome });
});

describe("the map takes the delay from another feed's trip update for a vehicle that", () => {
  const late = (trip, more) =>
    update([{ stopSequence: 2, stopId: 'B', arrival: { delay: 240 } }], trip, more);

  test.each([
    ['is off its route', bus(0, 900), late()],
    ['is on a trip that the schedule lacks', bus(0, 0, { tripId: 'extra' }), late({ tripId: 'extra' })],
    ['names no trip', bus(0, 0, null), late({}, { vehicle: { id: 'bus' } })],
  ])('%s, while that update is fresh', (_, vehicle, entity) => {
    const othersRuns = () => [follow(series([entity])).tracking.runs];
    const delayAt = (at) => follow(series([vehicle], at), { othersRuns }).vehicles[0].delaySeconds;

    expect([delayAt(20), delayAt(200)]).toEqual([240, null]);
  });
});

describe('a differential feed', () => {
  test('that does not repeat a trip has not said that it arrived', () => {
    const soon = update([{ stopSequence: 2, arrival: { delay: 0 } }]);
    const lateAfterAll = update([{ stopSequence: 2, arrival: { delay: 600 } }]);
    const snapshots = [[soon], [], [lateAfterAll]].map((each, step) =>
      snapshot(20 * step, each, DIFFERENTIAL),
    );

    expect(follow(snapshots).calls).toEqual([]);
  });

  test('keeps a vehicle on the map until it is deleted', () => {
    const snapshots = [[bus(0)], [bus(9, 0, null, 'next')], [{ id: 'bus', isDeleted: true }]].map(
      (each, step) => snapshot(20 * step, each, DIFFERENTIAL),
    );
    const shownAfter = (count) => follow(snapshots.slice(0, count)).vehicles.map(({ id }) => id);

    expect([shownAfter(2), shownAfter(3)]).toEqual([['bus', 'next'], ['next']]);
  });

  test('keeps a trip cancelled that it named once, and misses no trip', () => {
    const cancelling = update([], { tripId: 'late', scheduleRelationship: 'CANCELED' });
    const snapshots = times(34, 0).map((_, step) =>
      snapshot(60 * step, [step === 0 ? cancelling : bus(step, 900, null)], DIFFERENTIAL),
    );
    const followed = follow(snapshots);

    expect(changesOf(followed)).toEqual(['new cancelled']);
    expect(followed.trips).toMatchObject([{ outcome: 'cancelled' }]);
  });
});

describe('a cancellation', () => {
  const cancel = (tripId) => update([], { tripId, scheduleRelationship: 'CANCELED' });
  const worded = ({ kind, facts }, language) =>
    wordsFor({ line: '7', operator: 'ZTM', kind, status: 'active', facts }, language);

  test.each([
    ['en', 'Line 7: trips cancelled', /8:10\sAM from Stop F towards Stop A/],
    ['pl', 'Linia 7: odwołane kursy', /08:10 z przystanku Stop F w kierunku Stop A/],
    ['tr', 'Hat 7: iptal edilen seferler', /08:10, Stop F kalkışlı, Stop A yönü/],
  ])("names the trip's local time and direction in %s", (language, title, body) => {
    const [opened] = follow(series([cancel('back')])).disruptions;

    expect(worded(opened, language)).toEqual({ title, body: expect.stringMatching(body) });
  });

  test('of a further trip is news once, and that trip is named first', () => {
    const both = [cancel('back'), cancel('late')];
    const followed = follow(series([cancel('back'), both, both]));

    expect(changesOf(followed)).toEqual(['new cancelled', 'updated cancelled']);
    expect(worded(followed.disruptions[1], 'pl').body).toMatch(/08:30.*08:10/);
  });
});
