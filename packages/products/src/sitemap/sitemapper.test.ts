import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { type Site, sitemapIndex, startSite } from '@mannerly/simweb';
import fc from 'fast-check';
import Sitemapper from 'sitemapper';
import { readSitemap } from './index.ts';

let site: Site;

beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

const page = fc.record({
  slug: fc.string({ unit: fc.constantFrom(...'ab1-/ğłß'.split('')), maxLength: 12 }),
  query: fc.constantFrom('', '?variant=1', '?a=1&copy=2'),
  lastmod: fc.option(fc.date({ min: new Date('2001'), max: new Date('2099'), noInvalidDate: true })),
  cdata: fc.boolean(),
  image: fc.boolean(),
});

const child = fc.record({ pages: fc.array(page, { minLength: 1, maxLength: 20 }), gzip: fc.boolean() });

function entryXml({
  slug,
  query,
  lastmod,
  cdata,
  image,
}: typeof page extends fc.Arbitrary<infer T> ? T : never) {
  const url = `${site.url}/p/${slug}${query}`;

  return `<url>
    ${image ? `<image:image><image:loc>${site.url}/image.jpg</image:loc></image:image>` : ''}
    <loc>${cdata ? `<![CDATA[${url}]]>` : url.replaceAll('&', '&amp;')}</loc>
    ${lastmod ? `<lastmod>${lastmod.toISOString()}</lastmod>` : ''}
  </url>`;
}

async function ours(url: string): Promise<string[]> {
  const body = bodyOf(Buffer.from(await (await fetch(url)).arrayBuffer()));
  const found: string[] = [];

  for await (const entry of readSitemap(body, { url })) {
    if (entry.kind === 'sitemap') found.push(...(await ours(entry.url)));
    else found.push(`${entry.url} ${entry.lastmod?.toISOString() ?? ''}`);
  }

  return found;
}

async function theirs(url: string): Promise<string[]> {
  const { sites } = await new Sitemapper({ url, fields: { loc: true, lastmod: true } }).fetch();

  return sites.map(({ loc, lastmod }) => `${new URL(loc).href} ${lastmod ?? ''}`);
}

test('finds the same pages and dates as sitemapper in generated sitemap trees', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(child, { minLength: 1, maxLength: 4 }), async (children) => {
      const urls = children.map(({ pages, gzip }, index) => {
        const path = `/child-${index}.xml${gzip ? '.gz' : ''}`;
        const xml = `<?xml version="1.0" encoding="UTF-8"?>
          <urlset xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">${pages.map(entryXml).join('')}</urlset>`;
        site.set(path, { body: gzip ? gzipSync(xml) : xml, type: 'application/xml', gzip: false });

        return site.url + path;
      });
      site.set('/sitemap.xml', { ...sitemapIndex(urls), gzip: false });

      const found = await ours(`${site.url}/sitemap.xml`);

      expect(found).toHaveLength(children.flatMap(({ pages }) => pages).length);
      expect(found.toSorted()).toEqual((await theirs(`${site.url}/sitemap.xml`)).toSorted());
    }),
    { seed: 9309, numRuns: 30 },
  );
});
