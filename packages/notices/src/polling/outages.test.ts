import { describe, expect, test } from '@jest/globals';
import { HOUR, after } from '@mannerly/platform';
import { brokenReaderPromises } from '@mannerly/simweb';
import { BODY, useReader } from '../../test/reader.ts';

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

describe('a site in trouble', () => {
  test.each([
    ['202 with an empty body', { status: 202, body: '', headers: { 'x-amzn-waf-action': 'challenge' } }],
    ['a challenge page', '<html><title>Just a moment...</title><body>Checking your browser</body></html>'],
    ['half a feed', '<rss version="2.0"><channel><title>T</title><item><title>B</title></item>'],
  ])('%s is an error: nothing ends, and nothing is pushed again after it', async (_, answer) => {
    await followFeed({ current: true });
    publish('A');
    await minutes();

    reader.board.set('/feed/', answer);
    await minutes(5);
    expect(await reader.feed()).toMatchObject({ outcome: expect.stringMatching(/failed|refused/) });

    reader.board.unset('/feed/');
    await minutes(8);
    expect([await statuses(), await pushes(), (await reader.feed()).failures]).toEqual([
      { A: 'active' },
      ['new A'],
      0,
    ]);
    expect((await events('source-health')).map(({ action }) => action)).toEqual(['new', 'ended']);
  });

  test.each([
    ['answers 503', { status: 503, body: '' }],
    ['is a challenge', '<html><title>Just a moment...</title><body>Checking your browser</body></html>'],
    ['no longer matches the selector', '<html><body><div class="new-look">Tekst</div></body></html>'],
  ])(
    'an entry whose page %s goes out at once, and gets its text later without a second push',
    async (_, answer) => {
      await followFeed();
      publish('A');
      reader.board.set('/notices/notice-1/', answer);
      await minutes(6);
      expect(await pushes()).toEqual(['new A']);
      expect((await reader.feed()).problem).toContain('/notices/notice-1/');

      reader.board.unset('/notices/notice-1/');
      await minutes(6);
      expect(await notices()).toMatchObject([{ text: expect.stringContaining('pociągi kursują') }]);
      expect([await pushes(), (await reader.feed()).problem]).toEqual([['new A'], null]);
    },
  );

  test('a page that is read late reaches webhooks, and phones only if it names another line', async () => {
    await followFeed();
    publish('A');
    publish('B', { lines: [], body: '<p>Objazd linii 4.</p>' });
    reader.board.fault(/^\/notices\//, { status: 500, times: 3 });
    await minutes(4);

    expect(await events()).toHaveLength(4);
    expect((await pushes()).toSorted()).toEqual(['new A', 'new B', 'updated B']);
  });

  test('an end that only a failing page holds is pushed once the page answers', async () => {
    const notice = publish('Awaria', { publishedAt: reader.sim.clock.now() });
    await followFeed();
    reader.board.edit(notice, {
      publishedAt: after(notice.publishedAt, 5000),
      body: '<p>22:06 Koniec utrudnień</p>',
    });
    reader.board.fault('/notices/notice-1/', { status: 500, times: 3 });
    await minutes(3);

    expect(await pushes()).toEqual(['ended Awaria']);
  });

  test.each([403, 404])('a page that answers %i is asked for once', async (status) => {
    await followFeed();
    publish('A');
    reader.board.fault('/notices/notice-1/', { status });
    await minutes(10);

    expect([await pushes(), visits('/notices/')]).toEqual([['new A'], 1]);
  });

  test.each([
    ['stuck', new Date('2020-01-01')],
    ['years ahead', new Date('2037-01-01')],
  ])('changes are found though Last-Modified is %s', async (_, lastModified) => {
    await reader.newBoard({ lastModified });
    await followFeed();
    publish('A');
    reader.sim.clock.advance(HOUR - 120_000);
    await minutes(4);

    expect(await pushes()).toEqual(['new A']);
    expect(brokenReaderPromises(reader.board)).toEqual([]);
  });

  test('a Crawl-delay is waited out between the feed and its pages', async () => {
    await reader.newBoard({ crawlDelay: 90 });
    ['A', 'B'].forEach((headline) => publish(headline));
    await followFeed();
    await minutes(5);

    expect((await notices()).map(({ text }) => text.includes('pętli'))).toEqual([true, true]);
    expect(brokenReaderPromises(reader.board, { crawlDelayMs: 90_000 })).toEqual([]);
  });
});
