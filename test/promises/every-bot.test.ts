import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, SECOND } from '@mannerly/platform';
import {
  ALLOW_LOOPBACK,
  REVIEW,
  brokenCrawlerPromises,
  brokenPromises,
  gaps,
  urlset,
} from '@mannerly/simweb';
import { TEST_CONTACT } from '@mannerly/testing';
import { paths, productVisits, robotsTxt, useWorld, visitsTo } from './world.ts';

const world = useWorld();

describe('1. says who it is', () => {
  test.each([
    ['production', ''],
    ['staging', '; staging'],
  ])("under the operator's name for it, in %s", async (NODE_ENV, suffix) => {
    await world.restart({ NODE_ENV });
    const shop = await world.shop();
    shop.set(
      '/robots.txt',
      robotsTxt('User-agent: *', 'Disallow: /', 'User-agent: comparebot', 'Disallow: /private/'),
    );
    shop.fault('/sitemap.xml', { redirect: '/sitemap-products.xml' });

    await world.apply({
      bots: { products: { name: 'CompareBot', version: '0.5' } },
      stores: [{ id: 'shop', url: shop.url }],
    });
    await world.pass(0);

    expect([...new Set(shop.log.map(({ headers }) => headers['user-agent']))]).toEqual([
      `CompareBot/0.5 (+${TEST_CONTACT}; price comparison${suffix})`,
    ]);
    expect(productVisits(shop)).toHaveLength(3);
  });

  test('and takes no name that robots.txt could not address', async () => {
    await expect(world.apply({ bots: { products: { name: 'Shop24Bot' } } })).rejects.toThrow('robots.txt');
  });
});

describe('2. only reads', () => {
  test('sends back no cookie, and uses no login that a page or a sitemap offers', async () => {
    const shop = await world.store();
    const [first, second] = shop.products.map(({ path }) => path);
    const withLogin = `http://name:word@${shop.host}`;
    shop.set('/sitemap.xml', urlset([withLogin + first, `${shop.url}/old`]));
    shop.fault('/old', { redirect: withLogin + second, headers: { 'set-cookie': 'session=1' } });

    await world.pass(DAY);

    expect(await world.offers()).toHaveLength(2);
    expect(shop.log.filter(({ headers }) => headers.authorization)).toEqual([]);
    expect(brokenCrawlerPromises(shop, { alsoListed: ['/old'] })).toEqual([]);
  });
});

describe('3. reads robots.txt first', () => {
  test('once an hour for all workers, and obeys a new rule from then on', async () => {
    const shop = await world.store({ crawlDelay: 600, products: 10 });
    const last = shop.products.at(-1)!.path;
    await world.pass(30 * MINUTE);
    await world.restart();
    shop.set(
      '/robots.txt',
      robotsTxt('User-agent: *', 'Crawl-delay: 600', 'Disallow: /private/', `Disallow: ${last}`),
    );

    await world.pass(3 * HOUR);

    expect(Math.min(...gaps(visitsTo(shop, '/robots.txt')))).toBeGreaterThanOrEqual(HOUR);
    expect(productVisits(shop)).toHaveLength(9);
    expect(visitsTo(shop, last)).toEqual([]);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('for sitemaps too', async () => {
    const shop = await world.store();
    shop.set(
      '/robots.txt',
      robotsTxt('User-agent: *', 'Disallow: /sitemap-products', 'Sitemap: /sitemap.xml'),
    );

    await world.pass(DAY);

    expect(new Set(paths(shop))).toEqual(new Set(['/robots.txt', '/sitemap.xml']));
  });

  test('for each hop of a redirect, however the path is spelt', async () => {
    const shop = await world.store();
    shop.fault(shop.products[0]!.path, { redirect: '/hop' });
    shop.fault('/hop', { redirect: '/%70rivate/a' });

    await world.pass(DAY);

    expect(paths(shop)).toContain('/hop');
    expect(paths(shop).filter((path) => path.includes('rivate'))).toEqual([]);
  });

  test('of each origin that a redirect or a sitemap leads to', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const shop = await world.shop();
    const cdn = await world.site();
    const [first, second] = shop.products.map(({ path }) => path);
    const www = `www.shop.test:${shop.port}`;

    cdn.set('/robots.txt', robotsTxt('User-agent: *', 'Disallow: /'));
    shop.set('/robots.txt', ({ host }) =>
      host === www
        ? robotsTxt('User-agent: *', `Disallow: ${first}`)
        : robotsTxt(`Sitemap: ${cdn.url}/sitemap.xml`, 'Sitemap: /sitemap.xml'),
    );
    shop.set('/sitemap.xml', urlset([`http://${www}${first}`, `http://${www}${second}`]));

    await world.apply({ stores: [{ id: 'shop', url: `http://shop.test:${shop.port}` }] });
    await world.pass(0);

    expect(paths(cdn)).toEqual(['/robots.txt']);
    expect(productVisits(shop).map(({ path }) => path)).toEqual([second]);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('through a redirect, and applies what it finds there', async () => {
    const shop = await world.store();
    shop.fault('/robots.txt', { redirect: '/rules' });
    shop.set('/rules', robotsTxt('User-agent: *', 'Disallow: /'));

    await world.pass(0);

    expect(paths(shop)).toEqual(['/robots.txt', '/rules']);
  });

  test('that was saved as UTF-16', async () => {
    const shop = await world.store();
    shop.set('/robots.txt', { body: Buffer.from('\uFEFFUser-agent: *\r\nDisallow: /\r\n', 'utf16le') });

    await world.pass(0);

    expect(paths(shop)).toEqual(['/robots.txt']);
  });

  test('takes a 404 for no rules', async () => {
    const shop = await world.store();
    shop.set('/robots.txt', null);

    await world.pass(0);

    expect(await world.offers()).toHaveLength(3);
  });

  test.each([
    ['a 503', { status: 503 }],
    ['a 429', { status: 429 }],
    ['a reset', { reset: 'at-once' }],
    ['half a file', { reset: 'mid-body' }],
    ['a redirect loop', { redirect: '/robots.txt' }],
  ] as const)(
    'and asks for nothing else while it gives %s, though an old copy allowed it',
    async (_, fault) => {
      const shop = await world.store({ products: 8 });
      await world.pass(0);
      const before = shop.log.length;
      shop.fault('/robots.txt', fault);

      await world.pass(7 * HOUR);
      const meanwhile = shop.log.slice(before);

      expect(new Set(meanwhile.map(({ path }) => path))).toEqual(new Set(['/robots.txt']));
      expect(new Set(meanwhile.map(({ at }) => at)).size).toBeLessThan(20);
      expect(await world.offers()).toHaveLength(8);

      shop.heal();
      await world.pass(4 * HOUR);
      expect(productVisits(shop).length).toBeGreaterThanOrEqual(16);
    },
  );
});

describe('4. waits out Crawl-delay', () => {
  test.each([0.5, 30, 2 * 3600])('of %d seconds, through redirects and restarts', async (crawlDelay) => {
    const shop = await world.store({ crawlDelay }, { concurrency: 5 });
    shop.set(
      '/sitemap.xml',
      urlset([`${shop.url}/old`, ...shop.products.slice(1).map(({ path }) => shop.url + path)]),
    );
    shop.fault('/old', { redirect: shop.products[0]!.path });

    for (let step = 0; step < 4; step++) {
      await world.pass(1.3 * crawlDelay * SECOND);
      await world.restart();
    }

    expect(await world.offers()).toHaveLength(3);
    expect(brokenCrawlerPromises(shop, { crawlDelayMs: crawlDelay * SECOND, alsoListed: ['/old'] })).toEqual(
      [],
    );
  });

  test('of a year', async () => {
    const shop = await world.store({ crawlDelay: 365 * 86_400 });

    await world.pass(3 * DAY);

    expect(paths(shop).filter((path) => path !== '/robots.txt')).toEqual(['/sitemap.xml']);
  });

  test('and still reaches the products when its sitemaps alone would fill every day', async () => {
    const shop = await world.store({ crawlDelay: 12 * 3600, otherPages: true });

    await world.pass(5 * DAY);

    expect(await world.offers()).toHaveLength(3);
    expect(brokenCrawlerPromises(shop, { crawlDelayMs: 12 * HOUR })).toEqual([]);
  });

  test('at a host that serves the sitemaps of two stores', async () => {
    await world.restart(ALLOW_LOOPBACK);
    const cdn = await world.site();
    const shops = [await world.shop(), await world.shop()];
    cdn.set('/robots.txt', robotsTxt('User-agent: *', 'Crawl-delay: 20'));

    for (const shop of shops) {
      shop.set('/robots.txt', robotsTxt(`Sitemap: ${cdn.url}/${shop.port}.xml`));
      cdn.set(`/${shop.port}.xml`, urlset([shop.url + shop.products[0]!.path]));
    }
    await world.apply({ stores: shops.map(({ url, port }) => ({ id: `shop-${port}`, url })) });
    await world.pass(5 * MINUTE);

    expect(await world.offers()).toHaveLength(2);
    expect(brokenPromises(cdn.log, { crawlDelayMs: 20 * SECOND })).toEqual([]);
  });
});

describe('5. asks cheaply', () => {
  test('with both validators, also at the end of a chain of redirects', async () => {
    const shop = await world.store();
    shop.set('/sitemap.xml', urlset([`${shop.url}/old`, shop.url + shop.products[1]!.path]));
    shop.fault('/old', { redirect: '/newer' });
    shop.fault('/newer', { redirect: shop.products[0]!.path });

    await world.pass(3 * DAY);
    const again = [...productVisits(shop).slice(2), ...visitsTo(shop, '/sitemap.xml').slice(1)];

    expect(again.length).toBeGreaterThan(8);
    expect(again.filter(({ status }) => status !== 304)).toEqual([]);
    expect(productVisits(shop).at(-1)!.headers).toHaveProperty('if-modified-since');
    expect(await world.offers()).toHaveLength(2);
  });

  test('and does not ask again for a body that was the same', async () => {
    const shop = await world.store();
    shop.set('/sitemap.xml', { ...urlset([shop.url + shop.products[0]!.path]), etag: false });

    await world.pass(2 * DAY);

    expect(gaps(visitsTo(shop, '/sitemap.xml'))).toEqual([DAY, DAY]);
  });

  test.each([
    ['a page', 503, /^\/products/, '864000'],
    ['a page', 429, /^\/products/, 'Thu, 11 Mar 2027 08:00:00 GMT'],
    ['a sitemap', 503, /^\/sitemap/, '864000'],
    ['robots.txt', 503, /^\/robots/, '864000'],
    ['robots.txt', 429, /^\/robots/, '864000'],
  ])('and obeys a ten-day Retry-After on %s with %i', async (_, status, match, retryAfter) => {
    const shop = await world.store({ products: 8 });
    shop.fault(match, { status, headers: { 'retry-after': retryAfter }, times: 1 });

    await world.pass(DAY);
    await world.restart();
    await world.apply({ stores: [{ id: 'renamed', url: shop.url, name: 'Renamed' }] });
    await world.ownerAsks(shop, { action: 'resume' });
    await world.pass(9 * DAY + 4 * HOUR);

    expect(brokenCrawlerPromises(shop)).toEqual([]);
    expect(await world.offers()).toHaveLength(8);
  });
});

describe('6. stops when asked', () => {
  test('altogether, whatever sources are applied, until the host is resumed', async () => {
    const shop = await world.store();
    await world.pass(0);
    const before = shop.log.length;

    await world.ownerAsks(shop, { action: 'stop' });
    await world.apply({ stores: [] });
    await world.apply({ stores: [{ id: 'another', url: shop.url }] });
    await world.pass(3 * DAY);

    expect(shop.log).toHaveLength(before);
    expect(await world.offers()).toEqual([]);

    await world.ownerAsks(shop, { action: 'resume' });
    await world.pass(0);
    expect(productVisits(shop)).toHaveLength(6);
  });

  test("by a host that another store's sitemap or robots.txt leads to", async () => {
    await world.restart(ALLOW_LOOPBACK);
    const other = await world.site();
    const shops = [await world.shop(), await world.shop()] as const;
    shops[0].fault('/sitemap.xml', { redirect: `${other.url}/sitemap.xml` });
    shops[1].fault('/robots.txt', { redirect: `${other.url}/robots.txt` });

    await world.ownerAsks(other, { action: 'stop' });
    await world.apply({ stores: shops.map(({ url, port }) => ({ id: `shop-${port}`, url })) });
    await world.pass(HOUR);

    expect(shops.map((shop) => shop.log.at(-1)?.status)).toEqual([301, 301]);
    expect(visitsTo(shops[1], '/robots.txt').length).toBeLessThan(10);
    expect(other.log).toEqual([]);
  });

  test('to keep out of some paths, even by way of a redirect', async () => {
    const shop = await world.store();
    const [first, second, third] = shop.products.map(({ path }) => path);
    shop.fault(second!, { redirect: '/outlet/a' });

    await world.ownerAsks(shop, { action: 'exclude', paths: [first!, '/outlet/'] });
    await world.pass(DAY);
    shop.fault('/robots.txt', { redirect: '/outlet/b' });
    await world.pass(DAY);

    expect(paths(shop).filter((path) => path === first || path.startsWith('/outlet/'))).toEqual([]);
    expect(paths(shop)).toContain(third);
  });

  test('to slow down', async () => {
    const shop = await world.store({ crawlDelay: 1 });

    await world.ownerAsks(shop, { action: 'slow', delayMs: MINUTE });
    await world.pass(HOUR);

    expect(await world.offers()).toHaveLength(3);
    expect(brokenCrawlerPromises(shop, { crawlDelayMs: MINUTE })).toEqual([]);
  });
});

describe('7. keeps no personal data', () => {
  test("no table holds a review or its author's name", async () => {
    const shop = await world.store();
    await world.pass(0);

    const everything = await world.dump();

    expect(everything).toContain(shop.products[0]!.name);
    expect(everything).not.toContain(REVIEW.author);
    expect(everything).not.toContain(REVIEW.text);
  });
});

describe('8. credits the source', () => {
  test('with every offer', async () => {
    const licence = { name: 'CC-BY-4.0', url: 'https://shop.example/terms' };
    await world.store({ products: 1 }, { licence });

    await world.pass(0);

    expect(await world.offers()).toMatchObject([{ source: 'shop', licence }]);
  });
});
