import { afterEach, describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND } from '@mannerly/platform';
import {
  brokenCrawlerPromises,
  catalogOf,
  startBusOperator,
  startNoticeBoard,
  startShop,
} from '@mannerly/simweb';
import { sharedWorld } from '../../test/world.ts';

const world = sharedWorld({ FEED_KEY: 'k3y-value' });
const now = () => world.system.clock.now();
let site;

afterEach(async () => {
  await site?.close();
  site = null;
  await world.database.reset();
});

const preview = (kind, entry) =>
  world.admin.post('/api/v1/previews', { kind, entry: { id: 'new', ...entry } });
const add = (kind, entry) => world.admin.post('/api/v1/sources', { kind, entry: { id: 'new', ...entry } });
const timesOf = (path) => site.log.filter((request) => request.path === path).map((request) => request.at);

describe('a preview', () => {
  test('of a shop shows an offer, stores no source, and breaks no promise when the shop is then added', async () => {
    site = await startShop({ products: 3, now });
    const { body } = await preview('store', { url: site.url });

    expect(body.records).toEqual([
      expect.objectContaining({ name: site.products[2].name, price: `${site.products[2].price} EUR` }),
    ]);
    expect((await world.admin.get('/api/v1/sources')).body.sources).toEqual([]);

    await add('store', { url: site.url });
    await world.system.pass(7 * HOUR);

    expect(timesOf(site.products[2].path)).toHaveLength(2);
    expect(brokenCrawlerPromises(site)).toEqual([]);
  });

  test('of a shop says when robots.txt forbids it', async () => {
    site = await startShop({ now });
    site.set('/robots.txt', { type: 'text/plain', body: 'User-agent: *\nDisallow: /' });

    expect((await preview('store', { url: site.url })).body).toEqual({
      statusCode: 400,
      message: expect.stringContaining('robots.txt'),
    });
    expect(site.log).toHaveLength(1);
  });

  test('of a shop does not follow robots.txt into its search page', async () => {
    site = await startShop({ products: 1, now });
    site.fault('/robots.txt', { redirect: '/search' });
    await preview('store', { url: site.url });

    expect(timesOf('/search')).toEqual([]);
    expect(timesOf('/sitemap.xml')).toHaveLength(1);
  });

  test('of a shop that supplies a catalog asks it nothing', async () => {
    site = await startShop({ now });
    expect((await preview('store', { url: site.url, catalog: 'manual' })).body.message).toContain(
      'not crawled',
    );
    await add('store', { id: 'fed', url: site.url, catalog: 'manual' });

    expect((await preview('store', { url: site.url })).body.message).toContain('already stored, as "fed"');
    expect(site.log).toEqual([]);
  });

  test('of a catalog shows its first offers, and never its key', async () => {
    site = await startShop({ products: 12, now });
    site.set('/feed.xml?key=k3y-value', () => catalogOf(site));
    const { body } = await preview('store', {
      url: site.url,
      catalog: `${site.url}/feed.xml?key=\${FEED_KEY}`,
    });

    expect(body.facts[0]).toContain('12 offers');
    expect(body.records).toHaveLength(10);
    expect(JSON.stringify(body)).not.toContain('k3y-value');
  });

  test('of notices tells a feed from a page, and the first poll keeps its minute from it', async () => {
    site = await startNoticeBoard({ now });
    site.publish({ headline: 'Trams are diverted', lines: ['4'] });

    expect((await preview('notices', { operator: 'City', page: site.feedUrl })).body).toMatchObject({
      listKind: 'feed',
      records: [{ headline: 'Trams are diverted', lines: '4' }],
    });

    await add('notices', { operator: 'City', feed: site.feedUrl });
    await world.system.pass(90 * SECOND);
    const [first, second] = timesOf('/feed/');

    expect(second - first).toBeGreaterThanOrEqual(MINUTE);
  });

  test("of GTFS counts vehicles, and leaves the day's one download for the import", async () => {
    site = await startBusOperator({ now, lines: 1 });
    const entry = {
      operator: 'Buses',
      schedule: `${site.url}/gtfs.zip`,
      realtime: `${site.url}/vehicles.pb`,
    };

    expect((await preview('transit', entry)).body.facts[1]).toMatch(/holds [1-9]\d* vehicles/);

    await add('transit', entry);
    await world.system.pass(0);

    expect(site.log.filter(({ path }) => path === '/gtfs.zip').map(({ method }) => method)).toEqual([
      'HEAD',
      'GET',
    ]);
  });
});

describe('a source', () => {
  test.each([
    [{ url: 'ftp://shop.example' }, 'url must be a whole web address'],
    [{ url: 'https://shop.example', concurrency: 9 }, 'from 2 to 5'],
    [{ url: 'https://shop.example/?k=${MANNERLY_CONTACT}' }, 'may not use'],
  ])('%j is refused, with the reason', async (entry, reason) => {
    expect((await add('store', entry)).body).toEqual({
      statusCode: 400,
      message: expect.stringContaining(reason),
    });
  });

  test('is not read while it is paused, and riders are told that it is quiet', async () => {
    site = await startNoticeBoard({ now });
    await add('notices', { operator: 'City', feed: site.feedUrl });
    await world.system.pass(0);
    const quiet = async () => (await world.anyone.get('/api/v1/operators')).body.operators[0].quiet;
    expect(await quiet()).toBe(false);

    expect((await world.admin.post('/api/v1/sources/new/pause')).body.state).toBe('paused');
    await world.system.pass(5 * MINUTE);
    expect(timesOf('/feed/')).toHaveLength(1);
    expect(await quiet()).toBe(true);

    await world.admin.post('/api/v1/sources/new/resume');
    await world.system.pass(0);
    expect(timesOf('/feed/')).toHaveLength(2);
  });

  test('whose licence forbids passing it on is listed only for the admin', async () => {
    await add('notices', {
      operator: 'City',
      feed: 'https://city.example/feed',
      licence: { name: 'Private', redistribute: false },
    });

    expect((await world.anyone.get('/api/v1/operators')).body.operators).toEqual([]);
    expect((await world.admin.get('/api/v1/operators')).body.operators).toHaveLength(1);
  });

  test('is listed page by page, and found by its host', async () => {
    for (const id of ['a', 'b', 'c']) await add('store', { id, url: `https://${id}-shop.example` });
    const list = async (query) => (await world.admin.get(`/api/v1/sources?${query}`)).body;

    expect(await list('limit=2')).toMatchObject({ sources: [{ id: 'a' }, { id: 'b' }], next: 'b' });
    expect(await list('limit=2&after=b')).toMatchObject({ sources: [{ id: 'c' }], next: null });
    expect(await list('q=B-SHOP')).toMatchObject({ sources: [{ id: 'b' }] });
  });
});

describe('a host', () => {
  test("has a record that agrees with the site's log, here and in /metrics", async () => {
    site = await startShop({ products: 2, now, otherPages: false });
    await add('store', { url: site.url });
    await world.system.pass(0);

    const { hosts } = (await world.admin.get(`/api/v1/hosts?q=${encodeURIComponent(`${site.url}/any/page`)}`))
      .body;
    const metrics = (await world.admin.get('/metrics')).body;
    const fetches = [...metrics.matchAll(/^mannerly_fetches_total\{.*outcome="(?!disallowed).*\} (\d+)$/gm)];

    expect(hosts).toMatchObject([{ host: site.host, requests: site.log.length }]);
    expect((await world.admin.get(`/api/v1/hosts/${site.host}`)).body.requests).toBe(site.log.length);
    expect(fetches.reduce((sum, [, count]) => sum + Number(count), 0)).toBe(site.log.length);
  });

  test.each([
    'https://www.örnek.example/ürün',
    'https://örnek.example?from=mail',
    'WWW.Örnek.example',
    'exam',
  ])('is found by %s', async (typed) => {
    await add('store', { url: 'https://www.örnek.example' });
    const { hosts } = (await world.admin.get(`/api/v1/hosts?q=${encodeURIComponent(typed)}`)).body;

    expect(hosts).toMatchObject([{ host: 'xn--rnek-4qa.example' }]);
  });

  test('is left alone once it is stopped, and an excluded address stays so after it is resumed', async () => {
    site = await startShop({ products: 2, now });
    const ask = (request) => world.admin.post(`/api/v1/hosts/${site.host}/requests`, request);
    await add('store', { url: site.url });

    await ask({ action: 'exclude', paths: [site.url + site.products[0].path] });
    await ask({ action: 'stop' });
    await world.system.pass(HOUR);
    expect(site.log).toEqual([]);

    await ask({ action: 'resume' });
    await world.system.pass(0);
    expect(site.products.map(({ path }) => timesOf(path).length)).toEqual([0, 1]);
  });
});

test('/metrics shows work that no worker has taken, and how old the data is', async () => {
  await add('notices', { operator: 'City', feed: 'https://city.example/feed' });
  world.system.clock.advance(90 * SECOND);
  const { body } = await world.admin.get('/metrics');

  expect(body).toContain('mannerly_queue_lag_seconds{kind="notices"} 90\n');
  expect(body).toMatch(/mannerly_data_age_seconds\{source="new",role="[\w-]+"\} 90\n/);
  expect(body).toContain('mannerly_queue_jobs{queue="crawl-turns",state="waiting"} 0\n');
});
