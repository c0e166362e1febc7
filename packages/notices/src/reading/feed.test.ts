import { expect, test } from '@jest/globals';
import { inspectList } from './inspect.ts';
import { readFeed } from './feed.ts';

const read = async (text, rules = {}) =>
  (
    await inspectList({ bytes: Buffer.from(text), url: 'https://transit.example/feed' }, rules, {
      kind: 'feed',
    })
  ).notices;
const rss = (item) => `<rss version="2.0"><channel><title>T</title><item>${item}</item></channel></rss>`;

test.each([
  [
    'RSS 2',
    rss(
      '<title>Linia 4 &amp; 5</title><link>/a</link><pubDate>Sat, 02 Jan 2027 14:05:00 CET</pubDate><description>&lt;p&gt;Objazd&lt;/p&gt;</description>',
    ),
  ],
  [
    'RSS 1',
    `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
    <channel><title>T</title></channel><item><title><![CDATA[Linia 4 &amp; 5]]></title><link>https://transit.example/a</link>
    <dc:date>2027-01-02T14:05+01:00</dc:date><description>Objazd</description></item></rdf:RDF>`,
  ],
  [
    'Atom',
    `<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><title>Linia 4 &amp; 5</title><link rel="edit" href="/e"/><link href="a"/>
    <updated>2027-01-02T13:05:00Z</updated><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Objazd</p></div></content></entry></feed>`,
  ],
  [
    'JSON Feed',
    JSON.stringify({
      version: 'https://jsonfeed.org/version/1.1',
      title: 'T',
      items: [
        {
          id: 1,
          url: '/a',
          title: 'Linia 4 & 5',
          content_text: 'Objazd',
          date_published: '2027-01-02T13:05:00Z',
        },
      ],
    }),
  ],
])('%s is read', async (_, feed) => {
  expect(await read(feed)).toMatchObject([
    {
      url: 'https://transit.example/a',
      title: 'Linia 4 & 5',
      text: 'Objazd',
      lines: ['4', '5'],
      publishedAt: new Date('2027-01-02T13:05Z'),
    },
  ]);
});

test('a feed in ISO-8859-2 keeps its letters', async () => {
  const feed = Buffer.from(
    `<?xml version="1.0" encoding="ISO-8859-2"?>${rss('<title>\xb3\xb1\xbf</title>')}`,
    'latin1',
  );

  expect(await read(feed)).toMatchObject([{ title: 'łąż' }]);
});

test('a date with no zone is in the source’s zone', async () => {
  const [{ publishedAt }] = await read(rss('<title>A</title><pubDate>02.01.2027 14:05</pubDate>'), {
    timeZone: 'Europe/Warsaw',
  });

  expect(publishedAt).toEqual(new Date('2027-01-02T13:05Z'));
});

test('plain text keeps its angle brackets and line breaks', async () => {
  expect(await read(rss('<description>Kabaty &lt;Centrum&gt;\nB</description>'))).toMatchObject([
    { text: 'Kabaty <Centrum>\nB' },
  ]);
});

test('a footer rule applies to the text that a feed carries', async () => {
  const feed = rss('<title>A</title><description><![CDATA[<p>Tekst</p><hr><p>Stopka</p>]]></description>');

  expect(await read(feed, { footer: 'hr' })).toMatchObject([{ text: 'Tekst', summary: 'Tekst' }]);
});

test.each([
  ['', 'It is empty'],
  ['<html><body>Moved</body></html>', 'a web page, not a feed'],
  ['{"error": "no"}', 'not a well-formed'],
  [rss('<title>A</title>').replace('</channel></rss>', ''), 'cut short'],
  [rss('<title>A</title></item><item>'.repeat(2001)), 'the limit is 2000'],
])('what is no whole feed is refused (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a feed that is given as a page is refused', async () => {
  const document = { bytes: Buffer.from(rss('<title>A</title><author>Dispatcher</author>')), url: null };

  await expect(inspectList(document, {}, { kind: 'page' })).rejects.toThrow('a feed is read with `feed`');
});

test.each([
  [
    '<entry xml:base="2027/01/"><id>tag:x,1</id><link href="objazd-7"/>',
    'https://op.example/k/2027/01/objazd-7',
  ],
  ['<entry><id>https://op.example/k/9</id>', 'https://op.example/k/9'],
  ['<entry><id>tag:x,1</id>', null],
])('the Atom entry %s leads to %s', (start, link) => {
  const feed = `<feed xmlns="http://www.w3.org/2005/Atom"><title>k</title>${start}<title>Objazd</title></entry></feed>`;

  expect(readFeed({ bytes: Buffer.from(feed), url: 'https://op.example/k/feed.atom' }).entries).toMatchObject(
    [{ link }],
  );
});
