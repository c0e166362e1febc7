import { expect, test } from '@jest/globals';
import { brokenReaderPromises } from './judge.ts';

const MINUTE = 60_000;

function logOf(...requests) {
  const headers = { 'user-agent': 'Bot/1 (+a@b.example; notices)', 'accept-encoding': 'gzip' };

  return [[0, 'GET /robots.txt'], ...requests].map(([at, line, more], index) => {
    const [method, path] = line.split(' ');
    const times = { at, endedAt: at, order: 2 * index, endOrder: 2 * index + 1 };

    return {
      ...times,
      method,
      path,
      headers,
      status: 200,
      answerHeaders: {},
      bot: 'Bot',
      botInFlight: 1,
      ...more,
    };
  });
}

test.each([
  [
    16,
    'within a minute',
    [
      [0, 'GET /feed/'],
      [MINUTE - 1, 'GET /feed/'],
    ],
  ],
  [
    16,
    'had not changed',
    [
      [0, 'GET /notices/a/'],
      [MINUTE, 'GET /notices/a/'],
    ],
  ],
  [
    17,
    'within a minute',
    [
      [0, 'HEAD /disruptions'],
      [1000, 'HEAD /disruptions'],
    ],
  ],
  [
    17,
    'followed no change',
    [
      [0, 'GET /disruptions'],
      [14 * MINUTE, 'GET /disruptions'],
    ],
  ],
  [
    17,
    'no longer active',
    [
      [0, 'GET /disruptions'],
      [9 * MINUTE, 'GET /notices/a/'],
    ],
  ],
  [18, '2 in flight', [[0, 'GET /feed/', { botInFlight: 2 }]]],
  [19, 'a fourth try', [1, 2, 3, 4].map((at) => [at, 'GET /feed/', { status: 503 }])],
  [19, 'followed a refusal', [1, 2].map((at) => [at, 'GET /notices/a/', { status: 403 }])],
])('a breach of promise %i is named: %s', (promise, fault, requests) => {
  const changes = [
    { at: 0, path: '/notices/a/', withdrawn: false },
    { at: 5 * MINUTE, path: '/notices/a/', withdrawn: true },
  ];

  expect(brokenReaderPromises({ log: logOf(...requests), changes })).toEqual([
    expect.stringMatching(`^promise ${promise}: .*${fault}`),
  ]);
});
