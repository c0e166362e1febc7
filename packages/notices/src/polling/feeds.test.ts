import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, after } from '@mannerly/platform';
import { BODY, useReader } from '../../test/reader.ts';
import { revisionsOf } from '../index.ts';

const reader = useReader();
const { follow, minutes, notices, statuses, events, pushes, visits } = reader;

const followFeed = (more = {}) => follow({ feed: reader.board.feedUrl, body: BODY, footer: 'hr', ...more });
const publish = (headline, more = {}) =>
  reader.board.publish({
    headline,
    lines: ['M1'],
    body: `<p>${headline}: pociągi kursują w pętli.</p>`,
    ...more,
  });

function serve(...items) {
  const body = `<rss version="2.0"><channel><title>T</title>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;

  reader.board.set('/feed/', { type: 'application/rss+xml', body });
}

describe('life cycle', () => {
  test('a first read pushes nothing, and the next entry goes out with its operator, link, licence and topics', async () => {
    publish('Stara awaria');
    await followFeed({ licence: 'CC-BY-4.0' });
    publish('Nowa awaria', { lines: ['189', 'N22', 'E-1', 'M1'] });
    await minutes();

    const [event, ...others] = await events();
    const url = `${reader.board.url}/notices/notice-2/`;

    expect(others).toEqual([]);
    expect(event).toMatchObject({
      action: 'new',
      topics: ['operator:city', 'line:city:189', 'line:city:N22', 'line:city:E-1', 'line:city:M1'],
      push: {
        title: 'Nowa awaria',
        body: 'Nowa awaria: pociągi kursują w pętli.',
        url,
        source: 'City Transit',
      },
      data: {
        title: 'Utrudnienia w komunikacji: 189, N22, E-1, M1',
        summary: 'Nowa awaria',
        url,
        licence: { name: 'CC-BY-4.0' },
      },
    });
    expect(JSON.stringify(await notices())).not.toContain('dispatcher');
  });

  test('the same GUID, edited, is a new revision and one push', async () => {
    const notice = publish('Awaria');
    await followFeed();
    reader.board.edit(notice, { headline: 'AKTUALIZACJA. Awaria', body: '<p>Zamknięta stacja Kabaty.</p>' });
    await minutes(3);

    const [stored] = await notices();
    const revisions = await revisionsOf(reader.sim.db, stored.id, 10);

    expect(await pushes()).toEqual(['updated AKTUALIZACJA. Awaria']);
    expect(revisions.map(({ revision, headline }) => [revision, headline])).toEqual([
      [2, 'AKTUALIZACJA. Awaria'],
      [1, 'Awaria'],
    ]);
  });

  test('a GUID that changes with the headline, under the same link, is one notice', async () => {
    const notice = publish('Awaria');
    await followFeed();
    reader.board.edit(notice, { guid: 'another', headline: 'Poważna awaria' });
    await minutes();

    expect(await notices()).toMatchObject([{ headline: 'Poważna awaria', revision: 2 }]);
    expect(await pushes()).toEqual(['updated Poważna awaria']);
  });

  test.each(['same', null])('every item is kept when their GUID is %s', async (guid) => {
    publish('A', { guid });
    await followFeed();
    publish('B', { guid });
    publish('C', { guid });
    await minutes(2);

    expect(await statuses()).toEqual({ A: 'active', B: 'active', C: 'active' });
    expect((await pushes()).toSorted()).toEqual(['new B', 'new C']);
  });

  test('items with no GUID, link or date are told apart by their words', async () => {
    const item = (title, text) => `<title>${title}</title><description>${text}</description>`;
    serve(
      item('Objazd', 'Autobusy linii 119 omijają Rynek.'),
      item('Objazd', 'Tramwaje linii 4 nie kursują do Zoo.'),
    );
    await follow({ feed: reader.board.feedUrl });
    serve(
      item('Objazd', 'Autobusy linii 119 omijają Rynek.'),
      item('ZAKOŃCZONO: Objazd', 'Tramwaje linii 4 nie kursują do Zoo.'),
    );
    await minutes();

    expect((await notices()).map(({ lines, status }) => `${lines.join()} ${status}`)).toEqual([
      '119 active',
      '4 ended',
    ]);
  });

  test('an old GUID with only a new date has its page read again, and is pushed', async () => {
    const notice = publish('Awaria', {
      body: '<p>22:06 Koniec utrudnień.</p>',
      publishedAt: after(reader.sim.clock.now(), -30 * DAY),
    });
    await followFeed();
    reader.board.edit(notice, {
      publishedAt: reader.sim.clock.now(),
      body: '<p>Zamknięta stacja Centrum.</p>',
    });
    await minutes();

    expect(await events()).toMatchObject([{ action: 'new', push: { body: 'Zamknięta stacja Centrum.' } }]);
    expect(await notices()).toMatchObject([
      { status: 'active', publishedAt: notice.publishedAt.toISOString() },
    ]);
  });

  test('a re-dated entry whose page is word for word the same takes the new date, and is no news', async () => {
    const notice = publish('Awaria', { publishedAt: after(reader.sim.clock.now(), -DAY) });
    await followFeed();
    reader.board.edit(notice, { publishedAt: reader.sim.clock.now() });
    await minutes();

    expect([await pushes(), visits('/notices/')]).toEqual([[], 2]);
    expect(await notices()).toMatchObject([{ publishedAt: notice.publishedAt.toISOString() }]);
  });

  test('a feed that dates every entry by the clock causes no push and no visit', async () => {
    const all = ['A', 'B', 'C'].map((headline) => publish(headline));
    await followFeed();
    for (const notice of all) notice.publishedAt = after(reader.sim.clock.now(), 2 * HOUR);
    await minutes();

    expect([await pushes(), visits('/notices/')]).toEqual([[], 3]);
  });

  test('an entry that scrolls off expires after the set time, with no all-clear', async () => {
    await reader.newBoard({ feedLength: 1 });
    publish('A');
    await followFeed({ expireAfter: '6h' });
    publish('B');
    await minutes();
    reader.sim.clock.advance(5 * HOUR);
    expect(await statuses()).toEqual({ A: 'active', B: 'active' });

    reader.sim.clock.advance(HOUR);
    await minutes();
    expect(await statuses()).toEqual({ A: 'expired', B: 'active' });
    expect(await pushes()).toEqual(['new B']);
  });

  test('an old entry that slides into view when a newer one is deleted is no news', async () => {
    await reader.newBoard({ feedLength: 2 });
    const all = [3, 2, 1].map((age) =>
      publish(`${age} dni`, { publishedAt: after(reader.sim.clock.now(), -age * DAY) }),
    );
    await followFeed();
    reader.board.withdraw(all[2]);
    await minutes();

    expect([(await notices()).length, await pushes()]).toEqual([3, []]);
  });

  test('a feed of current notices ends those that it drops', async () => {
    const notice = publish('A');
    await followFeed({ current: true });
    reader.board.withdraw(notice);
    await minutes(4);

    expect(await pushes()).toEqual(['ended A']);
  });

  test('an end is pushed once, without what is struck out, and a relapse is pushed as new', async () => {
    const notice = publish('Awaria');
    await followFeed();

    for (const edits of [
      { headline: 'ZAKOŃCZONO: Awaria', body: '<p>Ruch wznowiony.</p><p><s>Stacja zamknięta.</s></p>' },
      { headline: 'ZAKOŃCZONO: Awaria.' },
      { headline: 'Awaria', body: '<p>Stacja znów zamknięta.</p>' },
    ]) {
      reader.board.edit(notice, edits);
      await minutes();
    }

    expect(await events()).toMatchObject([
      {
        action: 'ended',
        push: { body: 'Ruch wznowiony.' },
        data: { text: 'Ruch wznowiony.\n~~Stacja zamknięta.~~' },
      },
      { action: 'new' },
    ]);
  });

  test('a footer learned later leaves the earlier entries too, with no revision, push or visit', async () => {
    publish('A');
    await followFeed({ footer: undefined });
    publish('B');
    await minutes();

    expect((await notices()).map(({ text, revision }) => [text, revision])).toEqual([
      ['A: pociągi kursują w pętli.', 1],
      ['B: pociągi kursują w pętli.', 1],
    ]);
    expect([await pushes(), visits('/notices/')]).toEqual([['new B'], 2]);
  });

  test('a source whose address changes keeps its notices', async () => {
    publish('A');
    await followFeed();
    await followFeed({ feed: `${reader.board.feedUrl}?post_type=impediment` });
    await minutes(2);

    expect([await statuses(), (await notices()).length, await pushes()]).toEqual([{ A: 'active' }, 1, []]);
  });

  test('a key in the feed’s address is in no notice', async () => {
    serve('<title>Objazd</title><description>&lt;a href="#map"&gt;Mapa&lt;/a&gt;</description>');
    await follow({ feed: `${reader.board.feedUrl}?apikey=s3cret` });

    expect(await notices()).toMatchObject([{ url: `${reader.board.url}/` }]);
    expect(JSON.stringify(await notices())).not.toContain('s3cret');
  });
});
