import { expect, test } from '@jest/globals';
import { simulatedProducts } from '../shop/products.ts';
import type { LoggedRequest } from '../site/request-log.ts';
import { brokenCatalogPromises } from './catalog.ts';
import { type ShopTerms, brokenCrawlerPromises } from './crawler.ts';
import { DAY, HOUR } from './terms.ts';

const products = simulatedProducts(4, 0, new Date(0));
const [a, b, c, d] = products.map((product) => product.path);

const HEADERS = {
  host: 'shop.test',
  'user-agent': 'PriceBot/1.0 (+bots@compare.example; price comparison)',
  'accept-encoding': 'gzip',
};
const robots = { path: '/robots.txt' };

/** These requests, made one after another. */
function logOf(requests: Partial<LoggedRequest>[]) {
  return requests.map(({ at = 0, headers, ...request }, index) => ({
    method: 'GET',
    path: '/',
    status: 200,
    answerHeaders: {},
    bot: 'PriceBot',
    inFlight: 1,
    botInFlight: 1,
    at,
    endedAt: at,
    order: 2 * index,
    endOrder: 2 * index + 1,
    headers: { ...HEADERS, ...headers },
    ...request,
  }));
}

const numbersOf = (breaches: string[]) => breaches.map((line) => Number(/\d+/.exec(line)));

const broken = (requests: Partial<LoggedRequest>[], terms?: ShopTerms) =>
  numbersOf(brokenCrawlerPromises({ log: logOf(requests), products }, terms));

test('a polite crawl breaks nothing', () => {
  const later = 3 * HOUR;

  expect(
    broken([robots, { path: '/sitemap.xml' }, { path: a }, { ...robots, at: later }, { path: a, at: later }]),
  ).toEqual([]);
});

const tagged = { path: '/sitemap.xml', answerHeaders: { etag: '"1"' } };

test.each([
  ['posing as a browser', 1, [{ ...robots, headers: { 'user-agent': 'Mozilla/5.0' } }]],
  ['a cookie', 2, [robots, { path: a, headers: { cookie: 'a=1' } }]],
  ['a POST', 2, [robots, { path: a, method: 'POST' }]],
  ['a page before robots.txt', 3, [{ path: a }, robots]],
  ['a page after robots.txt failed', 3, [{ ...robots, status: 503 }, { path: a }]],
  ["another origin's robots.txt", 3, [robots, { path: a, headers: { host: 'www.shop.test' } }]],
  ['a stale robots.txt', 3, [robots, { path: a, at: HOUR + 1 }]],
  ['a forbidden page', 3, [robots, { path: '/private/trade-prices' }]],
  ['no gzip', 5, [{ ...robots, headers: { 'accept-encoding': 'identity' } }]],
  ['dropped validators', 5, [robots, tagged, tagged, tagged]],
  [
    'an early retry',
    5,
    [robots, { path: a, status: 503, answerHeaders: { 'retry-after': '9' } }, { path: b, at: 8999 }],
  ],
  ['a followed link', 9, [robots, { path: '/unlisted-offer' }]],
  ['the cart', 10, [robots, { path: '/cart' }]],
  ['a third request in flight', 11, [robots, { path: a, botInFlight: 3 }]],
  ['an early revisit', 12, [robots, { path: a }, { path: a, at: 1000 }]],
  ['a return after a refusal', 13, [robots, { path: a, status: 429 }, { path: b, at: 1 }]],
  ['more stragglers than slots', 13, [robots, { path: a, status: 403 }, { path: b }, { path: c }]],
])('%s breaks promise %i', (_, promise, requests) => {
  expect(broken(requests)).toEqual([promise]);
});

test('a 429 closes the host for the stated back-off, but for what may follow one that was lost', () => {
  const requests = [robots, { path: a, status: 429 }, { path: a, at: 1 }, { path: b, at: 2 }];
  const mayFollow = (answer, request) => request.path === answer.path;

  expect(broken(requests, { backOffMs: 2 })).toEqual([5, 13, 13]);
  expect(broken(requests, { backOffMs: 2, mayFollow })).toEqual([13]);
});

test('a Crawl-delay runs from the end of one request to the start of the next', () => {
  const requests = [robots, { path: a, endedAt: 500 }, { path: b, at: 1500 }, { path: d, at: 2499 }];

  expect(broken(requests, { crawlDelayMs: 1000 })).toEqual([4]);
});

const bareVisitsOn = (...days: number[]) =>
  days.flatMap((day) => [
    { ...robots, at: day * DAY },
    { ...tagged, path: a, at: day * DAY },
  ]);

test('a product page may go without its validators once a week', () => {
  expect(broken(bareVisitsOn(0, 1, 8))).toEqual([]);
  expect(broken(bareVisitsOn(0, 1, 7))).toEqual([5]);
});

test('so may the one visit that follows a change of our reader or settings', () => {
  expect(broken(bareVisitsOn(0, 1, 2), { changedAt: [1.5 * DAY] })).toEqual([]);
  expect(broken(bareVisitsOn(0, 1, 2, 3), { changedAt: [1.5 * DAY] })).toEqual([5]);
});

const feed = { path: '/feed.xml' };

test.each([
  ["a 403 on a bucket's robots.txt", [], true, [{ ...robots, status: 403 }, feed]],
  ["a 403 on the store's own robots.txt", [13], false, [{ ...robots, status: 403 }, feed]],
  ["a 429 on a bucket's robots.txt", [3, 13], true, [{ ...robots, status: 429 }, feed]],
  ['a visit to a page', [14], false, [robots, { path: a }, { ...feed, at: HOUR }]],
  ['the same a moment before', [14], false, [robots, feed, feed]],
])('reading a product feed after %s breaks promises %j', (_, promises, elsewhere, requests) => {
  expect(numbersOf(brokenCatalogPromises(logOf(requests), { ...feed, elsewhere }))).toEqual(promises);
});

const page = (number, more = {}) => ({ path: `/goods?page=${number}&size=9`, ...more });

test.each([
  ['in turn', [], [page(1), page(2), page(3)]],
  ['with one skipped', [9], [page(1), page(3)]],
  ['past one that failed', [9], [page(1), page(2, { status: 500 }), page(3)]],
  ['two at once', [9], [page(1), page(2, { botInFlight: 2 })]],
  ['with one twice', [14], [page(1), page(2), page(2)]],
  ['with another query', [14], [page(1), { path: '/goods?page=2&size=99' }]],
])('reading a feed’s pages %s breaks promises %j', (_, promises, requests) => {
  const log = logOf([robots, ...requests]);

  expect(numbersOf(brokenCatalogPromises(log, { ...page('{page}'), atOnce: 2 }))).toEqual(promises);
});
