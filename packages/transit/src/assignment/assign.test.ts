import { expect, test } from '@jest/globals';
import { drive, street } from '../../test/street.ts';

test('a brigade is followed from trip to trip, although another trip fits its time better', async () => {
  const line = await street([
    ['out', '08:00', 'ABCDEF', '1'],
    ['other', '08:08', 'ABCDEF', '01'],
    ['back', '08:20', 'FEDCBA', '1'],
  ]);
  const see = (at, east) => line.see(at, { east, brigade: '1' });

  drive({ at: 480 }, see);
  for (let at = 820; at < 1200; at += 20) see(at, 2500);
  drive({ at: 1200, from: 2500, to: 0 }, see);

  expect(line.stopsByTrip()).toEqual({ out: 'ABCDEF', back: 'FEDCBA' });
});

test('without a brigade, the heading and the time decide', async () => {
  const line = await street([
    ['out', '08:00'],
    ['later', '08:30'],
    ['back', '08:00', 'FEDCBA'],
  ]);
  drive({ at: 150, from: 1300, to: 0 }, (at, east) => line.see(at, { east }));

  expect(line.stopsByTrip()).toEqual({ back: 'CBA' });
});

test('a bus that fits two trips equally is left unassigned', async () => {
  const line = await street([
    ['first', '08:00'],
    ['second', '08:01'],
  ]);
  const shares = [];
  drive({ at: 200, from: 600 }, (at, east) => shares.push(line.see(at, { east }).assigned));

  expect(new Set(shares)).toEqual(new Set([0]));
  expect(line.stopsByTrip()).toEqual({});
});

test('a bus whose brigade the schedule lacks does not take the trip of one that is out', async () => {
  const line = await street([['out', '08:00', 'ABCDEF', '1']]);
  let last;
  drive({ at: 0, to: 1600 }, (at, east) => {
    last = line.see(
      at,
      { id: 'extra', brigade: 'M7', east },
      { id: 'own', brigade: '1', east: 0, north: 3000 },
    );
  });

  expect(last.vehicles).toMatchObject([
    { id: 'extra', routeId: 'R7', tripId: null },
    { id: 'own', tripId: null },
  ]);
});

test('a bus that is parked beside the route runs no trip', async () => {
  const line = await street([['out', '08:00', 'ABCDEF', '1']]);
  for (let at = 0; at < 300; at += 20) expect(line.see(at, { east: 1200, brigade: '1' }).assigned).toBe(0);
});
