import { expect, test } from '@jest/globals';
import { simulatedProducts } from '../shop/products.ts';
import type { LoggedRequest } from '../site/request-log.ts';
import { type ShopTerms, brokenCrawlerPromises } from './crawler.ts';
import { HOUR } from './terms.ts';

const products = simulatedProducts(4, 0, new Date(0));
const [a, b, c, d] = products.map((product) => product.path);

const HEADERS = {
  host: 'shop.test',
  'user-agent': 'PriceBot/1.0 (+bots@compare.example; price comparison)',
  'accept-encoding': 'gzip',
};
const robots = { path: '/robots.txt' };

/** The numbers of the promises broken by these requests, made one after another. */
function broken(requests: Partial<LoggedRequest>[], terms?: ShopTerms) {
  const log = requests.map(({ at = 0, headers, ...request }, index) => ({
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

  return brokenCrawlerPromises({ log, products }, terms).map((line) => Number(/\d+/.exec(line)));
}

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
