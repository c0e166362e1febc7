import { expect, test } from '@jest/globals';
import { DAY, HOUR, after } from '@mannerly/platform';
import { useAlerts } from '../../test/alerts.ts';
import { useReader } from '../../test/reader.ts';

const reader = useReader();
const { alert, snapshot, unchanged } = useAlerts(reader);

const at = (ms) => after(new Date('2027-03-01T08:00:00Z'), ms).toISOString();
const period = (start, end) => ({ start: at(start), end: at(end) });
const statuses = async (filter) => (await reader.notices(filter)).map(({ status }) => status);
const told = async () =>
  (await reader.events())
    .filter(({ silent }) => !silent)
    .map(({ action, push }) => `${action} ${push.body.split('\n')[0]}`);

test('an alert that starts in 14 days is planned, and is pushed with its dates, at its start and when its end moves', async () => {
  await reader.follow({ feed: reader.board.feedUrl, timeZone: 'Europe/Warsaw' });
  await snapshot([alert({ periods: [period(14 * DAY, 15 * DAY)] })]);
  expect([await statuses({ status: 'current' }), await statuses({ status: 'active' })]).toEqual([
    ['planned'],
    [],
  ]);

  await unchanged(2, 7 * DAY);
  expect(await statuses({ status: 'active' })).toEqual(['active']);
  await snapshot([alert({ periods: [period(14 * DAY, 16 * DAY)] })]);
  await unchanged();

  expect(await told()).toEqual([
    'new Planned: from 15 Mar, 09:00 until 16 Mar, 09:00.',
    'updated Starts now: until 16 Mar, 09:00.',
    'updated New dates: until 17 Mar, 09:00.',
  ]);
  expect((await reader.events())[0].push.inLanguage).toMatchObject({
    en: { title: 'Metro fault' },
    pl: {
      title: 'Awaria metra',
      body: 'Planowane: od 15 mar, 09:00 do 16 mar, 09:00.\nPociągi nie kursują.',
    },
    tr: { body: expect.stringContaining('Planlanan: başlangıç 15 Mar 09:00') },
  });
});

test('an alert is neither shown nor pushed before its communication period', async () => {
  await snapshot([
    alert({ periods: [period(2 * DAY, 3 * DAY)], communicationPeriods: [period(DAY, 3 * DAY)] }),
  ]);
  expect([await statuses(), await told()]).toEqual([[], []]);

  await unchanged(1, DAY);
  expect([await statuses(), await told()]).toEqual([
    ['planned'],
    ['new Planned: from 3 Mar, 08:00 UTC until 4 Mar, 08:00 UTC.'],
  ]);
});

test('nightly works are planned by day, and only their first night is pushed', async () => {
  await snapshot([alert({ periods: [period(12 * HOUR, 20 * HOUR), period(36 * HOUR, 44 * HOUR)] })], true);
  const seen = [];

  for (let step = 0; step < 4; step++) {
    await unchanged(1, 12 * HOUR);
    seen.push(...(await statuses()));
  }

  expect([seen, (await told()).length]).toEqual([['active', 'planned', 'active', 'expired'], 1]);
});

test('an alert is dated by its start, and many old ones at once are no news', async () => {
  const old = (index) =>
    alert({ id: `a${index}`, url: null, title: `Remont ${index}`, periods: [period(-9 * DAY, DAY)] });
  await snapshot([0, 1, 2, 3, 4, 5].map(old));

  expect([(await reader.notices())[0].publishedAt, await told()]).toEqual([at(-9 * DAY), []]);
});
