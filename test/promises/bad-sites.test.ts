import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '@mannerly/platform';
import { PAGE_LIMITS } from '@mannerly/products';
import {
  ALLOW_LOOPBACK,
  type Shop,
  brokenCrawlerPromises,
  gaps,
  sitemapIndex,
  urlset,
} from '@mannerly/simweb';
import { paths, robotsTxt, useWorld, visitsTo } from './world.ts';

const world = useWorld();
const productUrls = (shop: Shop) => shop.products.map(({ path }) => shop.url + path);

describe('sitemaps', () => {
  test('are read in every form, each once, though the index lists itself and some are broken', async () => {
    const shop = await world.store({ products: 6 });
    shop.change(2, { path: '/products/kettle?variant=1&copy=2' });
    const [a, b, c, d, e, f] = productUrls(shop);
    const children = {
      '/sitemap-missing.xml': null,
      '/sitemap-html.xml': '<!doctype html><html><body>Oops</body></html>',
      '/sitemap-plain.xml.gz': urlset([a!]),
      '/sitemap-packed.xml': { body: gzipSync(urlset([b!]).body) },
      '/sitemap-loose.xml': `<s:urlset><s:url><s:loc>${c}</s:loc></s:url></s:urlset>`,
      '/sitemap.txt': `${d}\r\n`,
      '/sitemap-rss.xml': `<rss><channel><item><link><![CDATA[${e}]]></link></item></channel></rss>`,
      '/sitemap-cut.xml': `<urlset><url><loc>${f}</loc></url><url><loc>${shop.url}/prod`,
    };
    const all = ['/sitemap.xml', ...Object.keys(children)];
    for (const [path, resource] of Object.entries(children)) shop.set(path, resource);
    shop.set('/sitemap.xml', sitemapIndex(all.map((path) => shop.url + path)));

    await world.pass(0);

    expect(await world.offers()).toHaveLength(6);
    expect(
      paths(shop)
        .filter((path) => path.startsWith('/sitemap'))
        .toSorted(),
    ).toEqual(all.toSorted());
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('that lead ever deeper are not followed for ever', async () => {
    const shop = await world.store();
    shop.set('/sitemap.xml', ({ href, search }) => sitemapIndex([search ? `${href}1` : `${href}?1`]));

    await world.pass(HOUR);

    expect(shop.log.length).toBeLessThan(10);
  });

  test('whose lastmod is always now, in the future or missing cause no extra visit and lose no page', async () => {
    const shop = await world.store();
    const [a, b, c] = productUrls(shop);
    shop.set('/sitemap.xml', () =>
      urlset([{ url: a!, lastmod: world.now() }, { url: b!, lastmod: new Date('2099') }, c!]),
    );

    await world.pass(5 * DAY);
    const [first, second, third] = shop.products.map(({ path }) => gaps(visitsTo(shop, path)));

    expect(third!.length).toBeGreaterThan(4);
    expect([first, second]).toEqual([third, third]);
  });

  test.each([
    ['cut short', '<urlset><url><loc>'],
    ['a challenge page', '<html><body>Checking your browser</body></html>'],
  ])('that turn up %s withdraw nothing', async (_, resource) => {
    const shop = await world.store();
    await world.pass(0);
    shop.set('/sitemap-products.xml', resource);

    await world.pass(DAY + HOUR);

    expect(await world.offers()).toHaveLength(3);
  });
});

test('a first visit that meets a dropped kept-alive connection is made again, once', async () => {
  const shop = await world.store({ products: 1 });
  shop.fault(/^\/products/, { reset: 'at-once', times: 1 });

  await world.pass(MINUTE);

  expect(visitsTo(shop, shop.products[0]!.path).map(({ status }) => status)).toEqual([null, 200]);
  expect(await world.offers()).toHaveLength(1);
});

test('five redirects in a row are followed, and a sixth is not', async () => {
  const shop = await world.store({ products: 2 });
  const chains = [5, 6].map((length, at) => Array.from({ length }, (_, hop) => `/p${at}-hop-${hop}`));

  for (const [at, chain] of chains.entries()) {
    for (const [hop, path] of chain.entries())
      shop.fault(path, { redirect: chain[hop + 1] ?? shop.products[at]!.path });
  }
  shop.set('/sitemap.xml', urlset(chains.map(([first]) => shop.url + first)));
  await world.pass(0);

  expect(shop.products.map(({ path }) => paths(shop).includes(path))).toEqual([true, false]);
});

test("bad pages never stop a store's crawl", async () => {
  const shop = await world.store({ products: 9 });
  const [a, b, c, d, e, f, g] = shop.products.map(({ path }) => path);
  shop.fault(a!, { status: 500 });
  shop.fault(b!, { reset: 'mid-body' });
  shop.fault(c!, { redirect: c });
  shop.fault(d!, { redirect: 'http://' });
  shop.set(e!, { body: Buffer.from([0, 255, 254, 60, 0, 216]) });
  shop.set(f!, { body: 'not gzip', headers: { 'content-encoding': 'gzip' } });
  shop.set(g!, { body: Buffer.alloc(PAGE_LIMITS.maxBytes + 1) });

  await world.pass(HOUR);

  expect(new Set((await world.offers()).map(({ url }) => url))).toEqual(new Set(productUrls(shop).slice(7)));
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});

test.each<[string, RegExp, (shop: Shop) => unknown]>([
  [
    'robots.txt forbids everything',
    /robots\.txt forbids/,
    (shop) => shop.set('/robots.txt', robotsTxt('User-agent: *', 'Disallow: /')),
  ],
  [
    'robots.txt forbids its products',
    /robots\.txt forbids/,
    (shop) => shop.set('/robots.txt', robotsTxt('User-agent: *', 'Disallow: /p')),
  ],
  [
    'robots.txt fails',
    /robots\.txt could not be read.*503/,
    (shop) => shop.fault('/robots.txt', { status: 503 }),
  ],
  ['it has no sitemap', /no sitemap/, (shop) => shop.set('/sitemap.xml', null)],
  ['its sitemap is a web page', /HTML page/, (shop) => shop.set('/sitemap.xml', '<html></html>')],
  ['it answers 403', /403.*closed until 2027-03-01T09:00/, (shop) => shop.fault(/./, { status: 403 })],
  [
    'its pages hold no product data',
    /no product data/,
    (shop) => shop.products.map(({ path }) => shop.set(path, '<h1>Hello</h1>')),
  ],
  ['it is down', /no connection/, (shop) => shop.close()],
])('a store that yields nothing says so when %s', async (_, reason, spoil) => {
  await spoil(await world.store());

  await world.pass(0);

  expect((await world.status()).stuck).toMatch(reason);
});

describe('a private address that the operator did not allow', () => {
  test.each<[string, (shop: Shop, url: string) => unknown]>([
    ['a redirect from robots.txt', (shop, url) => shop.fault('/robots.txt', { redirect: url })],
    ['a redirect from a sitemap', (shop, url) => shop.fault('/sitemap.xml', { redirect: url })],
    ['a redirect from a page', (shop, url) => shop.fault(/^\/products/, { redirect: url })],
    ['a sitemap that robots.txt names', (shop, url) => shop.set('/robots.txt', robotsTxt(`Sitemap: ${url}`))],
    ['a sitemap that an index names', (shop, url) => shop.set('/sitemap.xml', sitemapIndex([url]))],
    ['a listed page', (shop, url) => shop.set('/sitemap.xml', urlset([url]))],
  ])('is not reached through %s, by address or by name', async (_, lead) => {
    const inner = await world.site({ content: () => 'private' });
    const shops = [];

    for (const host of ['127.0.0.1', 'localhost', 'inner.test']) {
      const shop = await world.shop();
      lead(shop, `http://${host}:${inner.port}/inside`);
      shops.push(shop);
    }
    await world.apply({ stores: shops.map(({ url, port }) => ({ id: `shop-${port}`, url })) });
    await world.pass(0);

    expect(shops.filter((shop) => shop.log.length === 0)).toEqual([]);
    expect(inner.log).toEqual([]);
  });

  test('does not keep a store spinning when its sitemaps fall due', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const shop = await world.shop();
    await world.apply({ stores: [{ id: 'shop', url: `http://shop.test:${shop.port}` }] });
    await world.pass(DAY - MINUTE);
    const before = shop.log.length;

    await world.restart();
    await world.pass(5 * MINUTE);

    expect(shop.log).toHaveLength(before);
  });

  test("is not reached through a store's own DNS answer, and the status names the setting", async () => {
    const shop = await world.shop();

    await world.apply({ stores: [{ id: 'shop', url: `http://shop.test:${shop.port}` }] });
    await world.pass(0);

    expect(shop.log).toEqual([]);
    expect((await world.status()).stuck).toContain('MANNERLY_ALLOW_NETWORKS');
  });
});
