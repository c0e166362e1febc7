import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND } from '@mannerly/platform';
import { startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation, testDatabase } from '@mannerly/testing';
import { listDeliveries, pruneAlerts, sendTest } from '../index.ts';

let database, alerts, push, hook;

beforeAll(async () => (database = await testDatabase()));
beforeEach(async () => {
  await database.reset();
  [push, hook] = await Promise.all([startPushService(), startWebhookReceiver()]);
  alerts = await alertSimulation(database, push.env);
});
afterEach(() => Promise.all([alerts.courier.stop(), push.close(), hook.close()]));
afterAll(() => database.close());

const addBrowser = (language?) =>
  alerts.subscribe({ channel: 'web-push', address: push.subscribe(), language });
const notice = (n, source = 'City Transit') => ({
  subject: `notice:${source}:${n}`,
  push: { title: `Notice ${n}`, body: 'Text', url: null, source, licence: { name: 'CC-BY-4.0' } },
});
const notices = (count, from = 1) => Array.from({ length: count }, (_, n) => notice(from + n));
const messages = () => push.received.map(({ message }) => message);
const singles = () => messages().filter(({ summarises }) => !summarises);
const summaries = () => messages().filter(({ summarises }) => summarises);
const titlesOf = (list) => list.map(({ title }) => title).toSorted();
const open = () => listDeliveries(database.db, { limit: 100 });

test('25 notices at once are five pushes and a summary, and 25 calls to a webhook', async () => {
  await addBrowser();
  await alerts.subscribe({ channel: 'webhook', address: { url: hook.url, secret: hook.secret } });
  await alerts.publish(...notices(25));
  expect(titlesOf(messages())).toEqual(titlesOf(notices(5).map((each) => each.push)));

  await alerts.pass(30 * SECOND);
  expect(summaries()).toMatchObject([
    {
      title: '20 more alerts from City Transit',
      body: notices(20, 6)
        .map((each) => each.push.title)
        .toReversed()
        .join('\n'),
      summarises: 20,
      source: 'City Transit',
      licence: { name: 'CC-BY-4.0' },
    },
  ]);

  await alerts.pass(HOUR);
  expect([messages().length, new Set(messages().map(({ tag }) => tag)).size]).toEqual([6, 6]);
  expect([hook.received.length, await open()]).toEqual([25, []]);
});

test.each([
  ['en', 6, '1 more alert from City Transit'],
  ['pl', 8, 'City Transit: jeszcze 3 alerty'],
  ['pl', 17, 'City Transit: jeszcze 12 alertów'],
  ['tr', 8, 'City Transit: 3 bildirim daha'],
])('a summary is in the language %s, after %i notices', async (language, count, title) => {
  await addBrowser(language);
  await alerts.publish(...notices(count));
  await alerts.pass(MINUTE);

  expect(titlesOf(summaries())).toEqual([title]);
});

test('another source, and a test, have places of their own', async () => {
  const { id } = await addBrowser();
  await alerts.publish(...notices(6), notice(1, 'Regional Rail'));
  await sendTest(database.db, id, alerts.clock.now());
  await alerts.pass(0);

  expect(
    messages()
      .map(({ source }) => source)
      .toSorted(),
  ).toEqual([...Array(5).fill('City Transit'), 'Mannerly', 'Regional Rail']);
});

test('a steady stream keeps to the limit in any ten minutes, and every notice is told once', async () => {
  await addBrowser();
  const arrivals = [];

  for (let minute = 0; minute < 42; minute += 1) {
    if (minute < 30) await alerts.record(...notices(2, minute * 2));
    await alerts.pass(MINUTE);
    arrivals.push(
      ...messages()
        .slice(arrivals.length)
        .map((message) => ({ ...message, minute })),
    );
  }

  const mostInTenMinutes = (list) =>
    Math.max(
      ...list.map(
        (first) => list.filter(({ minute }) => minute >= first.minute && minute <= first.minute + 10).length,
      ),
    );
  expect(mostInTenMinutes(arrivals.filter(({ summarises }) => !summarises))).toBe(5);
  expect(mostInTenMinutes(arrivals.filter(({ summarises }) => summarises))).toBe(1);

  const told = arrivals.flatMap(({ summarises, title, body }) => (summarises ? body.split('\n') : title));
  expect(titlesOf(told.map((title) => ({ title })))).toEqual(
    titlesOf(notices(60, 0).map((each) => each.push)),
  );
});

test('two workers share the limit for each device of a crowd, and a restart does not reset it', async () => {
  for (let devices = 0; devices < 20; devices += 1) await addBrowser();
  const second = await alertSimulation(database, push.env);
  await alerts.record(...notices(15));
  await Promise.all([alerts.pass(0), second.pass(0)]);
  await Promise.all([alerts.courier.stop(), second.courier.stop()]);

  alerts = await alertSimulation(database, push.env);
  await alerts.publish(notice(16));
  expect([singles().length, summaries().length]).toEqual([100, 0]);

  await alerts.pass(MINUTE);
  expect([singles().length, summaries().map(({ summarises }) => summarises)]).toEqual([
    100,
    Array(20).fill(11),
  ]);
});

test('a push or a summary that fails is tried again soon, and takes no second place', async () => {
  await addBrowser();
  push.fault({ status: 500, times: 5 });
  await alerts.publish(...notices(9));
  await alerts.pass(2 * SECOND);
  expect(singles()).toHaveLength(5);

  push.fault({ status: 500, times: 1 });
  await alerts.pass(30 * SECOND);
  await alerts.pass(2 * SECOND);
  expect(summaries()).toMatchObject([{ summarises: 4 }]);
});

test('a summary that seemed to fail comes again as it was, and newer events wait their turn', async () => {
  await addBrowser();
  await alerts.publish(...notices(8));
  const [newest] = await open();
  push.fault({ status: 500, times: 1 });
  await alerts.pass(30 * SECOND);

  await alerts.publish(notice(9), { ...notice(8), push: { ...notice(8).push, title: 'Reworded' } });
  await alerts.pass(2 * SECOND);
  expect(summaries()).toMatchObject([{ id: newest.eventId, body: 'Notice 7\nNotice 6' }]);

  await alerts.pass(10 * MINUTE);
  expect([summaries().length, titlesOf(singles().slice(5))]).toEqual([1, ['Notice 9', 'Reworded']]);
});

test('a summary does not overtake one of the five that is being tried again', async () => {
  await addBrowser();
  await alerts.publish(...notices(4));
  push.fault({ status: 500, times: 2 });
  await alerts.publish(...notices(4, 5));
  await alerts.pass(40 * SECOND);
  expect(messages()).toHaveLength(4);

  await alerts.pass(30 * SECOND);
  await alerts.pass(30 * SECOND);
  expect(messages().map(({ summarises = 0 }) => summarises)).toEqual([0, 0, 0, 0, 0, 3]);
});

test('nor the five with which it falls due, after a worker’s absence', async () => {
  await addBrowser();
  await alerts.record(...notices(8));
  alerts.clock.advance(2 * MINUTE);
  await alerts.pass(0);
  expect([singles().length, summaries().length]).toEqual([5, 0]);

  await alerts.pass(30 * SECOND);
  expect(summaries()).toMatchObject([{ summarises: 3 }]);
});

test('what waited out a long outage is limited when it is sent', async () => {
  await addBrowser();
  push.fault({ status: 503, headers: { 'retry-after': '3600' }, times: 1 });
  for (const each of notices(8)) {
    await alerts.publish(each);
    await alerts.pass(7 * MINUTE);
  }
  await alerts.pass(5 * MINUTE);
  await alerts.pass(30 * SECOND);

  expect([singles().length, summaries().map(({ summarises }) => summarises)]).toEqual([5, [3]]);
});

test('a summary has only the latest state of each notice, and the limit leaves nothing behind', async () => {
  await addBrowser();
  await alerts.publish(...notices(7));
  expect((await open())[0].problem).toContain('five pushes');

  await alerts.publish({ ...notice(6), action: 'ended', push: { ...notice(6).push, title: 'Over' } });
  await alerts.pass(MINUTE);
  expect(summaries()).toMatchObject([{ action: 'new', body: 'Over\nNotice 7' }]);

  alerts.clock.advance(HOUR);
  await pruneAlerts(database.db, alerts.settings, alerts.clock.now());
  expect(await database.db.prisma.recentPushes.count()).toBe(0);
});
