import { expect, test } from '@jest/globals';
import { DAY, MINUTE, SECOND } from '@mannerly/platform';
import { type Site, brokenPromises, realtimeFeed, simulatedCity, zipFiles } from '@mannerly/simweb';
import { paths, robotsTxt, useWorld, visitsTo } from './world.ts';

const world = useWorld({ allBots: true });

const BOTS = ['MannerlyNoticeBot', 'MannerlyPriceBot', 'MannerlyTransitBot'];
const FEEDS = ['/feed.xml', '/gtfs.zip', '/vehicles.pb'];

const botsSeen = (site: Site) =>
  new Set(site.log.filter(({ path }) => path !== '/robots.txt').map(({ bot }) => bot));

/** One host that all three bots read. */
async function sharedHost(products = 3, bots = {}) {
  const site = await world.shop({ products });
  const item = `<item><title>Works</title><link>${site.url}/notices/1</link></item>`;

  site.set('/feed.xml', `<rss version="2.0"><channel><title>Notices</title>${item}</channel></rss>`);
  site.set('/notices/1', '<article>Line 1 is diverted.</article>');
  site.set('/gtfs.zip', {
    body: zipFiles(simulatedCity({ lines: 1, stopsPerLine: 3, headway: 7200 }).files),
  });
  site.set('/vehicles.pb', () => ({ body: realtimeFeed(Math.floor(+world.now() / SECOND), []) }));

  await world.apply({
    bots,
    stores: [{ id: 'shop', url: site.url }],
    notices: [{ id: 'board', operator: 'City Transit', feed: `${site.url}/feed.xml`, body: 'article' }],
    transit: [
      {
        id: 'bus',
        operator: 'City Transit',
        schedule: `${site.url}/gtfs.zip`,
        realtime: [`${site.url}/vehicles.pb`],
      },
    ],
  });

  return site;
}

test('each bot has its own name, and they share one copy of robots.txt', async () => {
  const site = await sharedHost();
  await world.pass(0);
  const readings = visitsTo(site, '/robots.txt').length;

  await world.restart();
  await world.pass(2 * MINUTE);

  expect(botsSeen(site)).toEqual(new Set(BOTS));
  expect(visitsTo(site, '/robots.txt')).toHaveLength(readings);
  expect(brokenPromises(site.log)).toEqual([]);
});

test('the operator can rename each, and robots.txt then addresses it by that name', async () => {
  const site = await sharedHost(3, {
    products: { name: 'CompareBot', version: '0.5' },
    notices: { name: 'DetourBot', version: '1.5' },
    transit: { name: 'OnTimeBot', version: '2.5' },
  });
  const welcome = ['CompareBot', 'DetourBot', 'OnTimeBot'].map((name) => `User-agent: ${name}`);
  site.set('/robots.txt', robotsTxt('User-agent: *', 'Disallow: /', ...welcome, 'Allow: /'));

  await world.pass(0);
  const nameAt = (path: string) => visitsTo(site, path)[0]?.headers['user-agent']?.split(' ')[0];

  expect(['/sitemap.xml', ...FEEDS].map(nameAt)).toEqual([
    'CompareBot/0.5',
    'DetourBot/1.5',
    'OnTimeBot/2.5',
    'OnTimeBot/2.5',
  ]);
  expect(site.log.filter(({ bot }) => BOTS.includes(bot))).toEqual([]);
});

test.each(BOTS)('a group for %s keeps out that bot alone', async (name) => {
  const site = await sharedHost();
  site.set('/robots.txt', robotsTxt(`User-agent: ${name}`, 'Disallow: /'));

  await world.pass(0);

  expect(botsSeen(site)).toEqual(new Set(BOTS.filter((other) => other !== name)));
});

test("robots.txt covers an entry's page and a feed's redirect", async () => {
  const site = await sharedHost();
  site.set('/robots.txt', robotsTxt('User-agent: *', 'Disallow: /notices/', 'Disallow: /private/'));
  site.fault('/vehicles.pb', { redirect: '/private/vehicles.pb' });

  await world.pass(MINUTE);

  expect(paths(site)).toEqual(expect.arrayContaining(FEEDS));
  expect(paths(site).filter((path) => /^\/(notices|private)\//.test(path))).toEqual([]);
});

test('a Crawl-delay spaces all their requests together, and a long crawl shuts no feed out', async () => {
  const site = await sharedHost(200);
  site.set('/robots.txt', robotsTxt('User-agent: *', 'Crawl-delay: 15'));

  await world.pass(5 * MINUTE);
  const early = site.log.length;
  await world.pass(5 * MINUTE);

  expect(brokenPromises(site.log, { crawlDelayMs: 15 * SECOND })).toEqual([]);
  expect(paths(site)).toEqual(expect.arrayContaining([...FEEDS, '/notices/1']));
  expect(botsSeen({ ...site, log: site.log.slice(early) })).toEqual(new Set(BOTS));
});

test.each([
  [503, []],
  [429, []],
  [403, ['MannerlyNoticeBot', 'MannerlyTransitBot']],
  [401, BOTS],
])('a %i on robots.txt admits %j', async (status, admitted) => {
  const site = await sharedHost();
  site.fault('/robots.txt', { status });

  await world.pass(2 * MINUTE);

  expect(botsSeen(site)).toEqual(new Set(admitted));
});

test('each obeys a long Retry-After on a 503', async () => {
  const site = await sharedHost();
  site.fault(/^\/(?!robots)/, { status: 503, headers: { 'retry-after': '86400' } });
  await world.pass(0);
  const before = site.log.length;

  await world.restart();
  await world.pass(DAY - MINUTE);

  expect(botsSeen(site)).toEqual(new Set(BOTS));
  expect(site.log).toHaveLength(before);
});

test("an owner's stop holds for all three", async () => {
  const site = await sharedHost();
  await world.pass(0);
  const before = site.log.length;

  await world.ownerAsks(site, { action: 'stop' });
  await world.pass(2 * DAY);

  expect(site.log).toHaveLength(before);
});
