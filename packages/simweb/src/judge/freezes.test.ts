import { expect, test } from '@jest/globals';
import { brokenReaderPromises } from '../notices/judge.ts';
import { breachesDespiteFreezes } from './freezes.ts';

const MINUTE = 60_000;
const [FREEZE, THAW] = [10 * MINUTE, 12 * MINUTE];
const HEADERS = { 'user-agent': 'Bot/1 (+a@b.example; notices)', 'accept-encoding': 'gzip' };

/** The promises that a request to the feed breaks at the thaw: as it was logged, and allowing for the freeze. */
function broken(earlier, released = {}) {
  const log = [{ at: 0, path: '/robots.txt' }, earlier, { at: THAW, ...released }].map((request, index) => ({
    method: 'GET',
    path: '/feed/',
    headers: HEADERS,
    status: 200,
    answerHeaders: {},
    bot: 'Bot',
    botInFlight: 1,
    endedAt: request.at,
    order: 2 * index,
    endOrder: 2 * index + 1,
    ...request,
  }));
  const judge = (lines) => brokenReaderPromises({ log: lines, changes: [] });
  const standing = breachesDespiteFreezes(log, judge, ({ at }) => (at === THAW ? FREEZE : undefined));

  return [judge(log), standing].map((breaches) => breaches.map((line) => Number(/\d+/.exec(line))));
}

const retryLater = { status: 503, answerHeaders: { 'retry-after': '3600' } };
const stillOpen = { path: '/disruptions', endedAt: null, endOrder: null };

test.each([
  ['a Retry-After from before the freeze', 5, { at: MINUTE, ...retryLater }, {}],
  ['a request that was open before the freeze', 18, { at: MINUTE, ...stillOpen }, { botInFlight: 2 }],
  ['a cookie', 2, { at: MINUTE }, { headers: { ...HEADERS, cookie: 'a=1' } }],
])('a released request is not excused %s', (_, promise, earlier, released) => {
  expect(broken(earlier, released)).toEqual([[promise], [promise]]);
});

test.each([
  ['a Retry-After', 5, retryLater, {}],
  ['a poll', 16, {}, {}],
  ['a request that is still open', 18, stillOpen, { botInFlight: 2 }],
])('a released request is excused %s that came during the freeze', (_, promise, earlier, released) => {
  expect(broken({ at: THAW - 1000, ...earlier }, released)).toEqual([[promise], []]);
});
