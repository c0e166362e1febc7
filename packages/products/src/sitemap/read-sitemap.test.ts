import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { type Body, bodyOf } from '@mannerly/net';
import { SITEMAP_LIMITS, type SitemapEntry, readSitemap } from './index.ts';

const SHOP = 'https://shop.example';

async function read(content: string | Buffer | Body, entries: SitemapEntry[] = []) {
  const body = typeof content === 'string' || Buffer.isBuffer(content) ? bodyOf(content) : content;
  for await (const entry of readSitemap(body, { url: `${SHOP}/sitemap.xml.gz` })) entries.push(entry);

  return entries;
}

const paths = async (content: string | Buffer) =>
  (await read(content)).map(({ url }) => url.replace(SHOP, ''));
const urlset = (...locs: string[]) =>
  `<urlset>${locs.map((loc) => `<url><loc>${loc}</loc></url>`).join('')}</urlset>`;

const CLEAN = urlset(`${SHOP}/a?x=1&amp;copy=2`, `${SHOP}/çay`);

test.each([
  ['a .gz that is not gzip', CLEAN],
  ['gzip', gzipSync(CLEAN)],
  ['CDATA', urlset(`<![CDATA[${SHOP}/a?x=1&copy=2]]>`, ` <![CDATA[${SHOP}/çay]]>\n`)],
  ['escapes inside CDATA', urlset(`<![CDATA[${SHOP}/a?x=1&amp;copy=2]]>`, `${SHOP}/&#231;ay`)],
  ['HTML entities', CLEAN.replace('ç', '&ccedil;')],
  ['a comment after its gzip data', Buffer.concat([gzipSync(CLEAN), Buffer.from('\n<!-- cached -->\n')])],
  ['prefixes', CLEAN.replace(/<(\/?)/g, '<$1sm:')],
  ['capitals', CLEAN.replace(/<[^>]+>/g, (tag) => tag.toUpperCase())],
  ['a bare ampersand', CLEAN.replace('&amp;', '&')],
  ['a byte-order mark and blank lines', `\uFEFF\n\n<?xml version="1.0"?>${CLEAN}`],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['a declared encoding', Buffer.from(`<?xml version="1.0" encoding="windows-1254"?>${CLEAN}`, 'latin1')],
  ["a server's warning", `Warning: <b>deprecated</b> on line 3<br>\n${CLEAN}<!-- cached -->`],
  ['relative addresses and fragments', urlset('/a?x=1&amp;copy=2#top', 'shop.example/çay')],
  ['plain text', `# Pages\r\n${SHOP}/a?x=1&copy=2\r\n\r\n ${SHOP}/çay`],
  [
    'RSS',
    `<rss><channel><link>${SHOP}</link><image><url>${SHOP}/logo.png</url></image>
     <item><link>${SHOP}/a?x=1&amp;copy=2</link></item><item><link>${SHOP}/çay</link></item></channel></rss>`,
  ],
  [
    'Atom',
    `<feed><link href="${SHOP}"/><entry><link rel="edit" href="/edit"/><link href="/a?x=1&amp;copy=2"/></entry>
     <entry><link rel="alternate" href="${SHOP}/çay"/></entry></feed>`,
  ],
])('reads the same addresses through %s', async (_, content) => {
  expect(await paths(content)).toEqual(['/a?x=1&copy=2', '/%C3%A7ay']);
});

test('takes no image, video or translation for a page', async () => {
  const content = `<urlset><url>
    <image:image><image:loc>${SHOP}/a.jpg</image:loc></image:image><image:loc>${SHOP}/b.jpg</image:loc>
    <video><loc>${SHOP}/a.mp4</loc></video>
    <xhtml:link rel="alternate" hreflang="de" href="${SHOP}/de/a"/><link rel="alternate" href="${SHOP}/pl/a"/>
    <loc>${SHOP}/a</loc></url></urlset>`;

  expect(await paths(content)).toEqual(['/a']);
});

test('tells child sitemaps from pages, even in an index written as a list of pages', async () => {
  const index = await read(`<sitemapindex><sitemap><loc>${SHOP}/maps?n=1</loc></sitemap></sitemapindex>`);
  const mixed = await read(urlset(`${SHOP}/sitemap-2.xml.gz`, `${SHOP}/sitemap`));

  expect([...index, ...mixed].map(({ kind }) => kind)).toEqual(['sitemap', 'sitemap', 'page']);
});

test.each([
  ['2027-01-02', '2027-01-02T00:00:00.000Z'],
  ['2027-01-02T10:30+03:00', '2027-01-02T07:30:00.000Z'],
  ['2027-01-02T10:30:00.1234567+0100', '2027-01-02T09:30:00.123Z'],
  [' 2027-01-02 10:30:00 ', '2027-01-02T10:30:00.000Z'],
  ['Sat, 02 Jan 2027 10:30:00 GMT', '2027-01-02T10:30:00.000Z'],
  ['2099-01-01', '2099-01-01T00:00:00.000Z'],
  ['0001-01-01T00:00:00', null],
  ['2027-13-45', null],
  ['02.01.2027', null],
  ['', null],
])('keeps the address and reads lastmod "%s" as %s', async (written, expected) => {
  const entries = await read(`<urlset><url><lastmod>${written}</lastmod><loc>${SHOP}/a</loc></url></urlset>`);

  expect(entries.map(({ lastmod }) => lastmod?.toISOString() ?? null)).toEqual([expected]);
});

test('leaves out an address that is empty, overlong or not on the web, and keeps the rest', async () => {
  const content = urlset(
    '',
    `${SHOP}/${'a'.repeat(3000)}`,
    'file:///a',
    'javascript:a()',
    'http://',
    `${SHOP}/a`,
  );

  expect(await paths(content)).toEqual(['/a']);
});

test('an empty list of pages is a sitemap', async () => {
  expect([await paths('<urlset/>'), await paths('<urlset></urlset>')]).toEqual([[], []]);
});

test.each(['xml', 'text'])(
  'loses no address where one piece of a long %s file meets the next',
  async (format) => {
    const urls = Array.from({ length: 20_000 }, (_, index) => `${SHOP}/${index}?a=1&b=2`);
    const content = format === 'xml' ? urlset(...urls).replaceAll('&', '&amp;') : urls.join('\r\n');

    expect((await read(content)).map(({ url }) => url).join()).toBe(urls.join());
  },
);

describe('refuses, and says why,', () => {
  test.each([
    ['an HTML page', `<!doctype html><html><body><a href="${SHOP}/a">`, 'an HTML page'],
    ['other XML', '<products><item><link>/a</link></item></products>', 'no <urlset>'],
    ['prose', 'Not found', 'neither XML nor a list'],
    ['an empty file', ' \n', 'empty'],
    ['damaged gzip', gzipSync(CLEAN).subarray(0, 40), 'gzip data is damaged'],
    ['endless nesting', `<urlset>${'<a>'.repeat(100_000)}`, 'nested more than 32 deep'],
    ['a file past the size limit', { ...bodyOf(CLEAN), size: SITEMAP_LIMITS.bytes + 1 }, 'limit of 256 MB'],
    [
      'too many entries',
      `<urlset>${'<url/>'.repeat(SITEMAP_LIMITS.entries + 1)}`,
      'more than 1,000,000 entries',
    ],
  ])('%s', async (_, content, reason) => {
    await expect(read(content)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(reason),
    });
  });

  test('a file cut short, after giving its whole entries', async () => {
    const entries: SitemapEntry[] = [];

    await expect(read(CLEAN.slice(0, CLEAN.indexOf('ay<')), entries)).rejects.toThrow('cut short');
    expect(entries.map(({ url }) => url)).toEqual([`${SHOP}/a?x=1&copy=2`]);
  });
});
