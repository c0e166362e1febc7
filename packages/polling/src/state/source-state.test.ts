import { expect, test } from '@jest/globals';
import { MINUTE, after } from '@mannerly/platform';
import { stateOf } from './source-state.ts';

const now = new Date('2027-03-01T08:00:00Z');
const ago = (minutes) => after(now, -minutes * MINUTE);
const readAgo = (minutes) => ({ polledAt: ago(minutes), succeededAt: ago(minutes), dataAt: ago(minutes) });
const FEED = {
  host: 'feeds.example',
  kind: 'notices',
  failures: 0,
  blinding: false,
  dueAt: now,
  ...readAgo(1),
};

function judge({ feeds = [{}], stopped = [], closed = false, ...source }) {
  return stateOf(
    {
      host: 'city.example',
      pausedBy: null,
      blindSince: null,
      heldChanges: [],
      feeds: feeds.map((feed) => ({ ...FEED, ...feed })),
      ...source,
    },
    {
      stoppedHosts: new Set(stopped),
      closureOf: () => (closed ? { until: ago(-5), reason: 'answered 429' } : undefined),
      now,
    },
  );
}

test.each([
  ['is being read', {}, 'ok', false],
  ['has never been read', { feeds: [{ polledAt: null, succeededAt: null, dataAt: null }] }, 'waiting', true],
  ['failed just once', { feeds: [{ failures: 1 }] }, 'failing', false],
  ['has failed for three minutes', { feeds: [{ failures: 2, ...readAgo(3) }] }, 'failing', true],
  ['has one good feed and one that fails', { feeds: [{}, { failures: 2, ...readAgo(3) }] }, 'failing', true],
  ['sent a 429 three minutes ago', { closed: true, feeds: [readAgo(3)] }, 'closed', true],
  ['has no worker', { feeds: [{ dueAt: ago(6), ...readAgo(7) }] }, 'ok', true],
  ['is paused', { pausedBy: 'operator' }, 'paused', true],
  ['is stopped', { stopped: ['city.example'] }, 'stopped', true],
  ['has its feed on a stopped host', { stopped: ['feeds.example'] }, 'stopped', true],
  ['has a change held', { heldChanges: [{ aspect: 'list' }] }, 'held', false],
  ['has a schedule that is a day old', { feeds: [{}, { kind: 'download', ...readAgo(1440) }] }, 'ok', false],
])('a source that %s', (_, source, state, quiet) => {
  expect(judge(source)).toMatchObject({ state, quiet });
});

test('a frozen feed’s age is that of its data, not of our read', () => {
  const frozen = { kind: 'realtime', failures: 5, ...readAgo(0), dataAt: ago(40) };

  expect(judge({ feeds: [{}, frozen] })).toMatchObject({ quiet: true, readAt: ago(1), dataAt: ago(40) });
});
