import { describe, expect, jest, test } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '@mannerly/platform';
import { storeToCrawl } from '@mannerly/products';
import {
  ALLOW_LOOPBACK,
  OFF_LIMITS_PATHS,
  type Site,
  brokenCrawlerPromises,
  gaps,
  peak,
  sitemapIndex,
  urlset,
} from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { paths, productVisits, robotsTxt, useWorld, visitsTo } from './world.ts';

const world = useWorld();

/** The time after the last visit counts too, or a page that was never visited again would pass. */
function expectVisitedDaily(site: Site, path: string) {
  const visits = visitsTo(site, path);

  expect(gaps(visits)).not.toEqual([]);
  expect(Math.max(...gaps([...visits, { at: world.now().getTime() }]))).toBeLessThanOrEqual(DAY);
}

describe('9. visits only what the sitemaps list', () => {
  test('and no link, image, home page or other site, even one it could reach', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const other = await world.shop();
    const shop = await world.store();
    const [first, second] = shop.products.map(({ path }) => path);
    const listed = ['/', '/images/SKU-1.svg', first, second].map((path) => shop.url + path);
    shop.set('/sitemap.xml', urlset([...listed, other.url + first]));
    shop.fault(second!, { redirect: other.url + second });

    await world.pass(2 * DAY);

    expect(new Set(paths(shop))).toEqual(new Set(['/robots.txt', '/sitemap.xml', first, second]));
    expect(other.log).toEqual([]);
  });

  test('and looks no further than the root for a sitemap', async () => {
    const shop = await world.store();
    shop.set('/robots.txt', null);
    shop.set('/sitemap.xml', null);

    await world.pass(DAY);

    expect(paths(shop).filter((path) => !/^\/(robots\.txt|(wp-)?sitemap[\w.]+)$/.test(path))).toEqual([]);
  });
});

describe('10. never enters search, cart, checkout, account or filter pages', () => {
  const entered = (site: Site) => paths(site).filter((path) => OFF_LIMITS_PATHS.includes(path));

  test('that a sitemap lists, but reads a product named after one', async () => {
    const shop = await world.store();
    shop.change(0, { path: '/hasir-sepet-p-12' });

    await world.pass(0);

    expect(entered(shop)).toEqual([]);
    expect(await world.offers()).toHaveLength(3);
  });

  test.each([
    ['a product', /^\/products/],
    ['a sitemap', /^\/sitemap-products/],
    ['robots.txt', /^\/robots/],
  ])('that %s redirects to', async (_, match) => {
    const shop = await world.store();
    shop.fault(match, { redirect: '/account/login', status: 302 });

    await world.pass(HOUR);

    expect(shop.log.map(({ status }) => status)).toContain(302);
    expect(entered(shop)).toEqual([]);
  });

  test('that are named as sitemaps', async () => {
    const shop = await world.store();
    shop.set('/robots.txt', robotsTxt('Sitemap: /search?q=kettle', 'Sitemap: /sitemap.xml'));
    shop.set('/sitemap.xml', sitemapIndex([`${shop.url}/cart`]));

    await world.pass(0);

    expect(paths(shop)).toEqual(['/robots.txt', '/sitemap.xml']);
  });
});

describe("11. keeps to the store's number of requests in flight", () => {
  test.each([
    [undefined, 2],
    [5, 5],
  ])('set to %s, across sitemaps and pages', async (concurrency, expected) => {
    const shop = await world.store({ products: 10, otherPages: true, latencyMs: 80 }, { concurrency });
    shop.fault(/^\/products/, { together: expected });

    await world.pass(0);

    expect(peak(shop.log)).toBe(expected);
  });

  test.each([1, 6, 2.5])('and refuses a setting of %d', async (concurrency) => {
    await expect(world.store({}, { concurrency })).rejects.toThrow('from 2 to 5');
  });

  test('counting a host with and without www. as one', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const shop = await world.shop({ products: 8, latencyMs: 20 });
    const [bare, www] = ['', 'www.'].map((prefix) => `http://${prefix}shop.test:${shop.port}`);
    shop.set('/sitemap.xml', urlset(shop.products.map(({ path }, index) => (index % 2 ? bare : www) + path)));

    await world.apply({ stores: [{ id: 'shop', url: bare }] });
    await storeToCrawl(world.platform(), new URL(www!), 5);
    await world.pass(0);

    expect(await world.offers()).toHaveLength(8);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });
});

describe('12. revisits a product every 3 to 24 hours', () => {
  test('sooner where the price moves', async () => {
    const shop = await world.store();
    const [moving, steady] = shop.products.map(({ path }) => path);
    const gapsOf = (path?: string) => gaps(visitsTo(shop, path!));

    for (let step = 0; step < 16; step++) {
      shop.change(0, { price: `${10 + step}.00` });
      await world.pass(2 * HOUR);
    }
    expect(gapsOf(moving).at(-1)).toBe(3 * HOUR);
    await world.pass(2 * DAY);

    expect(Math.min(...gapsOf(steady))).toBeGreaterThan(3 * HOUR);
    expectVisitedDaily(shop, steady!);
    expectVisitedDaily(shop, moving!);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('and no sooner after a failure, a restart, new settings, a new id or a crawl by hand', async () => {
    const shop = await world.store();
    shop.fault(shop.products[0]!.path, { status: 500 });
    shop.fault(shop.products[1]!.path, { reset: 'mid-body' });
    await world.pass(MINUTE);

    for (const stores of [
      [],
      [{ id: 'shop', url: shop.url, currency: 'PLN' }],
      [{ id: 'new', url: shop.url }],
    ]) {
      await world.restart();
      await world.apply({ stores });
      await storeToCrawl(world.platform(), new URL(shop.url));
      await world.pass(55 * MINUTE);
    }

    expect(productVisits(shop)).toHaveLength(3);
  });

  test('once, however many listed addresses lead to it', async () => {
    const shop = await world.store();
    const [listed, unlisted] = shop.products.map(({ path }) => path);
    const redirects = { '/a': listed, '/b': unlisted, '/c': unlisted, '/d': '/hop', '/hop': unlisted };
    shop.set(
      '/sitemap.xml',
      urlset([listed, `${listed}#top`, '/d', '/a', '/b', '/c'].map((path) => shop.url + path)),
    );
    for (const [from, redirect] of Object.entries(redirects)) shop.fault(from, { redirect });

    await world.pass(9 * DAY);

    expect(await world.offers()).toHaveLength(2);
    expect(brokenCrawlerPromises(shop, { alsoListed: Object.keys(redirects) })).toEqual([]);
  });

  test('once, when it is listed both with and without www.', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const shop = await world.shop();
    const origins = ['', 'www.'].map((prefix) => `http://${prefix}shop.test:${shop.port}`);
    shop.set(
      '/sitemap.xml',
      urlset(origins.flatMap((origin) => shop.products.map(({ path }) => origin + path))),
    );

    await world.apply({ stores: [{ id: 'shop', url: origins[0] }] });
    await world.pass(DAY);

    expect(brokenCrawlerPromises(shop)).toEqual([]);
    expect(await world.offers()).toHaveLength(3);
  });
});

describe('13. stays away after a refusal', () => {
  test.each([
    [403, /^\/robots/],
    [429, /^\/robots/],
    [403, /^\/sitemap\.xml/],
    [429, /^\/sitemap-products/],
    [403, /^\/products/],
    [429, /^\/products/],
  ])('a %i on %s, whatever Retry-After, restarts and the operator say', async (status, match) => {
    const shop = await world.store({ products: 12 }, { concurrency: 5 });
    shop.fault(match, { status, headers: { 'retry-after': '1' }, times: 1 });

    await world.pass(MINUTE);
    await world.restart();
    await world.apply({ stores: [{ id: 'renamed', url: shop.url, concurrency: 4 }] });
    await world.ownerAsks(shop, { action: 'resume' });
    await storeToCrawl(world.platform(), new URL(shop.url));
    await world.pass(4 * HOUR);

    expect(brokenCrawlerPromises(shop, { atOnce: 5 })).toEqual([]);
    expect(await world.offers()).toHaveLength(12);
  });

  test('at the end of a redirect, or from the host that holds its sitemap', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const cdn = await world.site();
    const shop = await world.store();
    cdn.fault('/sitemap.xml', { status: 403 });
    shop.fault('/sitemap.xml', { redirect: `${cdn.url}/sitemap.xml` });

    await world.pass(HOUR - 1);

    expect([paths(shop), paths(cdn)]).toEqual([
      ['/robots.txt', '/sitemap.xml'],
      ['/robots.txt', '/sitemap.xml'],
    ]);
  });

  test('which it stores without waiting for the rest of the batch', async () => {
    const shop = await world.store();
    const { prisma } = world.platform().db;
    shop.fault(/^\/products/, { status: 429 });
    shop.fault(/^\/products/, { hang: true, times: 1 });

    const crawling = world.pass(0);
    await waitFor(() => prisma.lane.count({ where: { host: shop.host, closedUntil: { not: null } } }));
    const stillOpen = productVisits(shop).filter(({ endedAt }) => endedAt === null);
    await shop.close();
    await crawling;

    expect(stillOpen).toHaveLength(1);
  });

  test('that arrives while the database is away', async () => {
    const shop = await world.store();
    const query = jest.spyOn(world.platform().db.urgent, 'query');
    const outage = new Error('The database is restarting.');
    shop.set('/sitemap.xml', () => {
      query.mockRejectedValueOnce(outage).mockRejectedValueOnce(outage);

      return { status: 429, body: '' };
    });

    await world.pass(HOUR - 1).finally(() => query.mockRestore());

    expect(paths(shop)).toEqual(['/robots.txt', '/sitemap.xml']);
  });

  test('for longer each time', async () => {
    const shop = await world.store();
    shop.fault(/./, { status: 403 });

    await world.pass(40 * HOUR);

    expect(gaps(shop.log)).toEqual([1, 2, 4, 8, 16].map((hours) => hours * HOUR));
  });

  test('and then asks for the refused page last', async () => {
    const shop = await world.store({ products: 8 });
    const refused = shop.products[0]!.path;
    shop.fault(refused, { status: 403, headers: { 'retry-after': String(5 * 3600) } });
    await world.pass(0);
    shop.fault(refused, { status: 403 });

    await world.pass(5 * HOUR);

    expect(
      new Set(
        productVisits(shop)
          .slice(0, 8)
          .map(({ path }) => path),
      ).size,
    ).toBe(8);
    expect(await world.offers()).toHaveLength(7);
  });

  test('without letting a sitemap that is always refused keep it from the products', async () => {
    const shop = await world.store({ otherPages: true });
    shop.fault('/sitemap-posts.xml', { status: 403 });

    await world.pass(2 * DAY);

    expect(await world.offers()).toHaveLength(3);
    expectVisitedDaily(shop, shop.products[0]!.path);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });
});

describe('15. reads what a comparison needs', () => {
  test("name, price, availability, barcode and image, linked to the store's page", async () => {
    const shop = await world.store({ products: 1 });
    shop.change(0, { price: '19.90', inStock: false });
    const { name, gtin, path } = shop.products[0]!;

    await world.pass(0);

    expect(await world.offers()).toMatchObject([
      {
        name,
        gtin,
        price: '19.90',
        availability: 'out_of_stock',
        image: `${shop.url}/images/SKU-1.svg`,
        url: shop.url + path,
      },
    ]);
  });
});
