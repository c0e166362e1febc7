import { describe, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import {
  realtimeFeed,
  simulatedCity,
  simulatedFleet,
  streetSchedule,
  streetSpot,
  streetTimes,
  zipFiles,
} from '@mannerly/simweb';
import { decodeSnapshot } from '../realtime/decode.ts';
import { readSchedule } from '../schedule/read-schedule.ts';
import { timetableOf } from '../schedule/timetable.ts';
import { observe } from './observe.ts';
import { replaySnapshots } from './replay.ts';

/** 08:00 in Warsaw, when the trip `out` leaves. Times below are seconds from then. */
const T = Date.parse('2027-03-01T07:00:00Z') / 1000;

const timetable = async (files = streetSchedule(), version = 1) =>
  timetableOf((await readSchedule(bodyOf(zipFiles(files)))).schedule, version);
const snapshot = (at, entity) =>
  decodeSnapshot(realtimeFeed(T + at, entity ? [{ id: 'bus', ...entity }] : []));
const fix = (at, east, trip = {}, north = 0) =>
  snapshot(at, { vehicle: { trip: { tripId: 'out', ...trip }, position: streetSpot(east, north) } });
const update = (at, stopTimeUpdate, trip = {}, more = {}) =>
  snapshot(at, { tripUpdate: { trip: { tripId: 'out', ...trip }, stopTimeUpdate, ...more } });
const offset = (time) => time && Date.parse(time) / 1000 - T;
const replay = async (snapshots, more = {}) =>
  replaySnapshots(snapshots, [await timetable(streetSchedule(more))]);
const arrived = (arrivals) =>
  arrivals
    .filter(({ arrivedAt }) => arrivedAt)
    .map(({ stopId, arrivedAt }) => `${stopId} ${offset(arrivedAt)}`);
const stopsOf = (arrivals, tripId) =>
  arrivals
    .filter((each) => each.arrivedAt && (!tripId || each.tripId === tripId))
    .map(({ stopId }) => stopId)
    .join('');

/** A fix every 20 s of a bus that does a steady 8 m/s. */
function driving(at, from, to, trip = {}) {
  const count = Math.ceil(Math.abs(to - from) / 160);

  return Array.from({ length: count + 1 }, (_, step) =>
    fix(at + 20 * step, step === count ? to : from + Math.sign(to - from) * 160 * step, trip),
  );
}

describe('positions', () => {
  test('give 95% of arrivals, within 2 s at the median and 6 s at the 95th percentile', async () => {
    const city = simulatedCity();
    const fleet = simulatedFleet(city);
    const times = Array.from({ length: 450 }, (_, step) => T + 20 * step);
    const arrivals = await replaySnapshots(
      times.map((at) => decodeSnapshot(realtimeFeed(at, fleet.vehicles(at)))),
      [await timetable(city.files)],
    );
    const found = new Map(
      arrivals.map((each) => [`${each.tripId} ${each.stopSequence}`, Date.parse(each.arrivedAt) / 1000]),
    );

    const errors = fleet
      .journeys(T, T + 7200)
      .flatMap(({ trip, calls }) =>
        calls
          .slice(1)
          .map((call, at) => Math.abs((found.get(`${trip.id} ${at + 2}`) ?? Infinity) - call.arrivedAt)),
      )
      .sort((a, b) => a - b);

    expect(errors.length).toBeGreaterThan(900);
    expect(errors[Math.floor(errors.length * 0.5)]).toBeLessThanOrEqual(2);
    expect(errors[Math.floor(errors.length * 0.95)]).toBeLessThanOrEqual(6);
  });

  test('a bus waiting at the terminus has no arrival there, and departs when it last sets off', async () => {
    const waiting = [0, 0, 10, 70, 70, 75, 70].map((east, step) => fix(-140 + 20 * step, east));
    const [first, ...rest] = await replay([...waiting, ...driving(0, 70, 2500)]);

    expect(first).toMatchObject({
      stopId: 'A',
      arrivedAt: null,
      basis: 'position',
      serviceDate: '2027-03-01',
    });
    expect(Math.abs(first.delaySeconds)).toBeLessThan(10);
    expect(stopsOf(rest)).toBe('BCDEF');
    expect(await replay(waiting)).toEqual([]);
  });

  test.each([
    [
      'a position at 0,0',
      snapshot(70, { vehicle: { trip: { tripId: 'out' }, position: { latitude: 0, longitude: 0 } } }),
    ],
    ['a jump off the route', fix(70, 600, {}, 5000)],
    ['a jump far down the route', fix(70, 2400)],
    ['a jump that a fast bus could have made', fix(78, 1100)],
  ])('%s changes no arrival', async (_, stray) => {
    const fixes = driving(0, 0, 2500);

    expect(await replay(fixes.toSpliced(4, 0, stray))).toEqual(await replay(fixes));
  });

  test('nothing is invented across a long gap', async () => {
    expect(stopsOf(await replay([...driving(0, 0, 700), ...driving(600, 1700, 2500)]))).toBe('BEF');
  });

  test('a bus that lays over short of the last stop arrives when it halts', async () => {
    const standing = Array.from({ length: 10 }, (_, step) => fix(320 + 20 * step, 2400));

    expect(arrived(await replay([...driving(0, 0, 2400), ...standing])).at(-1)).toBe('F 300');
  });

  test('on a shape that doubles back and crosses itself, each stop is called at on its own pass', async () => {
    const corners = [
      [0, 0],
      [1500, 0],
      [1500, 320],
      [1000, 320],
      [1000, 0],
      [0, 0],
    ];
    const more = {
      'trips.txt': 'R7,daily,loop,0,S\n',
      'stop_times.txt': streetTimes('loop', '08:00', 'ABDCBA'),
      'shapes.txt': `shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n${corners.map(([east, north], at) => `S,${Object.values(streetSpot(east, north)).join()},${at}\n`).join('')}`,
    };
    const spotAt = (along) =>
      along <= 1500
        ? [along, 0]
        : along <= 1820
          ? [1500, along - 1500]
          : along <= 2320
            ? [3320 - along, 320]
            : along <= 2640
              ? [1000, 2640 - along]
              : [Math.max(0, 3640 - along), 0];
    const arrivals = await replay(
      Array.from({ length: 24 }, (_, step) => spotAt(160 * step)).map(([east, north], step) =>
        fix(20 * step, east, { tripId: 'loop' }, north),
      ),
      more,
    );

    expect(stopsOf(arrivals)).toBe('BDCBA');
    for (const [at, along] of [500, 1500, 2640, 3140, 3640].entries())
      expect(Math.abs(offset(arrivals[at + 1].arrivedAt) - along / 8)).toBeLessThan(4);
  });

  test('a late bus that the feed moves to its next trip finishes the first, and starts the next only when it turns', async () => {
    const back = { tripId: 'back' };
    const arrivals = await replay([
      ...driving(420, 0, 1280),
      ...driving(600, 1440, 2500, back),
      ...driving(800, 2500, 0, back),
    ]);

    expect([stopsOf(arrivals, 'out'), stopsOf(arrivals, 'back')]).toEqual(['BCDEF', 'EDCBA']);
    expect(
      arrivals.filter(({ tripId }) => tripId === 'back').every(({ delaySeconds }) => delaySeconds > 150),
    ).toBe(true);
  });

  test('runs from the depot along the route, either way, give no arrivals', async () => {
    const arrivals = await replay([
      ...driving(-1500, 0, 1800),
      ...driving(-400, 1800, 0),
      ...driving(0, 0, 2500),
    ]);

    expect(stopsOf(arrivals)).toBe('BCDEF');
    expect(arrivals.every(({ delaySeconds }) => Math.abs(delaySeconds) < 30)).toBe(true);
  });

  test.each([
    ['keeps its ids', 'out'],
    ['renames its trips', 'out2'],
  ])('a new schedule that %s leaves no gap and no duplicate', async (_, tripId) => {
    const old = await timetable();
    const files = Object.entries(streetSchedule()).map(([name, text]) => [
      name,
      text.replaceAll('out,', `${tripId},`),
    ]);
    const next = await timetable(Object.fromEntries(files), 2);
    const runs = new Map();
    const feed = (fixes, timetables) =>
      fixes.flatMap((each) => observe(runs, each, timetables, each.at).calls);

    const calls = [
      ...feed(driving(0, 0, 960), [old]),
      ...feed(driving(140, 1120, 2500, { tripId }), [next, old]),
    ];

    expect(calls.map(({ stopId }) => stopId).join('')).toBe('ABCDEF');
  });

  test('each bus of a trip that repeats by frequency has its own journey', async () => {
    const more = { 'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\nout,8:00:00,9:00:00,600\n' };
    const arrivals = await replay(
      [
        ...driving(0, 0, 2500, { startTime: '08:00:00' }),
        ...driving(600, 0, 2500, { startTime: '08:10:00' }),
        ...driving(1200, 0, 2500),
      ],
      more,
    );

    expect(stopsOf(arrivals)).toBe('BCDEF'.repeat(3));
    expect(
      arrivals.filter(({ stopId }) => stopId === 'B').map(({ scheduledAt }) => offset(scheduledAt)),
    ).toEqual([60, 660, null]);
  });
});

test('stop statuses give arrivals and departures where there are no coordinates', async () => {
  const status = (at, currentStatus, currentStopSequence) =>
    snapshot(at, { vehicle: { trip: { tripId: 'out' }, currentStatus, currentStopSequence } });
  const arrivals = await replay([
    status(-50, 'STOPPED_AT', 1),
    status(5, 'IN_TRANSIT_TO', 2),
    status(70, 'STOPPED_AT', 2),
    status(80, 'STOPPED_AT', 2),
    status(95, 'INCOMING_AT', 3),
  ]);

  expect(
    arrivals.map((each) => [each.stopId, offset(each.departedAt), each.delaySeconds, each.basis]),
  ).toEqual([
    ['A', 5, 5, 'status'],
    ['B', 95, 10, 'status'],
  ]);
});

describe('trip updates', () => {
  /** The same update, published until its trip is long over. */
  const held = (...args) => Array.from({ length: 16 }, (_, step) => update(-20 + 60 * step, ...args));

  test('the last prediction stands for a stop that the feed has dropped, marked as such', async () => {
    const stops = (delay) => [
      { stopSequence: 2, arrival: { delay } },
      { stopSequence: 3, arrival: { delay: 200 } },
    ];
    const arrivals = await replay([
      update(30, stops(10)),
      update(60, stops(25)),
      update(90, stops(25).slice(1)),
    ]);

    expect(arrivals).toMatchObject([{ stopId: 'B', delaySeconds: 25, basis: 'prediction' }]);
  });

  test('a delay carries forward past SKIPPED, until the next update or NO_DATA, and time beats delay', async () => {
    const skipping = [
      { stopSequence: 2, arrival: { delay: 30 } },
      { stopSequence: 3, scheduleRelationship: 'SKIPPED' },
      { stopSequence: 5, arrival: { delay: 5, time: T + 290 } },
    ];
    const ending = [
      { stopSequence: 2, arrival: { delay: 30 } },
      { stopSequence: 4, scheduleRelationship: 'NO_DATA' },
    ];

    expect(arrived(await replay(held(skipping)))).toEqual(['B 90', 'D 210', 'E 290', 'F 350']);
    expect(arrived(await replay(held(ending)))).toEqual(['B 90', 'C 150']);
  });

  test('an update with no delay and no time says nothing', async () => {
    expect(await replay(held([{ stopSequence: 2, arrival: {} }]))).toEqual([]);
  });

  test('a position beats a prediction for the same stop', async () => {
    const both = [...held([{ stopSequence: 1, departure: { delay: 40 } }]), ...driving(0, 0, 1200)].sort(
      (a, b) => a.at - b.at,
    );

    expect((await replay(both)).map(({ basis }) => basis.slice(0, 3)).join()).toBe('pos,pos,pos,pre,pre,pre');
  });

  test.each([[{}], [{ startDate: '20270301' }]])(
    'a trip past midnight belongs to the day before (%j)',
    async (trip) => {
      const night = -8 * 3600;
      const more = { 'trips.txt': 'R7,daily,owl,0,\n', 'stop_times.txt': streetTimes('owl', '24:02') };
      const snapshots = [
        update(night + 170, [{ stopSequence: 2, arrival: { delay: 0 } }], { tripId: 'owl', ...trip }),
        snapshot(night + 175),
      ];

      expect((await replay(snapshots, more))[0]).toMatchObject({
        serviceDate: '2027-02-28',
        scheduledAt: '2027-02-28T23:03:00.000Z',
      });
    },
  );

  test('on a loop with no stop_sequence, a stop is placed by time and order', async () => {
    const more = {
      'trips.txt': 'R7,daily,loop,0,\n',
      'stop_times.txt': streetTimes('loop', '08:00', 'ABCBA'),
    };
    const arrivals = await replay(
      held(
        [
          { stopId: 'B', arrival: { time: T + 190 } },
          { stopId: 'A', arrival: { time: T + 255 } },
        ],
        { tripId: 'loop' },
      ),
      more,
    );

    expect(arrivals.map(({ stopSequence, delaySeconds }) => [stopSequence, delaySeconds])).toEqual([
      [4, 10],
      [5, 15],
    ]);
  });

  test('on a loop, an unchanged update with only a delay moves to the next pass as time goes by', async () => {
    const more = {
      'trips.txt': 'R7,daily,loop,0,\n',
      'stop_times.txt': streetTimes('loop', '08:00', 'ABCDB'),
    };
    const stops = [{ stopId: 'B', arrival: { delay: 0 } }];
    const snapshots = [110, 130, 160].map((at) => update(at, stops, { tripId: 'loop' }));

    expect(stopsOf(await replay(snapshots, more))).toBe('BCD');
  });

  test.each(['CANCELED', 'DELETED'])(
    'a %s trip has no arrivals, whatever was predicted',
    async (scheduleRelationship) => {
      const stops = [{ stopSequence: 2, arrival: { delay: 0 } }];

      expect(
        await replay([update(50, stops), update(70, stops, { scheduleRelationship }), snapshot(90)]),
      ).toEqual([]);
    },
  );

  test.each([
    ['ADDED', 'extra'],
    ['NEW', 'extra'],
    ['REPLACEMENT', 'out'],
  ])('a %s trip calls at the stops that it lists itself', async (scheduleRelationship, tripId) => {
    const stops = [
      { stopId: 'E', stopSequence: 1, arrival: { time: T + 100, scheduledTime: T + 90 } },
      { stopId: 'B', stopSequence: 2, arrival: { time: T + 200 } },
    ];

    expect(await replay(held(stops, { tripId, routeId: 'R7', scheduleRelationship }))).toMatchObject([
      { tripId, routeId: 'R7', stopId: 'E', delaySeconds: 10 },
      { tripId, stopId: 'B', scheduledAt: null, delaySeconds: null },
    ]);
  });

  test('a DUPLICATED trip follows its original from its own start, under its own id', async () => {
    const tripProperties = { tripId: 'copy', startDate: '20270301', startTime: '08:03:00' };
    const arrivals = await replay(
      held(
        [{ stopSequence: 5, arrival: { delay: 7 } }],
        { scheduleRelationship: 'DUPLICATED' },
        { tripProperties },
      ),
    );

    expect(
      arrivals.map((each) => [each.tripId, each.stopId, offset(each.scheduledAt), each.delaySeconds]),
    ).toEqual([
      ['copy', 'E', 420, 7],
      ['copy', 'F', 480, 7],
    ]);
  });
});
