import { describe, expect, test } from '@jest/globals';
import { T, drive, street } from '../../test/street.ts';
import { enterSlot, slotAt } from './history.ts';

const clock = (minutes) => `${8 + Math.floor(minutes / 60)}:${minutes % 60}`;
const everyQuarter = (count) => Array.from({ length: count }, (_, at) => [`t${at}`, clock(15 * at)]);
const at = (calls, stopId) => calls.find((call) => call.stopId === stopId);
const expected = (calls, stopId) => at(calls, stopId).expectedAt - T;
const run = (line, tripId, how) => drive(how, (time, east) => line.see(time, { id: tripId, tripId, east }));

test('with nothing learned, the timetable counts from where the bus is, and the time leans early', async () => {
  const line = await street([['out', '08:00']]);
  run(line, 'out', { at: 300, to: 1280 });
  const calls = line.served(460, 'out');
  const byTimetable = 460 + 0.44 * 45 + 120;

  expect(calls.map(({ stopId, by }) => `${stopId} ${by}`)).toEqual(['D ours', 'E ours', 'F ours']);
  expect(expected(calls, 'F')).toBeGreaterThan(byTimetable - 40);
  expect(expected(calls, 'F')).toBeLessThan(byTimetable - 10);
  expect(at(calls, 'F').earliest).toBeLessThan(at(calls, 'F').expectedAt);
  expect(at(calls, 'F').latest - T).toBeGreaterThan(byTimetable);
  expect(line.served(460 + 200, 'out')).toEqual([]);
});

test('a bus first seen on its way has left the stops behind it', async () => {
  const line = await street([['out', '08:00']]);
  line.see(150, { tripId: 'out', east: 1200 });

  expect([...line.service(150).trips.values()]).toMatchObject([{ nextPlace: 3 }]);
});

test('slow buses slow the prediction for the next, and history brings that back a week later', async () => {
  const line = await street(everyQuarter(4));
  for (const trip of [0, 1, 2]) run(line, `t${trip}`, { at: 900 * trip, speed: 4 });
  line.see(2700, { tripId: 't3', east: 0 });
  expect(expected(line.served(2700, 't3'), 'F')).toBeGreaterThan(2700 + 480);

  const week = 7 * 86_400;
  const slot = slotAt(line.timetables[0], T);
  const { learned } = line.feeds.vehicles;
  enterSlot(learned, slot, [], T + 2700);
  const { history } = enterSlot(learned, slot + 1, [], T + 3600);

  const later = await street(everyQuarter(1));
  later.see(week, { tripId: 't0', east: 0 });
  const before = expected(later.served(week, 't0'), 'F');
  enterSlot(later.feeds.vehicles.learned, slotAt(later.timetables[0], T + week), history, T + week);

  expect(expected(later.served(week, 't0'), 'F')).toBeGreaterThan(before + 120);
  expect([0, 5, 6].map((days) => slotAt(line.timetables[0], T + days * 86_400))).toEqual([8, 32, 56]);
});

test('where early buses waited for their time, the next early one is expected to', async () => {
  async function departureFromC(waits) {
    const line = await street(everyQuarter(4));

    for (const trip of [0, 1, 2]) {
      const [tripId, start] = [`t${trip}`, 900 * trip];
      run(line, tripId, { at: start - 160, to: 1000, speed: 10 });
      for (let time = -40; waits && time < 120; time += 20)
        line.see(start + time, { id: tripId, tripId, east: 1000 });
      run(line, tripId, { at: start + (waits ? 120 : -40), from: 1000, speed: 10 });
    }
    run(line, 't3', { at: 2540, to: 800, speed: 10 });

    return at(line.served(2620, 't3'), 'C').departsAt - T - 2700;
  }

  expect(await departureFromC(false)).toBeLessThan(-30);
  expect(await departureFromC(true)).toBeGreaterThan(30);
});

test.each([
  ['a long delay carries into', 600, 900],
  ['a short one is made up before', 60, 540],
])('%s the next trip of the block', async (_, delay, soonest) => {
  const line = await street([
    ['out', '08:00', 'ABCDEF', '1'],
    ['back', '08:10', 'FEDCBA', '1'],
  ]);
  run(line, 'out', { at: delay, to: 1280 });
  const leavesAt = expected(line.served(delay + 160, 'back'), 'F');

  expect(leavesAt).toBeGreaterThan(soonest);
  expect(leavesAt).toBeLessThan(soonest + 120);
});

describe("the operator's predictions", () => {
  test('are served to the end of the trip, with skipped stops and those without data', async () => {
    const line = await street([['out', '08:00']]);
    const stops = [
      { stopSequence: 2, arrival: { delay: 30 } },
      { stopSequence: 4, scheduleRelationship: 'NO_DATA' },
      { stopSequence: 5, arrival: { delay: 900 } },
      { stopSequence: 6, scheduleRelationship: 'SKIPPED' },
    ];
    for (const time of [-600, -400, 0]) line.announce(time, 'out', stops);

    expect(
      line.served(0, 'out').map((call) => [call.stopId, call.expectedAt - T, call.skipped, call.by]),
    ).toEqual([
      ['B', 90, false, 'operator'],
      ['C', 150, false, 'operator'],
      ['E', 1140, false, 'operator'],
      ['F', 1200, true, 'operator'],
    ]);
  });

  test('are all that an added trip has', async () => {
    const line = await street([['out', '08:00']]);
    line.announce(0, 'extra', [{ stopId: 'C', arrival: { time: T + 900 } }], {
      scheduleRelationship: 'ADDED',
    });

    expect(line.served(0, 'extra')).toMatchObject([{ stopId: 'C', expectedAt: T + 900, place: -1 }]);
  });

  test.each([
    ['operator', 0],
    ['ours', 400],
  ])('are scored beside ours, and %s is served when they are off by %i s', async (better, off) => {
    const line = await street(everyQuarter(62));
    const truth = (start) =>
      [1, 2, 3, 4, 5].map((place) => ({
        stopSequence: place + 1,
        arrival: { time: T + start + 100 * place + off },
      }));

    for (let trip = 0; trip < 62; trip++) {
      const [tripId, start] = [`t${trip}`, 900 * trip];

      drive({ at: start, to: trip < 61 ? 2500 : 700, speed: 5 }, (time, east) => {
        line.announce(time, tripId, truth(start));
        line.see(time, { id: tripId, tripId, east });
      });
    }
    const now = 900 * 61 + 140;
    const { scores } = line.service(now);

    expect(scores.serving).toBe(better);
    expect(scores.operator.accuracy).toBe(off ? 0 : 1);
    expect(scores.ours.accuracy).toBeGreaterThan(0.9);
    expect(at(line.served(now, 't61'), 'F').by).toBe(better);
  });
});
