import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { createFetcher } from '@mannerly/fetcher';
import { noticeWork } from '@mannerly/notices';
import { crawlWork } from '@mannerly/products';
import {
  brokenCrawlerPromises,
  brokenReaderPromises,
  catalogOf,
  gaps,
  peak,
  startBusOperator,
  startNoticeBoard,
} from '@mannerly/simweb';
import { passTime } from '@mannerly/polling';
import { waitFor } from '@mannerly/testing';
import { transitBot } from '@mannerly/transit';
import { takeLease } from '../../packages/fetcher/src/lease.ts';
import { productVisits, useWorld, visitsTo } from './world.ts';

/** Woken before their database closes, so that their turns end. */
const lostWorkers = [];
afterEach(() => Promise.all(lostWorkers.splice(0).map(({ wake }) => wake())));

const world = useWorld({ allBots: true });

const WORKS = {
  crawl: crawlWork,
  notices: noticeWork,
  realtime: (platform) => transitBot(platform).works.realtime,
};
const PAGES = /^\/products\//;
/** Long enough for requests that are sent together to overlap. */
const SLOW = { delayMs: 50 };

const hasAnswered = (site, status) => {
  const before = site.log.length;

  return () => site.log.slice(before).some((request) => request.status === status);
};

/** Runs a worker until `isLost`. Nothing more reaches the database from it then, unless it is woken. */
async function lostWorker(site, kind, isLost, { afterEachStep = async () => {}, withinMs = 0 } = {}) {
  const bots = world.platform();
  let wake;
  let isStalled = false;
  const woken = new Promise((resolve) => (wake = resolve));

  const stalling = (use) => async (argument) => {
    if ((isStalled ||= isLost())) await woken;

    return use(argument).finally(afterEachStep);
  };
  const db = {
    ...bots.db,
    query: stalling((statement) => bots.db.query(statement)),
    urgent: { query: stalling((statement) => bots.db.urgent.query(statement)) },
    transaction: stalling((work) => bots.db.transaction(work)),
  };
  const log = bots.log.child({}, { level: 'silent' });
  const platform = { ...bots, db, log, fetcher: createFetcher({ ...bots, db }) };
  const working = passTime(platform, { [kind]: WORKS[kind](platform) }, withinMs);

  await waitFor(() => isStalled && site.log.every(({ endedAt }) => endedAt !== null));

  lostWorkers.push({ wake: () => (wake(), working.finally(() => platform.fetcher.close())) });

  return lostWorkers.at(-1);
}

async function leaseRunsOut(agoMs = 0) {
  const { db, clock } = world.platform();

  clock.advance(30 * SECOND);
  await db.query(sql`
    UPDATE lanes SET lease_expires_at = now() - ${agoMs + 1} * interval '1 millisecond' WHERE lease_token IS NOT NULL`);
}

/** What a site is asked while this much time passes. */
async function askedWithin(site, ms) {
  const before = site.log.length;
  await world.pass(ms);

  return site.log.slice(before);
}

describe('a store whose refusal was lost with its worker', () => {
  async function refusingShop(fault = {}) {
    const shop = await world.store({ products: 20 }, { concurrency: 5 });
    shop.fault(PAGES, SLOW);
    shop.fault(PAGES, { status: 429, ...SLOW, ...fault });
    const worker = await lostWorker(shop, 'crawl', hasAnswered(shop, 429));
    await leaseRunsOut();

    return { shop, worker, lost: productVisits(shop).map(({ path }) => path) };
  }

  test.each([403, 429])(
    'and which goes on answering %i sees one repeat, then nothing for an hour',
    async (status) => {
      const { shop, lost } = await refusingShop();
      shop.fault(PAGES, { status, ...SLOW });

      const asked = await askedWithin(shop, HOUR - SECOND);

      expect(asked).toHaveLength(1);
      expect(lost).toContain(asked[0].path);
    },
  );

  test('is asked for that page before a sitemap or a watched page that has come due since', async () => {
    const { shop, lost } = await refusingShop();
    const { db } = world.platform();
    await db.query(sql`UPDATE feeds SET due_at = ${world.now()}`);
    await db.query(sql`UPDATE stores SET last_visit_at = ${world.now()}`);
    await db.query(
      sql`UPDATE pages SET rank = -1, due_at = ${world.now()} WHERE id = (SELECT max(id) FROM pages)`,
    );

    const asked = await askedWithin(shop, MINUTE);

    expect(asked).toHaveLength(1);
    expect(lost).toContain(asked[0].path);
  });

  test('sees one repeat more if the next worker is lost too', async () => {
    const { shop, lost } = await refusingShop();
    await lostWorker(shop, 'crawl', hasAnswered(shop, 429));
    await leaseRunsOut();
    await world.pass(HOUR - SECOND);

    const [second, third, ...more] = productVisits(shop).slice(lost.length);

    expect(lost).toContain(second.path);
    expect([third.path, more]).toEqual([second.path, []]);
  });

  test('is still asked alone after a turn that sent nothing', async () => {
    const { shop } = await refusingShop();
    await (await world.platform().fetcher.beginTurn(shop.host, 'crawl')).end();

    expect(await askedWithin(shop, HOUR - SECOND)).toHaveLength(1);
  });

  test('is asked alone until it gives an answer that is neither a failure nor a redirect', async () => {
    const { shop } = await refusingShop();
    shop.fault(PAGES, { redirect: '/products/moved-p-1', times: 1, ...SLOW });
    shop.fault(PAGES, { status: 503, times: 2, ...SLOW });

    const asked = await askedWithin(shop, HOUR - SECOND);

    expect(asked.map(({ status, inFlight }) => `${status} ${inFlight}`)).toEqual([
      '503 1',
      '503 1',
      '301 1',
      '429 1',
    ]);
  });

  test('but which answers the repeat is crawled at once, at its full number', async () => {
    const { shop, lost } = await refusingShop({ times: 1 });
    shop.fault(PAGES, { together: 5, ...SLOW });
    shop.fault(PAGES, { times: 1, ...SLOW });

    const [repeat, ...rest] = await askedWithin(shop, 0);

    expect(lost).toContain(repeat.path);
    expect(rest[0].order).toBeGreaterThan(repeat.endOrder);
    expect(peak(rest)).toBe(5);
    expect(await world.offers()).toHaveLength(20);
    expect(await world.platform().db.query(sql`SELECT FROM lanes WHERE lapsed_at IS NOT NULL`)).toEqual([]);
  });

  test('is left for an hour once that worker wakes, though it has answered the repeat', async () => {
    const { shop, worker } = await refusingShop({ times: 1 });
    const bots = world.platform();
    const [{ visits }] = await bots.db.query(sql`SELECT visits FROM stores`);
    const turn = await bots.fetcher.beginTurn(shop.host, 'crawl');
    await crawlWork(bots, () => visits + 1)(turn);
    await turn.end();
    expect(await world.offers()).toHaveLength(1);

    await worker.wake();

    expect(await askedWithin(shop, HOUR - MINUTE)).toEqual([]);
    await world.pass(2 * MINUTE);
    expect(await world.offers()).toHaveLength(20);
  });
});

test('a lease that was handed back is followed by no lone request', async () => {
  const shop = await world.store({ products: 10, latencyMs: 50 }, { concurrency: 5 });
  shop.fault(PAGES, { together: 2 });
  await (await world.platform().fetcher.beginTurn(shop.host, 'crawl')).end();
  await world.pass(0);

  const [first, second] = productVisits(shop);

  expect(second.order).toBeLessThan(first.endOrder);
  expect(brokenCrawlerPromises(shop, { atOnce: 5 })).toEqual([]);
});

test('after a lost refusal of a sitemap, one other is asked for alone, and then nothing for an hour', async () => {
  const shop = await world.store({}, { concurrency: 2 });
  const named = [1, 2, 3, 4, 5].map((n) => `Sitemap: ${shop.url}/sitemap-${n}.xml`);
  shop.set('/robots.txt', { type: 'text/plain', body: named.join('\n') });
  shop.fault(/^\/sitemap/, { status: 429, ...SLOW });
  await lostWorker(shop, 'crawl', hasAnswered(shop, 429));
  await leaseRunsOut();

  expect(await askedWithin(shop, HOUR - SECOND)).toHaveLength(1);
});

describe('a catalog', () => {
  async function catalogShop() {
    const shop = await world.shop();
    shop.set('/catalog.xml', () => catalogOf(shop));
    await world.apply({ stores: [{ id: 'shop', url: shop.url, catalog: `${shop.url}/catalog.xml` }] });

    return shop;
  }

  test('whose answer was lost is left for an hour, in case it was a refusal', async () => {
    const shop = await catalogShop();
    shop.fault('/catalog.xml', { status: 429, times: 1 });
    await lostWorker(shop, 'crawl', hasAnswered(shop, 429));
    await leaseRunsOut();
    await world.pass(HOUR);

    expect(gaps(visitsTo(shop, '/catalog.xml'))).toEqual([HOUR + 2 * SECOND]);
    expect(await world.offers()).toHaveLength(3);
  });

  test('whose import was cut off is read again, without validators, only an hour later', async () => {
    const shop = await catalogShop();
    let isImporting = false;
    const afterEachStep = async () => void (isImporting = (await world.offers()).length > 0);
    await lostWorker(shop, 'crawl', () => isImporting, { afterEachStep });
    await leaseRunsOut();
    await world.pass(HOUR);

    expect(gaps(visitsTo(shop, '/catalog.xml'))).toEqual([HOUR]);
  });
});

describe('a notice board', () => {
  async function followedBoard(entryOf) {
    const board = await world.opened(startNoticeBoard({ now: world.now }));
    const entry = { id: 'city', operator: 'City', body: 'div.impediment-content', ...entryOf(board) };
    await world.apply({ notices: [entry] });
    for (const line of ['1', '2']) board.publish({ headline: `Objazd linii ${line}`, body: '<p>Tekst</p>' });

    return board;
  }

  test.each([
    ['robots.txt', '/robots.txt'],
    ['its feed', /^\/feed/],
    ['an entry’s page', /^\/notices\//],
  ])('rests after a lost 429 on %s as after one that was heard', async (_, path) => {
    const board = await followedBoard(({ feedUrl }) => ({ feed: feedUrl }));
    board.fault(path, { status: 429, headers: { 'retry-after': '120' }, times: 1 });
    await lostWorker(board, 'notices', hasAnswered(board, 429));
    await leaseRunsOut();
    await world.pass(5 * MINUTE);

    expect(brokenReaderPromises(board)).toEqual([]);
    expect(
      board.log.filter(({ path, status }) => path.startsWith('/notices/') && status === 200),
    ).toHaveLength(2);
  });

  /** A worker that is lost after this one request, or before any. */
  async function lostAfter(board, url, agoMs) {
    const lost = await world.platform().fetcher.beginTurn(board.host, 'notices');
    if (url) await lost.get(new URL(url), { maxBytes: 1e6, timeoutMs: 5 * SECOND, typedUrl: url });
    await leaseRunsOut(agoMs);
    lostWorkers.push({ wake: () => lost.end() });
  }

  test.each([
    ['before its first request', null, 0],
    ['after a good answer', 200, 0],
    ['long ago', 403, 2 * MINUTE],
  ])('does not rest for a worker that was lost %s', async (_, status, agoMs) => {
    const board = await followedBoard(({ feedUrl }) => ({ feed: feedUrl }));
    board.fault('/entry', { status });
    await lostAfter(board, status && `${board.url}/entry`, agoMs);

    expect(await askedWithin(board, 0)).not.toEqual([]);
  });

  test('rests for a worker that was lost before it could store a 403', async () => {
    const board = await followedBoard(({ feedUrl }) => ({ feed: feedUrl }));
    board.fault('/entry', { status: 403 });
    await lostAfter(board, `${board.url}/entry`);

    expect(await askedWithin(board, 2 * MINUTE - SECOND)).toEqual([]);
  });

  test('rests even if the next worker is lost too, before it has asked or stored anything', async () => {
    const board = await followedBoard(({ feedUrl }) => ({ feed: feedUrl }));
    board.fault(/^\/feed/, { status: 429, times: 1 });
    await lostWorker(board, 'notices', hasAnswered(board, 429));
    await leaseRunsOut();
    const lease = await takeLease(world.platform().db, {
      host: board.host,
      kind: 'notices',
      scheduled: true,
    });
    lostWorkers.push({ wake: () => lease.release() });
    await leaseRunsOut();

    expect(await askedWithin(board, MINUTE + 30 * SECOND)).toEqual([]);
  });

  test('is asked nothing by an idle worker that wakes after it was taken over', async () => {
    const board = await followedBoard(({ feedUrl }) => ({ feed: feedUrl }));
    const frozen = await world.platform().fetcher.beginTurn(board.host, 'notices');
    await leaseRunsOut();
    await world.pass(0);
    const before = board.log.length;

    const url = board.feedUrl;
    const answer = await frozen.get(new URL(url), { maxBytes: 1e6, timeoutMs: 5 * SECOND, typedUrl: url });

    expect([answer.kind, board.log.slice(before)]).toEqual(['deferred', []]);
    await frozen.end();
  });

  test('gets no HEAD within a minute of one that a freeze held up and a crash then lost', async () => {
    const board = await followedBoard(({ listUrl }) => ({ page: listUrl }));
    const heads = () => board.log.filter(({ method }) => method === 'HEAD');
    const claims = sql`SELECT FROM feeds WHERE not_before > ${world.now()}`;
    let wasFrozen = false;

    async function afterEachStep() {
      if (wasFrozen || (await world.platform().db.query(claims)).length === 0) return;

      wasFrozen = true;
      world.platform().clock.advance(17 * SECOND);
      await delay(1.1 * SECOND);
    }

    await lostWorker(board, 'notices', () => heads().length > 0, { afterEachStep });
    // With no rest, so that only the claim stands between the two.
    await leaseRunsOut(2 * MINUTE);
    await world.pass(MINUTE);

    expect(heads()[0].at - board.log[0].at).toBe(17 * SECOND);
    expect(gaps(heads())).toEqual([MINUTE + 2 * SECOND]);
  });
});

test('after a lost 429, one realtime feed is polled alone, and its Retry-After is obeyed', async () => {
  const operator = await world.opened(startBusOperator({ now: world.now, lines: 1, stopsPerLine: 4 }));
  const realtime = ['vehicles', 'updates'].map((feed) => `${operator.url}/${feed}.pb`);
  await world.apply({
    transit: [{ id: 'buses', operator: 'Buses', schedule: `${operator.url}/gtfs.zip`, realtime }],
  });
  await world.pass(0);

  operator.fault(/\.pb$/, { status: 429, headers: { 'retry-after': '600' }, ...SLOW });
  await lostWorker(operator, 'realtime', hasAnswered(operator, 429), { withinMs: MINUTE });
  await leaseRunsOut();

  expect(await askedWithin(operator, 10 * MINUTE - SECOND)).toHaveLength(1);
});
