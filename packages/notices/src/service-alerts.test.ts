import { expect, test } from '@jest/globals';
import { HOUR, after } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { recordOwnerRequest } from '@mannerly/fetcher';
import { useAlerts } from '../test/alerts.ts';
import { useReader } from '../test/reader.ts';

const reader = useReader();
const { minutes, notices, events, pushes } = reader;

const { alert, snapshot, staysAt, unchanged } = useAlerts(reader);

const publish = () =>
  reader.board.publish({ headline: 'Utrudnienia', lines: ['M1'], body: '<p>Pełny tekst.</p>' });
const onSite = async () => [publish(), await minutes()][0];

test('an alert is new, updated and ended with its feed, and a repeat is nothing', async () => {
  for (const alerts of [[alert()], [alert()], [alert({ text: 'Jeden tor.' })]]) await snapshot(alerts);
  await staysAt([]);

  expect(await pushes()).toEqual(['new Awaria metra', 'updated Awaria metra', 'ended Awaria metra']);
  expect(await notices()).toMatchObject([{ revision: 3, stops: ['7'], translations: [{ language: 'en' }] }]);
});

test.each([
  ['the alert', async () => [await snapshot([alert()]), await onSite()]],
  ['the feed', async () => [await onSite(), await snapshot([alert()])]],
  ['neither', () => Promise.all([onSite(), snapshot([alert()])])],
])(
  'an alert and an entry with one link are one notice and one push, when %s comes first',
  async (_, both) => {
    await both();

    const [event, ...others] = await events();

    expect(others).toEqual([]);
    expect(event.topics).toEqual(expect.arrayContaining(['line:city:M1', 'line:gtfs:M1']));
    expect(await notices({ source: 'gtfs' })).toMatchObject([
      {
        source: 'city',
        text: expect.stringContaining('Pełny tekst.'),
        stops: ['7'],
        translations: [{ title: 'Metro fault' }],
        alsoReportedBy: [{ source: 'gtfs', licence: { name: 'CC0' } }],
      },
    ]);
  },
);

test('a line that only the mirroring alert names is told too', async () => {
  await onSite();
  await snapshot([alert({ lines: ['M1', 'M2'] })]);

  expect(await events()).toMatchObject([
    { action: 'new' },
    { action: 'updated', topics: expect.arrayContaining(['line:city:M2']) },
  ]);
});

test('a mirrored notice is updated once and ended once, in the operator’s words', async () => {
  const notice = await onSite();
  await snapshot([alert()]);

  await snapshot([alert({ text: 'Jeden tor.' })]);
  reader.board.edit(notice, { headline: 'Jeden tor' });
  await minutes();
  reader.board.edit(notice, { headline: 'ZAKOŃCZONO: Jeden tor' });
  await minutes();
  await snapshot([alert({ text: 'Jeden tor, z opóźnieniem.' })]);
  await staysAt([]);

  expect(await pushes()).toEqual(['new Utrudnienia', 'updated Jeden tor', 'ended ZAKOŃCZONO: Jeden tor']);
});

test('an alert that vanishes gives no all-clear while the operator’s own feed lists the notice', async () => {
  await onSite();
  await snapshot([alert()]);
  await staysAt([]);

  expect(await notices()).toMatchObject([{ status: 'active' }]);
});

test('alerts that all link to one page stay apart, whatever their ids do', async () => {
  const [one, two] = [alert({ id: '1' }), alert({ id: '2', title: 'Objazd', lines: ['119'] })];
  await snapshot([one, two], true);
  await staysAt([{ ...two, id: '1' }]);

  expect(await pushes()).toEqual(['ended Awaria metra']);
});

test('one alert repeated for each line is one notice, but different ones join no entry that has their link', async () => {
  await snapshot([
    alert({ url: 'https://data.example/7' }),
    alert({ url: 'https://data.example/7', id: 'a2', lines: ['M2'] }),
  ]);
  expect(await events()).toMatchObject([{ data: { lines: ['M2', 'M1'] } }]);

  await onSite();
  await snapshot([
    alert({ id: 'b1', title: 'Objazd', text: 'A' }),
    alert({ id: 'b2', title: 'Remont', text: 'B' }),
  ]);
  expect(await pushes()).toEqual(expect.arrayContaining(['new Objazd', 'new Remont']));
});

test('a period that slides with the clock is no news, and one that runs out expires the notice', async () => {
  const period = (hours) => [
    { start: reader.sim.clock.now().toJSON(), end: after(reader.sim.clock.now(), hours * HOUR).toJSON() },
  ];
  await snapshot([alert({ periods: period(2) })], true);
  reader.sim.clock.advance(HOUR);
  await snapshot([alert({ periods: period(2) })]);

  reader.sim.clock.advance(1.5 * HOUR);
  expect(await notices()).toMatchObject([{ status: 'active', revision: 1 }]);
  reader.sim.clock.advance(HOUR);
  expect([await notices({ status: 'expired' }), await pushes()]).toMatchObject([[{ status: 'expired' }], []]);
});

test('an alert that may not be passed on adds nothing to a public notice', async () => {
  await reader.sim.db.query(sql`UPDATE sources SET restricted = true WHERE id = 'gtfs'`);
  await onSite();
  await snapshot([alert()]);

  expect(await notices({ admin: false })).toMatchObject([{ stops: [], alsoReportedBy: [] }]);
  expect((await events()).map(({ restricted }) => restricted)).toEqual([false, true]);
});

test('an alert that is missing from a snapshot with unreadable parts gives no all-clear', async () => {
  await snapshot([alert()]);
  await snapshot([], false, true);
  await snapshot([alert()]);

  expect(await pushes()).toEqual(['new Awaria metra']);
});

test('a paused source neither holds a shared notice open nor expires it', async () => {
  await onSite();
  await snapshot([alert()]);
  await reader.sim.db.query(sql`UPDATE sources SET paused_by = 'operator' WHERE id = 'city'`);
  expect(await notices()).toMatchObject([{ status: 'active' }]);

  await staysAt([]);
  expect(await pushes()).toEqual(['new Utrudnienia', 'ended Utrudnienia']);
});

test('the notices of a site whose owner stopped us do not stay active', async () => {
  await onSite();
  await recordOwnerRequest(reader.sim.db, reader.board.host, { action: 'stop' }, reader.sim.clock.now());

  expect(await notices()).toMatchObject([{ status: 'expired' }]);
});

test('a snapshot of over 10,000 alerts is refused', async () => {
  await expect(snapshot(Array(10_001).fill(alert()))).rejects.toThrow('over 10000 alerts');
});

test.each([
  ['three days ahead', 72, 1],
  ['a day and an hour ahead', 25, 0],
])(
  'works announced %s (%d hours) get %d reminders, a day before they begin',
  async (_, hoursAhead, reminders) => {
    const at = (hours) => new Date(reader.sim.clock.now().getTime() + hours * 3_600_000).toISOString();
    // Nightly, so that the second night needs no reminder of its own.
    const periods = [0, 24].map((night) => ({
      start: at(hoursAhead + night),
      end: at(hoursAhead + night + 5),
    }));
    const reminded = async () =>
      (await reader.events()).filter(({ push }) => push.body.startsWith('Reminder: from')).length;

    await snapshot([alert({ periods })]);
    await unchanged(1, (hoursAhead - 24.5) * 3_600_000);
    expect(await reminded()).toBe(0);

    await unchanged(1, 3_600_000);
    expect(await reminded()).toBe(reminders);

    await unchanged(8, 6 * 3_600_000);
    expect(await reminded()).toBe(reminders);
  },
);

test('an event names the notice’s lines and stops, and follows an end that moves with no event', async () => {
  const until = (minutes) => new Date(reader.sim.clock.now().getTime() + minutes * 60_000);
  const stored = () => reader.sim.db.prisma.event.findMany();

  await snapshot([alert({ periods: [{ start: null, end: until(60).toISOString() }] })]);
  const [{ id }] = await reader.notices();
  expect(await stored()).toMatchObject([
    { holdsUntil: until(60), push: { about: { noticeId: id, lines: ['M1'], stops: ['7'] } } },
  ]);

  await snapshot([alert({ periods: [{ start: null, end: until(58).toISOString() }] })]);
  expect(await stored()).toMatchObject([{ holdsUntil: until(58) }]);
});
