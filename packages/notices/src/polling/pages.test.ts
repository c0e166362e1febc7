import { expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, after } from '@mannerly/platform';
import { brokenReaderPromises, gaps } from '@mannerly/simweb';
import { BODY, useReader } from '../../test/reader.ts';
import { previewNotices } from '../index.ts';

const reader = useReader();
const { follow, minutes, notices, statuses, pushes, visits } = reader;

const followPage = (more = {}) => follow({ page: reader.board.listUrl, ...more });
const publish = (headline, more = {}) =>
  reader.board.publish({ headline, body: `<p>${headline} o 20 minut.</p>`, ...more });

const [A, B] = ['Pociąg 91234 opóźniony', 'Pociąg 50210 odwołany'];
const SELECTORS = [
  ['a selector', { item: 'article' }],
  ['no selector', {}],
];

let version = 0;

function serve(main) {
  const body = `<html><head><title>Zakłócenia w ruchu</title></head><body><main><h1>Zakłócenia w ruchu</h1>${main}</main></body></html>`;

  reader.board.set('/disruptions', { body, etag: `"${++version}"` });
}

test.each(SELECTORS)(
  'with %s, entries appear and end as the list shows and drops them, down to none',
  async (_, rules) => {
    const first = publish(A);
    await followPage({ ...rules, body: BODY });

    const second = publish(B);
    await minutes();
    reader.board.withdraw(first);
    await minutes();
    reader.board.withdraw(second);
    await minutes(4);

    expect(await pushes()).toEqual([`new ${B}`, `ended ${A}`, `ended ${B}`]);
    expect((await notices()).map(({ text }) => text)).toEqual([`${A} o 20 minut.`, `${B} o 20 minut.`]);
    expect([visits('/notices/'), brokenReaderPromises(reader.board)]).toEqual([2, []]);
  },
);

test.each(SELECTORS)('with %s, the first entry on a page that began empty is pushed', async (_, rules) => {
  await followPage(rules);
  publish(A);
  await minutes();

  expect(await pushes()).toEqual([`new ${A}`]);
});

test('clocks, tokens and banners are no change, and an unchanged page gets a control fetch every 15 minutes', async () => {
  publish(A);
  await followPage();
  await minutes(31);

  expect(await notices()).toMatchObject([{ revision: 1 }]);
  expect([await pushes(), visits('/disruptions')]).toEqual([[], 3]);
});

test('a page with no validator gets only its control fetches, though it changes', async () => {
  const board = await reader.newBoard({ lastModified: 'none' });
  await followPage();
  publish(A);
  await minutes(31);
  const reads = board.log.filter(({ method, path }) => method === 'GET' && path === '/disruptions');

  expect(gaps(reads)).toEqual([15 * MINUTE, 15 * MINUTE]);
  expect([await pushes(), brokenReaderPromises(board)]).toEqual([[`new ${A}`], []]);
});

test.each([
  ['missing', 'none'],
  ['stuck', new Date('2020-01-01')],
  ['years ahead', new Date('2037-01-01')],
])('changes are found though Last-Modified is %s', async (_, lastModified) => {
  await reader.newBoard({ lastModified });
  await followPage();
  publish(A);
  reader.sim.clock.advance(HOUR);
  await minutes();

  expect(await pushes()).toEqual([`new ${A}`]);
  expect([visits('/disruptions'), brokenReaderPromises(reader.board)]).toEqual([2, []]);
});

test.each([
  ['no validator', { status: 200, headers: { etag: [] }, times: 3 }],
  ['another page’s validator', { status: 200, times: 1 }],
  ['404', { status: 404, times: 3 }],
  ['405', { status: 405, times: 3 }],
])('after HEAD has been answered with %s for a while, news is still found in a minute', async (_, fault) => {
  await followPage();
  reader.board.fault('/disruptions', fault);
  await minutes(fault.times + 1);
  publish(A);
  await minutes();

  expect([await pushes(), brokenReaderPromises(reader.board)]).toEqual([[`new ${A}`], []]);
});

test('a page that loses its validator for good is soon asked only for its control fetches', async () => {
  await followPage();
  reader.board.fault('/disruptions', { headers: { 'last-modified': [] } });
  await minutes(16);
  const before = reader.board.log.length;
  await minutes(30);

  expect(reader.board.log.slice(before).map(({ method }) => method)).toEqual(['HEAD', 'GET', 'HEAD', 'GET']);
});

test('an entry that comes between a HEAD and its GET does not discredit the validator', async () => {
  await followPage();
  publish(A);
  reader.board.set('/disruptions', (_, { method }) => {
    const modifiedAt = reader.sim.clock.now();
    reader.board.unset('/disruptions');
    publish(B);

    return { body: method, etag: false, modifiedAt: after(modifiedAt, -MINUTE / 2) };
  });
  await minutes(2);

  for (const train of [1, 2, 3]) {
    publish(`Pociąg ${train} odwołany`);
    await minutes();
    expect((await pushes()).at(-1)).toBe(`new Pociąg ${train} odwołany`);
  }
});

test('the page of an entry that is marked as over is not visited', async () => {
  publish(`ZAKOŃCZONO: ${A}`);
  await followPage({ body: BODY });

  expect([Object.values(await statuses()), visits('/notices/')]).toEqual([['ended'], 0]);
});

const BROKEN = [
  ['202 with an empty body', { status: 202, body: '' }],
  ['a challenge page', '<html><title>Just a moment...</title><body>Verify you are human</body></html>'],
  [
    'an empty shell',
    '<html><title>Zakłócenia w ruchu – City Transit</title><body><h1>Zakłócenia w ruchu</h1><div id="app"></div></body></html>',
  ],
  ['half the page', '<html><title>Zakłócenia w ruchu – City Transit</title><body><main><div class="list">'],
];

test.each(
  BROKEN.flatMap((broken) => SELECTORS.map((selector) => [broken[0], selector[0], broken[1], selector[1]])),
)(
  '%s, read with %s, is an error: nothing ends, and nothing is pushed again after it',
  async (_, __, answer, rules) => {
    [A, B].forEach((headline) => publish(headline));
    await followPage(rules);

    reader.board.set('/disruptions', answer);
    await minutes(2);
    expect((await reader.feed()).failures).toBeGreaterThan(0);

    reader.board.unset('/disruptions');
    reader.sim.clock.advance(HOUR / 4);
    await minutes();
    expect([await statuses(), await pushes(), (await reader.feed()).failures]).toEqual([
      { [A]: 'active', [B]: 'active' },
      [],
      0,
    ]);
  },
);

const entries = (tag, ...titles) =>
  titles.map((title) => `<${tag}><h3>${title}</h3><p>Z powodu usterki taboru.</p></${tag}>`).join('');

test('a selector that stops matching is an error, and one that misses an entry does not end it', async () => {
  serve(entries('article', A, B));
  await followPage({ item: 'article' });

  serve(entries('section', A, B));
  await minutes();
  expect((await reader.feed()).problem).toMatch(/"article" matches no entries/);

  serve(entries('article', A) + entries('section', B));
  await minutes(5);
  expect([await statuses(), await pushes()]).toEqual([{ [A]: 'active', [B]: 'active' }, []]);
});

test('with no selector, a redesign is followed without a push', async () => {
  serve(entries('article', A, B));
  await followPage();
  serve(`<ul>${entries('li', A, B)}</ul>`);
  await minutes();

  expect([(await notices()).length, await pushes(), (await reader.feed()).failures]).toEqual([2, [], 0]);
});

test('a list that empties without saying so ends its notices, with a push that cannot be taken for new trouble', async () => {
  serve(entries('article', A));
  await followPage();
  serve('');
  await minutes(4);

  expect(await reader.events()).toMatchObject([
    { action: 'ended', push: { title: `✅ ${A}`, body: 'City Transit no longer lists this notice.' } },
  ]);
});

test('an entry with no link whose headline is edited is updated, and another train is another notice', async () => {
  serve(entries('article', A, 'Pociąg 11111 opóźniony'));
  await followPage();
  serve(entries('article', `${A} o 40 minut`, 'Pociąg 22222 opóźniony'));
  await minutes(4);

  expect((await pushes()).toSorted()).toEqual([
    'ended Pociąg 11111 opóźniony',
    'new Pociąg 22222 opóźniony',
    `updated ${A} o 40 minut`,
  ]);
});

test('links that carry a new token on each load are the same entries', async () => {
  const linked = (token) => [A, B].map((title, id) => `<a href="/n?id=${id}&amp;k=${token}">${title}</a>`);
  serve(entries('article', ...linked('abc')));
  await followPage();
  serve(entries('article', ...linked('xyz')));
  await minutes();

  expect([(await notices()).length, await pushes()]).toEqual([2, []]);
});

test('a page with no list is one notice, which ends when the page says that all is well', async () => {
  const text = (minutes, clock) =>
    `<p>Stan na ${clock}</p><p>Pociągi linii R1 mają ${minutes} minut opóźnienia.</p><p>Przepraszamy.</p>`;

  serve(text(10, '09:00'));
  await followPage();
  for (const main of [text(20, '09:01'), '<p>Brak utrudnień.</p>', text(30, '09:03'), text(30, '09:04')]) {
    serve(main);
    await minutes(4);
  }

  expect((await reader.events()).map(({ action }) => action)).toEqual(['updated', 'ended', 'new']);
  expect(await notices()).toMatchObject([
    { title: 'Zakłócenia w ruchu', lines: ['R1'], url: reader.board.listUrl },
  ]);
});

test('a page of the latest ten gives no all-clear for the eleventh', async () => {
  const all = Array.from({ length: 10 }, (_, index) =>
    publish(`Komunikat numer ${index}`, { publishedAt: after(reader.sim.clock.now(), (index - 10) * DAY) }),
  );
  await followPage();
  publish(A);
  reader.board.withdraw(all[0]);
  await minutes();

  expect(await pushes()).toEqual([`new ${A}`]);
});

test('a corrected selector takes what the old one found away from riders, and pushes nothing', async () => {
  serve(entries('article', A) + entries('section', B));
  await followPage({ item: 'article' });
  await followPage({ item: 'section' });
  await minutes(17);

  expect([await statuses(), await pushes()]).toEqual([{ [A]: 'expired', [B]: 'active' }, []]);
});

test('a preview tells a feed from a page, shows the selector that it found, and stores nothing', async () => {
  ['Pierwszy komunikat', 'Drugi komunikat', A, B].forEach((headline) => publish(headline));

  const page = await previewNotices(reader.sim, { url: reader.board.listUrl, body: BODY });
  const feed = await previewNotices(reader.sim, { url: reader.board.feedUrl, body: '.wrong' });

  expect(page).toMatchObject({
    kind: 'page',
    item: 'article',
    notices: [{ text: `${B} o 20 minut.` }, {}, {}, { title: 'Pierwszy komunikat' }],
  });
  expect(feed).toMatchObject({
    kind: 'feed',
    warnings: expect.arrayContaining([expect.stringContaining('".wrong" matches nothing')]),
  });
  expect([await notices(), visits('/notices/')]).toEqual([[], 6]);
});

test.each([
  ['?apikey=hush', ''],
  ['?k=hush&page_id=7&hush', '?page_id=7'],
])('of a page asked for with %s, the public link keeps "%s"', async (query, kept) => {
  const entry = (headline, link) =>
    `<article><h2><a href="${link}">${headline}</a></h2><p><a href="#map">Mapa objazdu</a></p></article>`;

  serve(entry(A, '#a') + entry(B, `/disruptions${query}#b`));
  await followPage({ page: reader.board.listUrl + query });

  expect((await notices()).map(({ url }) => url)).toEqual([A, B].map(() => reader.board.listUrl + kept));
  expect(JSON.stringify(await notices())).not.toContain('hush');
});

test.each([
  ['/sesame/disruptions', {}, '/'],
  ['/pl/zaklocenia-w-ruchu', {}, '/pl/zaklocenia-w-ruchu'],
  ['/sesame/disruptions', { link: 'https://rail.example/now' }, 'https://rail.example/now'],
])('a page at %s, with %j, is published as %s', async (path, more, link) => {
  const main = entries('article', A, `${B} <a href="#map">mapa</a>`);
  reader.board.set(
    path,
    `<html><title>Zakłócenia w ruchu</title><script>'sesame'</script><main>${main}</main></html>`,
  );
  await followPage({ page: reader.board.url + path, ...more });

  expect((await notices()).map(({ url }) => url)).toEqual(
    [A, B].map(() => new URL(link, reader.board.url).href),
  );
  expect(JSON.stringify(await notices())).not.toContain('sesame');
});

test('a key in a page’s path is not published when the site repeats it in its own links', async () => {
  const page = `${reader.board.url}/sesame/disruptions`;
  const main =
    `<article><h2><a href="${page}/1">${A}</a></h2><p>Objazd: <a href="/sesame/map">${page}/map</a></p></article>` +
    `<article><h2><a href="/news/2">${B}</a></h2><p>Szczegóły wkrótce.</p></article>`;
  reader.board.set('/sesame/disruptions', `<html><title>Zakłócenia</title><main>${main}</main></html>`);
  await followPage({ page });

  expect((await notices()).map(({ url }) => new URL(url).pathname).toSorted()).toEqual(['/', '/news/2']);
  expect(JSON.stringify(await notices())).not.toContain('sesame');
});
