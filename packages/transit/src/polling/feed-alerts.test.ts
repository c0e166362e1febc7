import { expect, test } from '@jest/globals';
import { DAY, MINUTE } from '@mannerly/platform';
import { findNotices } from '@mannerly/notices';
import { realtimeFeed } from '@mannerly/simweb';
import {
  asked,
  events,
  follow,
  lineNames,
  seconds,
  site,
  system,
  useCollector,
  waits,
} from '../../test/collector.ts';

useCollector();

test("alerts become notices in the source's language", async () => {
  const alert = (id, text) => ({
    id,
    alert: {
      informedEntity: [{ routeId: 'R2' }],
      headerText: {
        translation: [
          { language: 'en', text },
          { language: 'pl', text: `PL ${text}` },
        ],
      },
    },
  });
  site.feeds.alerts.push(alert('old', 'Works'));
  await follow(['alerts'], { language: 'pl' });
  await system.pass(MINUTE);
  site.feeds.alerts.push(alert('new', 'Detour'));
  await system.pass(MINUTE);

  expect(await events()).toMatchObject([
    {
      type: 'notice',
      action: 'new',
      topics: expect.arrayContaining(['line:city:2']),
      push: { title: 'PL Detour' },
    },
  ]);
  expect(Math.min(...waits(asked('/alerts.pb')))).toBeGreaterThanOrEqual(10);
});

test.each([
  ['a full feed', {}, (alerts) => alerts],
  ['a differential feed', { incrementality: 'DIFFERENTIAL' }, (alerts) => alerts.slice(-1)],
])(
  'alerts that appear in %s while its first schedule is awaited are pushed once it is there',
  async (_, header, listed) => {
    const alerts = [];
    site.fault('/gtfs.zip', { status: 503, times: 3 });
    await follow(['alerts']);

    for (const text of ['Works', 'Detour', 'Closure']) {
      const headerText = { translation: [{ text }] };
      alerts.push({ id: text, alert: { informedEntity: [{ routeId: 'R2' }], headerText } });
      site.set('/alerts.pb', { body: realtimeFeed(seconds(), listed(alerts), header) });
      await system.pass(MINUTE);
    }
    expect(await lineNames()).toEqual([]);
    await system.pass(2 * MINUTE);

    const pushed = (await events()).filter(({ type }) => type === 'notice');
    expect(pushed.map(({ action, push }) => `${action} ${push.title}`).sort()).toEqual([
      'new Closure',
      'new Detour',
    ]);
    expect(pushed[0].topics).toContain('line:city:2');
    expect(await findNotices(system.db, {}, { limit: 9 }, system.clock.now())).toHaveLength(3);
  },
);

test.each([
  ['expire in silence once their feed is taken off the source', ['vehicles'], 'expired'],
  ['stay active when their feed moves to another address', ['moved'], 'active'],
])('alerts %s', async (_, feeds, expected) => {
  const alert = { id: 'a', alert: { headerText: { translation: [{ text: 'Works' }] } } };
  site.feeds.alerts.push(alert);
  site.set('/moved.pb', { body: realtimeFeed(seconds(), [alert]) });
  await follow(['alerts']);
  await system.pass(MINUTE);
  await follow(feeds);
  await system.pass(MINUTE);
  system.clock.advance(DAY);

  expect(await findNotices(system.db, {}, { limit: 9 }, system.clock.now())).toMatchObject([
    { status: expected },
  ]);
  expect(await events()).toEqual([]);
});

test('an alert that a differential feed does not repeat has not ended', async () => {
  const publish = (text) => {
    const alert = { id: text, alert: { headerText: { translation: [{ text }] } } };
    site.set('/alerts.pb', { body: realtimeFeed(seconds(), [alert], { incrementality: 'DIFFERENTIAL' }) });
  };
  publish('Works');
  await follow(['alerts']);
  await system.pass(MINUTE);
  publish('Detour');
  await system.pass(MINUTE);

  expect(await events()).toMatchObject([{ action: 'new', push: { title: 'Detour' } }]);
});

const works = (id, more = {}) => ({
  id,
  alert: { informedEntity: [{ routeId: 'R2' }], headerText: { translation: [{ text: id }] }, ...more },
});
const serveAlerts = (alerts, header) =>
  site.set('/alerts.pb', { body: realtimeFeed(seconds(), alerts, header) });
const pushes = async () =>
  (await events())
    .filter(({ type }) => type === 'notice')
    .map(({ action, push }) => `${action} ${push.title.replace('✅ ', '')}`);

test('a feed that is empty for 40 seconds causes no push, and one that stays so ends its alerts without changing again', async () => {
  serveAlerts([works('A'), works('B')]);
  await follow(['alerts']);
  await system.pass(MINUTE);

  serveAlerts([]);
  await system.pass(40_000);
  serveAlerts([works('A'), works('B')]);
  await system.pass(MINUTE);
  serveAlerts([works('B')]);
  await system.pass(5 * MINUTE);
  expect(await pushes()).toEqual([]);

  await system.pass(3 * MINUTE);
  expect(await pushes()).toEqual(['ended A']);
});

test('an alert that a differential feed deletes ends', async () => {
  serveAlerts([works('A'), works('B')], { incrementality: 'DIFFERENTIAL' });
  await follow(['alerts']);
  await system.pass(MINUTE);
  serveAlerts([{ id: 'A', isDeleted: true }], { incrementality: 'DIFFERENTIAL' });
  await system.pass(5 * MINUTE);

  expect(await pushes()).toEqual(['ended A']);
});

test('an alert is planned until its impact period, and is pushed then though its feed stands still', async () => {
  const impactPeriod = [{ start: seconds() + 300, end: seconds() + 3600 }];
  serveAlerts([works('A', { impactPeriod, activePeriod: [{ start: seconds() - 60 }] })]);
  await follow(['alerts']);
  await system.pass(MINUTE);
  expect(await findNotices(system.db, {}, { limit: 9 }, system.clock.now())).toMatchObject([
    { status: 'planned' },
  ]);

  await system.pass(6 * MINUTE);
  expect(await events()).toMatchObject([
    { action: 'updated', push: { body: expect.stringContaining('Starts now') } },
  ]);
});
