import { beforeEach, expect, test } from '@jest/globals';
import { useAlerts } from '../../test/alerts.ts';
import { useReader } from '../../test/reader.ts';
import { findFollowableLines, findFollowableOperators, noticeKind, resolveRiderTopics } from '../index.ts';

const reader = useReader();
const { alert, snapshot } = useAlerts(reader);

// Line 4's route id is 119's name. `hub` is a station with the platforms p1 and p2.
// It calls at p1 only in direction 0, and at the zoo only in direction 1.
const LINES = [
  ['119', '4', 'tram'],
  ['r2', '119', 'bus'],
  ['r3', 'L-1', 'bus'],
  ['r4', 'Z1', 'bus'],
  ['r5', 'Z-1', 'bus'],
  ['r6', 'Red Line', 'rail'],
];
const STOPS = [
  ['hub', null, ['119', 'r2']],
  ['p1', 'hub', ['119'], { 119: 0 }],
  ['p2', 'hub', ['r2']],
  ['zoo', null, ['119'], { 119: 1 }],
  ['mill', null, ['r3']],
];
const FOLLOWS = [
  'line:4',
  'line:119',
  'line:l1',
  'line:Z1',
  'line:Z-1',
  ...['hub', 'p1', 'p2', 'zoo', 'mill'].map((id) => `stop:${id}`),
];
const NARROWER = {
  'mode:city:tram': { mode: 'tram' },
  'mode:city:bus': { mode: 'bus' },
  'direction:gtfs:4:0': { line: '4', direction: 0 },
  'direction:gtfs:4:1': { line: '4', direction: 1 },
};
const topicOf = (follow) => follow.replace(':', follow.startsWith('line') ? ':city:' : ':gtfs:');

beforeEach(async () => {
  const { prisma } = reader.sim.db;
  const now = reader.sim.clock.now();

  await prisma.schedule.create({
    data: {
      sourceId: 'gtfs',
      ready: true,
      importedAt: now,
      startsAt: now,
      about: { timeZone: 'America/Toronto' },
      summary: {},
      routes: { create: LINES.map(([routeId, name, mode]) => ({ routeId, name, mode, directions: [] })) },
      stops: {
        create: STOPS.map(([stopId, parentId, routeIds, oneWay]) => ({
          oneWay,
          stopId,
          parentId,
          routeIds,
          name: stopId,
          searchName: stopId,
        })),
      },
    },
  });
  await prisma.subscription.create({
    data: {
      channel: 'ntfy',
      address: {},
      destination: 'phone',
      receiver: 'ntfy',
      origin: 'public',
      types: ['notice'],
      createdAt: now,
      topics: { create: [...FOLLOWS.map(topicOf), ...Object.keys(NARROWER)].map((topic) => ({ topic })) },
    },
  });
});

/** The follows that the one event reaches, and those under which the one notice is listed. */
async function reached() {
  const [{ topics }] = await reader.events();
  const listed = [];

  for (const follow of FOLLOWS)
    if ((await reader.notices(Object.fromEntries([follow.split(':')]))).length > 0) listed.push(follow);

  return { pushed: FOLLOWS.filter((follow) => topics.includes(topicOf(follow))), listed };
}

test.each([
  ['the whole network', {}, FOLLOWS.join(' ')],
  ['a mode', { mode: 'tram' }, 'line:4 stop:hub stop:p1 stop:zoo'],
  ['a line', { line: '119' }, 'line:119 stop:hub stop:p2'],
  ['a line spelt another way', { line: 'L-1' }, 'line:l1 stop:mill'],
  ['a line spelt nearly like another', { line: 'Z1' }, 'line:Z1'],
  ['a stop', { stop: 'zoo' }, 'line:4 stop:zoo'],
  ['a station', { stop: 'hub' }, 'line:4 line:119 stop:hub stop:p1 stop:p2'],
  ['a platform', { stop: 'p2' }, 'line:119 stop:hub stop:p2'],
  ['a line at a stop', { line: '4', stop: 'zoo' }, 'line:4 stop:zoo'],
  ['a line at a station', { line: '4', stop: 'hub' }, 'line:4 stop:hub stop:p1'],
  ['one direction of a line', { line: '4', direction: 1 }, 'line:4 stop:hub stop:zoo'],
  ['a mode at a station', { mode: 'bus', stop: 'hub' }, 'line:119 stop:hub stop:p2'],
])(
  'an alert about %s is pushed to and listed for exactly those it concerns',
  async (_, selector, follows) => {
    await snapshot([alert({ lines: [], affects: [selector] })]);

    expect(await reached()).toEqual({ pushed: follows.split(' '), listed: follows.split(' ') });
  },
);

test.each([
  [{}, 'tram bus 0 1'],
  [{ mode: 'tram' }, 'tram 0 1'],
  [{ line: '119' }, 'bus'],
  [{ line: '4' }, 'tram 0 1'],
  [{ line: '4', direction: 1 }, 'tram 1'],
  [{ line: '4', stop: 'p1' }, 'tram 0'],
  [{ line: '4', stop: 'hub', direction: 0 }, 'tram 0'],
  [{ stop: 'zoo' }, 'tram 1'],
  [{ stop: 'hub' }, 'tram bus 0 1'],
])('an alert about %j concerns the modes and directions %s', async (selector, expected) => {
  await snapshot([alert({ lines: [], modes: [], affects: [selector] })]);
  const [{ topics }] = await reader.events();
  const [pushed, listed] = [[], []];

  for (const [topic, filter] of Object.entries(NARROWER)) {
    if (topics.includes(topic)) pushed.push(topic.split(':').at(-1));
    if ((await reader.notices(filter)).length > 0) listed.push(topic.split(':').at(-1));
  }

  expect([pushed.join(' '), listed.join(' ')]).toEqual([expected, expected]);
});

test('an alert that spreads to a line’s other direction is pushed to those who follow that one', async () => {
  await snapshot([alert({ lines: ['4'], affects: [{ line: '4', direction: 0 }] })], true);
  await snapshot([alert({ lines: ['4'], affects: [{ line: '4' }] })]);

  expect((await reader.events())[0].topics).toContain('direction:gtfs:4:1');
});

test('a strike on the operator’s site concerns all its lines and stops, and no line that it lacks', async () => {
  reader.board.publish({ headline: 'Strajk: cała komunikacja miejska wstrzymana' });
  await reader.minutes();

  expect(await reached()).toEqual({ pushed: FOLLOWS, listed: FOLLOWS });
  for (const filter of [
    { line: '999' },
    { stop: 'nowhere' },
    { mode: 'ferry' },
    { line: '4', operator: 'Other' },
  ])
    expect(await reader.notices(filter)).toEqual([]);
  for (const filter of [{ line: 'linia 4' }, { line: 'red' }, { mode: 'tram' }, { line: '4', stop: 'zoo' }])
    expect(await reader.notices(filter)).toHaveLength(1);
});

test('the operator’s site gets its lines’ spelling and its time zone from the schedule', async () => {
  const item = '<item><title>Objazd linii L1</title><pubDate>2027-03-01 03:00</pubDate></item>';
  reader.board.set('/feed/', `<rss version="2.0"><channel><title>T</title>${item}</channel></rss>`);
  await reader.minutes();

  expect(await reader.notices()).toMatchObject([{ lines: ['L-1'], publishedAt: '2027-03-01T08:00:00.000Z' }]);
  expect((await reader.feed()).problem).toBeNull();
});

test('a topic has one form for the whole operator, or none if it can never fire', async () => {
  const feed = reader.board.feedUrl;
  await reader.sim.apply({
    notices: [
      { id: 'city', operator: 'City Transit', feed, modes: { metro: 'M\\d', bus: '\\d{3}' } },
      { id: 'rail', operator: 'Rail', feed: `${feed}?a` },
      { id: 'rail-changes', operator: 'Rail', feed: `${feed}?b` },
    ],
  });
  await snapshot([alert({ lines: ['Shuttle'] })]);

  const expected = {
    'line:city:linia 4': 'line:gtfs:4',
    'line:gtfs:l1': 'line:gtfs:L-1',
    'line:city:red': 'line:gtfs:Red Line',
    'line:city:z-1': 'line:gtfs:Z-1',
    'line:gtfs:shuttle': 'line:city:Shuttle',
    'line:gtfs:m1': 'line:city:M1',
    'line:gtfs:999': null,
    'line:gtfs:r2': null,
    'line:rail-changes:m1': 'line:rail:M1',
    'line:rail:what is this': null,
    'line:nobody:4': null,
    'stop:city:zoo': 'stop:gtfs:zoo',
    'stop:gtfs:nowhere': null,
    'stop:rail:zoo': null,
    'mode:gtfs:tram': 'mode:city:tram',
    'direction:city:linia 4:1': 'direction:gtfs:4:1',
    'direction:gtfs:M1:0': null,
    'operator:rail-changes': 'operator:rail',
  };
  const resolved = await resolveRiderTopics(reader.sim.db, [...Object.keys(expected), 'product:1']);

  expect(Object.fromEntries(resolved)).toEqual(expected);
  const [city] = await findFollowableOperators(reader.sim.db, { admin: false, limit: 1 });
  expect([city.topic, ...city.modes.map(({ topic }) => topic)].join(' ')).toBe(
    'operator:city mode:city:bus mode:city:tram mode:city:metro mode:city:rail',
  );
  expect(await findFollowableLines(reader.sim.db, 'L1', {})).toMatchObject([
    { routeId: 'r3', topic: 'line:gtfs:L-1' },
  ]);
});

test('the follows of a source that is removed pass to the operator’s other source', async () => {
  const { db, clock } = reader.sim;
  await noticeKind.erase(db, 'city', clock.now());
  await db.prisma.source.delete({ where: { id: 'city' } });
  await snapshot([alert({ lines: [], affects: [{ mode: 'tram' }] })]);
  const [{ topics }] = await reader.events();
  const links = await db.prisma.topicLink.findMany({ where: { alsoGets: { in: topics } } });

  expect(links.map(({ followed }) => followed).toSorted()).toEqual([
    'line:city:4',
    'mode:city:tram',
    'operator:city',
  ]);
});

test('an alert that spreads from a stop to the whole network is pushed again', async () => {
  await snapshot([alert({ lines: [], affects: [{ stop: 'zoo' }] })], true);
  await snapshot([alert({ lines: [], affects: [{ stop: 'zoo' }, {}] })]);

  expect((await reached()).pushed).toEqual(FOLLOWS);
});
