import { expect, test } from '@jest/globals';
import { SECOND } from '@mannerly/platform';
import { COLLECTOR, CRAWLER, allowedAfter } from './unheard.ts';

const killed = { halts: [{ from: 100, until: Infinity }] };
const successor = { halts: [] };
const stage = { outages: [], fleet: { senderOf: ({ sender }) => sender } } as never;

/** A 429 for `/a` that went down with its worker, then the successor's requests. Each takes a second. */
function allowed(rule, ...requests: [second: number, path: string, status: number, sender?: object][]) {
  const log = [[0, '/a', 429] as const, ...requests].map(([second, path, status, sender = successor], n) => {
    const [at, endedAt] = [second * SECOND, (second + 1) * SECOND];

    return { path, status, at, endedAt, order: at, endOrder: endedAt, sender: n === 0 ? killed : sender };
  }) as never[];

  return allowedAfter(stage, log, log[0]!, rule).map(({ path }) => path);
}

test('everything may follow a lone request that was welcome', () => {
  expect(allowed(CRAWLER, [30, '/a', 200], [32, '/b', 200], [32.5, '/c', 200])).toEqual(['/a', '/b', '/c']);
});

test('nothing may go beside the first request', () => {
  expect(allowed(CRAWLER, [30, '/a', 200], [30.5, '/b', 200])).toEqual(['/a']);
});

test('the crawler must begin with a page that was lost', () => {
  expect(allowed(CRAWLER, [30, '/b', 200])).toEqual([]);
});

test('nothing may follow a refusal that closes the host', () => {
  expect(allowed(CRAWLER, [30, '/a', 403], [32, '/b', 200])).toEqual(['/a']);
  expect(allowed(COLLECTOR, [13, '/a', 429], [15, '/b', 200])).toEqual(['/a']);
});

test("after one feed's 403 the collector may ask for another, still alone", () => {
  expect(allowed(COLLECTOR, [13, '/a', 403], [15, '/b', 200], [15.5, '/c', 200])).toEqual(['/a', '/b']);
});

test('a lone request that a freeze held up counts as sent when the freeze began', () => {
  const frozenFrom = (second) => ({ halts: [{ from: second * SECOND, until: 45 * SECOND }] });
  const [early, late] = [frozenFrom(13), frozenFrom(42)];

  expect(allowed(COLLECTOR, [40, '/a', 429], [45, '/b', 200, early])).toEqual(['/a', '/b']);
  expect(allowed(COLLECTOR, [40, '/a', 429], [45, '/b', 200, late])).toEqual(['/a']);
  expect(allowed(COLLECTOR, [40, '/a', 429], [45, '/b', 200, early], [45.1, '/c', 200, early])).toEqual([
    '/a',
  ]);
});
