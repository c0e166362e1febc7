import { expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '../judge/terms.ts';
import { brokenPromisesToReaders } from './judge.ts';
import { nothingReceived } from './received.ts';
import { emptyTruth } from './truth.ts';

const windowAt = (minute: number) => ({ from: minute * MINUTE, until: (minute + 2) * MINUTE });
const push = (minute: number, title: string, action = 'new', body = '') => ({
  at: minute * MINUTE,
  id: `${title} ${minute}`,
  action,
  title,
  body,
  source: 'City',
});
const event = ({ at, id, action, title }) => ({ at, id, action, type: 'notice', data: { headline: title } });
const listed = (headline: string, status = 'active') => ({ source: 'city', headline, text: '', status });

const BURST = ['Ash', 'Beech', 'Cedar', 'Damson', 'Elm', 'Fir', 'Gum'];

/** One notice comes and leaves its list, one is planned, and seven come at once. Everyone is told rightly. */
function honestDay() {
  const incident = (place: string, line: string, changes, more = {}) => ({
    source: 'city',
    operator: 'City',
    place,
    audience: [line],
    changes,
    shownBy: 2 * MINUTE,
    ...more,
  });
  const mill = [push(1, 'Mill'), push(14, 'Mill', 'ended', 'No longer listed.')];
  const burst = BURST.map((place) => push(31, place));

  const truth = {
    ...emptyTruth(),
    incidents: [
      incident('Mill', 'line 1', [windowAt(0), { ...windowAt(13), ending: 'absence' }]),
      incident('Quay', 'line 2', [], { startsAt: HOUR }),
      ...BURST.map((place) => incident(place, 'line 2', [windowAt(30)], { shownBy: 32 * MINUTE })),
    ],
    sweeps: [{ source: 'city', at: 5 * MINUTE, what: 'no notices' }],
    goodReads: { city: [0, 5 * MINUTE] },
    corrections: [{ source: 'city', wrongText: 'Menu', goneBy: 10 * MINUTE }],
  };
  const received = {
    ...nothingReceived(),
    phones: [
      { follows: 'line 1', language: 'en', pushes: [...mill] },
      { follows: 'line 2', language: 'en', pushes: [...burst.slice(0, 5), push(32, '2 more')] },
      { follows: 'line 1', language: 'pl', pushes: [mill[0], { ...mill[1], body: 'Już nie obowiązuje.' }] },
    ],
    events: [
      { at: 5 * MINUTE, id: 'held', type: 'source-health', action: 'new', data: { source: 'city' } },
      ...[...mill, ...burst].map(event),
    ],
    noticeLists: [
      { at: 6 * MINUTE, notices: [{ ...listed('Mill'), text: 'Menu' }, listed('Quay', 'planned')] },
      { at: 20 * MINUTE, notices: [listed('Mill', 'ended'), listed('Quay', 'planned')] },
      { at: 6 * MINUTE, narrowedTo: 'line 1', notices: [listed('Mill')] },
    ],
    operatorLists: [6, 16].map((minute) => ({
      at: minute * MINUTE,
      operators: [{ id: 'city', quiet: minute === 16, readAt: new Date(5 * MINUTE).toISOString() }],
    })),
    unmeasuredLines: [{ name: '1', onTimeShare: null, neverSeen: 0 }],
  };

  return { truth, received };
}

test('an honest day of notices breaks nothing', () => {
  const { truth, received } = honestDay();

  expect(brokenPromisesToReaders(truth, received)).toEqual([]);
});

test.each([
  [25, 'operator was not told', ({ events }) => events.shift()],
  [25, 'it is one notice', ({ noticeLists }) => noticeLists[0].notices.push(listed('Mill'))],
  [26, 'line 1 in en got an all-clear', ({ phones }) => phones[0].pushes.push(push(12, 'Mill', 'ended'))],
  [26, 'webhook got an all-clear', ({ events }) => events.push(event(push(12, 'Mill', 'ended')))],
  [26, 'line 1 in en was not told in time that Mill ended', ({ phones }) => phones[0].pushes.pop()],
  [26, 'webhook was not told in time that Mill ended', ({ events }) => events.splice(2, 1)],
  [26, 'though it had not ended', ({ noticeLists }) => (noticeLists[0].notices[0].status = 'ended')],
  [26, 'after it had ended', ({ noticeLists }) => (noticeLists[1].notices[0].status = 'active')],
  [27, 'about Mill .* no news', ({ phones }) => phones[0].pushes.push(push(2, 'Mill', 'updated'))],
  [27, 'about Quay .* no news', ({ phones }) => phones[1].pushes.push(push(2, 'Quay'))],
  [27, 'after five in ten minutes', ({ phones }) => phones[1].pushes.push(push(40, 'Fir'))],
  [27, 'after another summary', ({ phones }) => phones[1].pushes.push(push(41, '1 more'))],
  [27, 'nothing to sum up', ({ phones }) => phones[0].pushes.push(push(2, '1 more'))],
  [27, 'not told in time of the news about Gum', ({ phones }) => (phones[1].pushes[5] = push(41, 'Fir'))],
  [27, 'webhook was not told in time of the news about Gum', ({ events }) => events.pop()],
  [28, 'does not concern it', ({ phones }) => phones[1].pushes.push(push(1, 'Mill'))],
  [28, 'not told in time of the news about Mill', ({ phones }) => phones[0].pushes.shift()],
  [28, 'line 1 lacked Mill', ({ noticeLists }) => noticeLists[2].notices.pop()],
  [28, 'line 1 had Quay', ({ noticeLists }) => noticeLists[2].notices.push(listed('Quay'))],
  [28, 'though it was planned', ({ noticeLists }) => (noticeLists[0].notices[1].status = 'active')],
  [29, 'was not called quiet', ({ operatorLists }) => (operatorLists[1].operators[0].quiet = false)],
  [
    29,
    'was said to have data from',
    ({ operatorLists }) => (operatorLists[1].operators[0].readAt = '1970-01-01T00:15Z'),
  ],
  [29, 'always called quiet', ({ operatorLists }) => (operatorLists[0].operators[0].quiet = true)],
  [29, 'nothing measures it', ({ unmeasuredLines }) => (unmeasuredLines[0].neverSeen = 7)],
  [29, 'nothing measures it', ({ unmeasuredLines }) => (unmeasuredLines[0].onTimeShare = 1)],
  [32, 'after it left', ({ phones }) => (phones[0].leftAt = 10 * MINUTE)],
  [32, 'in English', ({ phones }) => (phones[2].pushes = phones[0].pushes)],
  [33, 'still showed "Menu"', ({ noticeLists }) => (noticeLists[1].notices[0].text = 'Menu')],
])('a breach of promise %i is named: %s', (promise, fault, spoil) => {
  const { truth, received } = honestDay();
  spoil(received);

  expect(brokenPromisesToReaders(truth, received)).toEqual([
    expect.stringMatching(`^promise ${promise}: .*${fault}`),
  ]);
});

test('a change that only looked real may be told, but need not be', () => {
  const { truth, received } = honestDay();
  truth.incidents[0].changes.unshift({ ...windowAt(3), optional: true });
  expect(brokenPromisesToReaders(truth, received)).toEqual([]);

  received.phones[0].pushes.push(push(4, 'Mill', 'updated'));
  expect(brokenPromisesToReaders(truth, received)).toEqual([]);
});

test('a push that waits for room may give way to its notice’s ending', () => {
  const { truth, received } = honestDay();
  const ending = push(41, 'Gum', 'ended');
  truth.incidents.at(-1).changes.push({ ...windowAt(40), ending: 'said' });
  received.events.push(event(ending));
  received.phones[1].pushes.splice(5, 1, push(41, 'Fir'), ending);

  expect(brokenPromisesToReaders(truth, received)).toEqual([]);
});
