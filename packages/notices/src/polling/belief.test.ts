import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, after } from '@mannerly/platform';
import { decideHeld } from '@mannerly/sources';
import { BODY, useReader } from '../../test/reader.ts';
import { noticeKind } from '../index.ts';

const reader = useReader();
const { follow, minutes, notices, events, pushes, visits } = reader;

const ago = (ms) => after(reader.sim.clock.now(), -ms);
const publish = (headline, more = {}) =>
  reader.board.publish({ headline, body: `<p>${headline}: opis.</p>`, ...more });
const publishMany = (count, more = () => ({})) =>
  Array.from({ length: count }, (_, index) => publish(`Pociąg ${100 + index} odwołany`, more(index)));
const count = async (status) => (await notices({ status })).length;
const health = async () => (await events('source-health')).map(({ data }) => data.status);

function takeDown(...entries) {
  entries.forEach((entry) => reader.board.withdraw(entry));

  return () => entries.forEach((entry) => reader.board.publish(entry));
}

describe('an entry that leaves a list of current notices', () => {
  test('ends after three minutes of unchanged HEAD answers, as of when it left', async () => {
    const [first] = publishMany(2);
    await follow({ page: reader.board.listUrl });
    takeDown(first);
    await minutes(3);
    expect(await pushes()).toEqual([]);

    await minutes();
    expect(await events()).toMatchObject([
      {
        action: 'ended',
        data: { endedAt: ago(3 * MINUTE).toISOString() },
        push: { inLanguage: { pl: { body: 'City Transit nie publikuje już tego komunikatu.' } } },
      },
    ]);
    expect([visits('/disruptions'), await health()]).toEqual([2, []]);
  });

  test('gets none of its three minutes from an outage', async () => {
    const [first] = publishMany(2);
    await follow({ feed: reader.board.feedUrl, current: true });
    takeDown(first);
    await minutes(3);
    reader.board.fault('/feed/', { status: 503 });
    await minutes();
    reader.board.heal();
    await minutes();
    expect([reader.board.log.at(-1).status, await pushes()]).toEqual([304, []]);

    await minutes();
    expect(await pushes()).toEqual([`ended ${first.headline}`]);
  });

  test('does not end while its site is down, and waits twice as long once it has come back', async () => {
    const [first] = publishMany(2);
    await follow({ feed: reader.board.feedUrl, current: true });
    const putBack = takeDown(first);
    await minutes();
    reader.board.fault('/feed/', { status: 503, times: 9 });
    await minutes(4);
    putBack();
    await minutes(10);

    takeDown(reader.board.notices[0]);
    await minutes(6);
    expect(await pushes()).toEqual([]);
    await minutes(2);
    expect(await pushes()).toEqual([`ended ${first.headline}`]);
  });
});

describe('a page that loses all its notices', () => {
  async function blankPage() {
    const all = publishMany(8);
    await follow({ page: reader.board.listUrl });
    const putBack = takeDown(...all);
    await minutes();

    return putBack;
  }

  test('and gets them back, again and again, causes no push, and the operator is told once', async () => {
    let putBack = await blankPage();

    for (let round = 0; round < 3; round++) {
      expect(await count('active')).toBe(8);
      putBack();
      await minutes();
      putBack = takeDown(...reader.board.notices.slice());
      await minutes();
    }

    expect([await pushes(), await health()]).toEqual([[], ['held', 'taken back']]);
  });

  test('is believed once later reads agree', async () => {
    await blankPage();
    await minutes(3);

    expect([await count('ended'), await health()]).toEqual([8, ['held', 'confirmed']]);
  });

  test('stands while the operator refuses that, and ends at once when they accept it', async () => {
    const { db, clock } = reader.sim;
    const decide = (decision) => decideHeld(db, [noticeKind], { id: 'city', decision }, clock.now());
    await blankPage();
    await decide('refuse');
    await minutes(6);
    expect(await count('active')).toBe(8);

    await decide('accept');
    expect([await count('ended'), (await pushes()).length]).toEqual([8, 8]);
  });
});

describe('only news is pushed', () => {
  const followFeed = (more = {}) => follow({ feed: reader.board.feedUrl, ...more });

  test.each([
    ['months old', 10, 90 * DAY],
    ['hours old, in a feed that was empty', 0, 3 * HOUR],
  ])('not entries that are %s', async (_, before, age) => {
    await reader.newBoard({ feedLength: 300 });
    for (let index = 0; index < before; index++) publish(`Objazd ${index}`);
    await followFeed();
    publishMany(30, (index) => ({ publishedAt: ago(age + index * MINUTE) }));
    publish('Awaria');
    await minutes();

    expect([(await notices()).length, await pushes()]).toEqual([before + 31, ['new Awaria']]);
  });

  test('a new incident in the words of the one that it pushes off the feed is a new notice', async () => {
    await reader.newBoard({ feedLength: 3 });
    ['Awaria', 'B', 'C'].forEach((headline) => publish(headline, { publishedAt: ago(DAY) }));
    await followFeed();
    publish('Awaria');
    await minutes();

    expect([(await notices()).length, await pushes()]).toEqual([4, ['new Awaria']]);
  });

  test('25 real notices at once are 25 events of one source', async () => {
    await reader.newBoard({ feedLength: 300 });
    await followFeed();
    publishMany(25);
    await minutes();

    expect((await events()).map(({ sourceIds, silent }) => [sourceIds, silent])).toEqual(
      Array(25).fill([['city'], false]),
    );
  });

  test('dates that all move an hour are held, while the one entry whose page tells of a new incident goes out', async () => {
    const all = publishMany(5, (index) => ({ publishedAt: ago((5 - index) * DAY) }));
    const dateOfFirst = async () =>
      (await notices()).find(({ headline }) => headline === all[0].headline).publishedAt;
    await followFeed({ body: BODY });
    const before = await dateOfFirst();

    for (const notice of all) reader.board.edit(notice, { publishedAt: after(notice.publishedAt, HOUR) });
    reader.board.edit(all[4], { body: '<p>Nowy wypadek.</p>' });
    await minutes();
    expect([await pushes(), await health(), await dateOfFirst()]).toEqual([
      [`updated ${all[4].headline}`],
      ['held'],
      before,
    ]);

    await minutes(3);
    expect([(await pushes()).length, await dateOfFirst()]).toEqual([1, all[0].publishedAt.toISOString()]);
  });

  test.each([
    ['', 0],
    [' and dates', DAY],
  ])('the same words under new GUIDs and links%s are the same notices', async (_, move) => {
    const all = publishMany(5, (index) => ({ publishedAt: ago(DAY + index * MINUTE) }));
    await followFeed({ body: BODY, current: true });

    for (const notice of all)
      reader.board.edit(notice, {
        guid: `new-${notice.slug}`,
        slug: `new-${notice.slug}`,
        publishedAt: after(notice.publishedAt, move),
      });
    await minutes(5);

    expect(await pushes()).toEqual([]);
    expect((await notices()).map(({ url }) => url)).toEqual(
      Array(5).fill(expect.stringContaining('/new-notice-')),
    );
  });

  test.each([
    ['the wording that phones last got is left alone', 5, []],
    ['the other wording is pushed once it has held still', 2, ['updated A']],
  ])('of an entry that flaps, webhooks get each change, and %s', async (_, changes, later) => {
    const notice = publish('A');
    await followFeed();

    for (let change = 0; change < changes; change++) {
      reader.board.edit(notice, { headline: change % 2 === 0 ? 'B' : 'A' });
      await minutes();
    }
    expect([(await events()).length, await pushes()]).toEqual([changes, ['updated B']]);

    await minutes(6);
    expect(await pushes()).toEqual(['updated B', ...later]);
  });
});

test('an entry of a page that keeps its words under a new link leads there, with no push', async () => {
  const [first] = publishMany(2);
  await follow({ page: reader.board.listUrl });
  reader.board.edit(first, { slug: 'moved' });
  await minutes(2);

  expect((await notices()).filter(({ url }) => url.endsWith('/notices/moved/'))).toHaveLength(1);
  expect([await count('active'), await pushes()]).toEqual([2, []]);
});

describe('a corrected `body`', () => {
  const texts = async () => (await notices()).map(({ text }) => text);

  test('of a feed gives way to the list’s own words, also for an entry that has scrolled off', async () => {
    await reader.newBoard({ feedLength: 1 });
    publish('A');
    await follow({ feed: reader.board.feedUrl, body: 'body' });
    publish('B');
    await minutes();
    await follow({ feed: reader.board.feedUrl, body: BODY });
    await minutes(2);

    expect([(await texts()).toSorted(), await count('active')]).toEqual([['A', 'B'], 2]);
    expect([await pushes(), visits('/notices/')]).toEqual([['new B'], 2]);
  });

  test('pushes nothing for an entry that the same poll finds under a new GUID', async () => {
    const entry = publish('A');
    await follow({ feed: reader.board.feedUrl, body: 'body' });
    reader.board.edit(entry, { guid: 'new' });
    await follow({ feed: reader.board.feedUrl, body: BODY });
    await minutes(2);

    expect([await texts(), await pushes()]).toEqual([['A'], []]);
  });

  test('does not make news of the pages that are next read, when every date moves', async () => {
    const all = publishMany(4, (index) => ({ publishedAt: ago(DAY + index * MINUTE) }));
    await follow({ feed: reader.board.feedUrl, body: 'body' });
    await follow({ feed: reader.board.feedUrl, body: BODY });
    await minutes();
    for (const notice of all) reader.board.edit(notice, { publishedAt: after(notice.publishedAt, HOUR) });
    await minutes();

    expect([await pushes(), await health()]).toEqual([[], ['held']]);
    expect(await texts()).toEqual(Array(4).fill(expect.stringContaining('opis')));
  });

  test('of a page does too, and asks for no entry’s page', async () => {
    publish('Pociąg odwołany');
    await follow({ page: reader.board.listUrl, item: 'article', body: 'body' });
    await follow({ page: reader.board.listUrl, item: 'article', body: BODY, footer: 'hr' });
    await minutes(2);

    expect([await texts(), await pushes()]).toEqual([[expect.not.stringContaining('opis')], []]);
    expect(visits('/notices/')).toBe(1);
  });
});

test('dates with no zone make the source ask for one, and giving it moves them with no push and no visit', async () => {
  const { url } = reader.board;
  publish('A');
  const item = `<item><title>A</title><link>${url}/notices/notice-1/</link><pubDate>2027-02-28 20:00</pubDate></item>`;
  reader.board.set('/feed/', `<rss version="2.0"><channel><title>T</title>${item}</channel></rss>`);
  await follow({ feed: reader.board.feedUrl, body: BODY });
  expect((await reader.feed()).problem).toContain('Set `timeZone`');

  await follow({ feed: reader.board.feedUrl, body: BODY, timeZone: 'America/Toronto' });
  await minutes();
  expect(await notices()).toMatchObject([{ publishedAt: '2027-03-01T01:00:00.000Z' }]);
  expect([await pushes(), visits('/notices/'), (await reader.feed()).problem]).toEqual([[], 1, null]);
});
