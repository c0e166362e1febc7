import { expect, test } from '@jest/globals';
import { packTracking, unpackTracking } from './packed-tracking.ts';
import { compress } from './packed.ts';

const T = 1_800_000_000;
const bare = {
  tripId: 'a',
  day: 20_833,
  instance: -1,
  routeId: null,
  direction: null,
  startsAt: null,
  seenAt: T,
};
const full = {
  tripId: 'łącznik\n1',
  day: 20_834,
  instance: 3600,
  routeId: 'R1',
  direction: 1,
  version: 7,
  original: 'out',
  startsAt: T + 1,
  seenAt: T + 2,
  vehicleId: '',
  reportedAt: T + 3,
  atStopAt: T + 4,
  handedOver: true,
  underWay: true,
  finished: true,
  canceled: true,
  deleted: true,
  replaced: true,
  pastMiddle: true,
  reached: 0,
  delay: -12.5,
  leftPlace: 1,
  leftAt: T + 9,
  pace: 1040,
  trial: [4, T, T + 200, null],
  track: {
    fixes: [
      [T, 10.5],
      [T + 20, 140],
    ],
    doubted: [T + 30, 900],
    strays: 1,
    next: 2,
    open: { arrivedAt: T + 15, departedAt: null },
    leftAt: T - 40,
    speed: 8.21,
    speedCount: 3,
    still: [T, 10],
  },
  progress: { at: T, stopId: null, stopSequence: 4, arrivedAt: null },
  forecast: {
    at: T + 5,
    next: 3,
    expected: [
      [3, null, T + 6],
      [-1, T + 7, null, 'X', 9, null],
      [4, 2 ** 31 + 5, null],
    ],
    passed: ['W|8'],
    checksum: -5,
    holdsUntil: T + 8,
    delay: null,
    skipped: [5],
    delays: [3, 20, 25, 6, null, null],
    vehicleId: 'bus',
  },
};

const trackingOf = (runs) => ({
  runs: new Map(runs),
  watch: { suspicions: [], passages: [['R1', [[T, 2], null]]], habits: [] },
  liveAt: T,
  watchedSince: T - 60,
  rollCallAt: T - 30,
  whereabouts: 2 ** 40,
});

test.each([
  ['no runs', []],
  [
    'a bare run and a full one',
    [
      ['a', bare],
      ['another key', full],
    ],
  ],
  [
    'more than the writer first has room for',
    Array.from({ length: 500 }, (_, key) => [
      `${key}`,
      {
        ...full,
        forecast: { ...full.forecast, expected: Array.from({ length: 30 }, (_stop, place) => [place, T, T]) },
      },
    ]),
  ],
  [
    'each flag alone',
    ['handedOver', 'underWay', 'finished', 'canceled', 'deleted', 'replaced', 'pastMiddle'].map((flag) => [
      flag,
      { ...bare, [flag]: true },
    ]),
  ],
  [
    'numbers that look like the cells with a meaning of their own',
    [-1, 0, 1, 2, 3, 4].map((step) => [`${step}`, { ...bare, delay: step - 2 ** 30 }]),
  ],
])('a feed’s state comes back as it was stored: %s', (_, runs) => {
  expect(unpackTracking(packTracking(trackingOf(runs)))).toEqual(trackingOf(runs));
});

test('a state that the first release stored is read', () => {
  const stored =
    'NYuxCsIwEIaviov4FDdnSEGoBhdx6qhuikNaAy0NLbSJHcTNB8sz9IUil8Yfjvvvu/9/4yhNWaFordYMdf1SR4Mi3fEoNgfU81q3pUKRZvugLWfYd1qfpNahEXnGGY6V6pUsOmsGFJyh0oMKDMUdO2uQ4SVDhoUd8PFZJxDkEgAnzwDeew8Ajij9iMOUN4cpb4jT/Z9l9LSjh03sUIYY9RaRrQDgNuVNzADx7/x3Pw==';
  const { runs, watchedSince } = unpackTracking(Buffer.from(stored, 'base64'));

  expect(watchedSince).toBe(T - 60);
  expect(runs.get('out')).toEqual({
    tripId: 'out',
    day: 20_833,
    instance: -1,
    routeId: 'R7',
    direction: 0,
    version: 1,
    startsAt: T,
    seenAt: T + 60,
    vehicleId: 'bus',
    underWay: true,
    canceled: true,
    pastMiddle: true,
    reached: 1,
    delay: 12,
    forecast: {
      at: T + 60,
      next: 2,
      expected: [[2, T + 132, null]],
      checksum: 5,
      holdsUntil: T + 90,
      delay: 12,
    },
  });
});

test('a track that the first release stored is read, and survives being stored again', () => {
  const stored =
    'jYzPCoJAEMbHa4/xnZdQK7SlWyeP1VE8iE4oioa7oiG+m8/gCxkrdunUDwZmvj8zoIt1knH6yKuEIR3vvHK0BbhU3GXcMGSIutUQuHsQA555zwoyDB3f3hCOHUUCSjfxW0HaAhX3GtIVUC/mFNLfu6ftuNZtpSEPJp+XJeTPozEadxatTBbRFN+IlmVZiGgyqvGMTnNQXOagMPs/Y/rf3Ac=';
  const tracking = unpackTracking(Buffer.from(stored, 'base64'));
  const track = { fixes: [[T, 10]], strays: 0, next: 2, speed: 8.25, speedCount: 3, still: [T, 10] };

  expect(tracking.runs.get('out').track).toEqual(track);
  expect(unpackTracking(packTracking(tracking))).toEqual(tracking);
});

test.each([3, 99])('a state in the unknown format %i is not misread', (format) => {
  expect(unpackTracking(compress(`{"format":${format}}\n`))).toBeNull();
});
