import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { readAlertSettings, subscribe, subscriptionRequest } from '@mannerly/alerts';
import { createCourier } from '@mannerly/alerts/courier';
import { DAY, MINUTE, simulatedClock } from '@mannerly/platform';
import { raw, sql } from '@mannerly/db';
import { noticeKind, noticeWork } from '@mannerly/notices';
import { crawlWork, matchWaitingOffers, storeKind } from '@mannerly/products';
import { clearOuts } from '@mannerly/scheduler';
import {
  ALLOW_LOOPBACK,
  brokenCrawlerPromises,
  sitemapIndex,
  startBusOperator,
  startNoticeBoard,
  startShop,
  startSite,
  startWebhookReceiver,
  urlset,
  zipFiles,
} from '@mannerly/simweb';
import { passTime } from '@mannerly/polling';
import { simulation, testDatabase } from '@mannerly/testing';
import { transitBot, transitKind, transitUpkeep } from '@mannerly/transit';
import { BODY } from './world.ts';

const DAYS = 30;
/** For how long each day the feeds are polled. 1440 is the whole month. The crawler always works all day. */
const POLLED_MS = Number(process.env.GROWTH_MINUTES ?? 2) * MINUTE;
/** Shorter than the defaults, so that a month shows them at work. */
const KEPT_DAYS = 3;
/** By then even a page that is kept for two weeks has had its turn to go. */
const SETTLED_DAY = 20;

const HISTORY = [
  'prices',
  'notices',
  'notice_revisions',
  'notice_sightings',
  'disruptions',
  'punctuality_hours',
  'trip_hours',
];
/** Kept for 90 days, so it is judged apart. */
const TRAFFIC = 'traffic';

const clock = simulatedClock('2027-03-01T08:00:00Z');
const { now } = clock;
const days: { rows: Record<string, number>; heapMb: number }[] = [];
const opened: { close(): Promise<void> }[] = [];
let sim, shop;

async function kept(opening) {
  opened.unshift(await opening);

  return opening;
}

/** Every table there is, so that a new one is judged without being named here. */
async function countRows(): Promise<Record<string, number>> {
  const tables = await sim.db.query(sql`
    SELECT relname AS name, relispartition AS is_day FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')`);
  const counts = tables.flatMap(({ name, isDay }) =>
    isDay ? [] : `SELECT '${name}' AS name, count(*)::int FROM ${name}`,
  );
  const rows = await sim.db.query(raw(counts.join(' UNION ALL ')));

  return { ...Object.fromEntries(rows.map(({ name, count }) => [name, count])), '(tables)': tables.length };
}

function heapMb(): number {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();

  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** A sitemap with the date in its name lists today's sale, one of whose pages is at a host never seen before. */
function changeShop(day: number, elsewhere) {
  const sale = [`/sale/${day}/a`, `/sale/${day}/b`, `/sale/${day}/c`];
  const sitemaps = [`${shop.url}/sitemap-products.xml`, `${shop.url}/sitemap-${day}.xml`];

  shop.set('/sitemap.xml', sitemapIndex([...sitemaps, `${elsewhere.url}/sitemap.xml`]));
  shop.set(`/sitemap-${day}.xml`, urlset(sale.map((path) => shop.url + path)));
  shop.set(sale[0], '<h1>Sale</h1>');
  shop.fault(sale[1], { redirect: `${sale[1]}/` });

  shop.change(0, { price: `${100 - day}.99` });
  shop.change(1, { name: `Headphones of the day, edition${day} XK${5000 + day}` });

  return [...sale, `${sale[1]}/`];
}

const salePages: string[] = [];

beforeAll(
  async () => {
    const database = await kept(testDatabase());
    const env = { MANNERLY_EVENT_DAYS: String(KEPT_DAYS), ...ALLOW_LOOPBACK };
    const kinds = [storeKind, noticeKind, transitKind];
    sim = await kept(simulation(database, { clock, env, kinds, works: () => ({}) }));

    const logged = ['info', 'warn', 'error'].map((level) => jest.spyOn(sim.log, level));
    const transit = transitBot(sim);
    const allDay = { crawl: crawlWork(sim), download: transit.works.download };
    const polling = { ...allDay, notices: noticeWork(sim), realtime: transit.works.realtime };
    const courier = await createCourier(sim);
    opened.unshift({ close: () => courier.stop() });

    shop = await kept(startShop({ now, products: 3, otherPages: false }));
    const board = await kept(startNoticeBoard({ now, feedLength: 3, mostLogLines: 10 }));
    const city = { lines: 1, stopsPerLine: 5, headway: 1200, publishEvery: 120, history: 1200 };
    const buses = await kept(startBusOperator({ now, ...city, mostLogLines: 10 }));
    const [hook, deadHook] = [await kept(startWebhookReceiver()), await kept(startWebhookReceiver())];
    deadHook.fault({ status: 500 });

    await sim.apply({
      stores: [{ id: 'shop', url: shop.url }],
      notices: [{ id: 'city', operator: 'City Transit', feed: board.feedUrl, body: BODY }],
      transit: [
        {
          id: 'buses',
          operator: 'Buses',
          schedule: `${buses.url}/gtfs.zip`,
          realtime: `${buses.url}/updates.pb`,
        },
      ],
    });
    for (const { url } of [hook, deadHook]) {
      const request = subscriptionRequest.parse({ channel: 'webhook', address: { url } });
      await subscribe(sim.db, request, {
        settings: readAlertSettings(sim.settings),
        admin: true,
        now: now(),
      });
    }

    for (let day = 0; day < DAYS; day++) {
      const robots = { type: 'text/plain', body: 'User-agent: *\nCrawl-delay: 1\n' };
      const elsewhere = await startSite({
        now,
        content: ({ pathname }) => (pathname === '/robots.txt' ? robots : urlset([])),
      });

      salePages.push(...changeShop(day, elsewhere));
      board.publish({
        headline: `Objazd linii ${100 + day}`,
        lines: [`${100 + day}`],
        body: '<p>Objazd.</p>',
      });
      buses.set('/gtfs.zip', { body: zipFiles({ ...buses.city.files, 'edition.txt': `${day}` }) });

      await passTime(sim, polling, POLLED_MS);
      await passTime(sim, allDay, DAY - POLLED_MS);
      await elsewhere.close();

      await matchWaitingOffers(sim.db, now());
      await courier.deliverDue();
      await transit.summarise();
      await transitUpkeep(sim.db, KEPT_DAYS, now());
      for (const clearOut of Object.values(clearOuts(sim))) await clearOut();

      const lines = logged.flatMap((spy) => spy.mock.calls).length;
      jest.clearAllMocks();
      days.push({ rows: { ...(await countRows()), '(log lines that day)': lines }, heapMb: heapMb() });
    }
  },
  2 * MINUTE + POLLED_MS / 20,
);

afterAll(async () => {
  for (const each of opened) await each.close();
});

test('only history grows', () => {
  const late = days.slice(SETTLED_DAY);
  const half = late.length / 2;
  const counts = (some, table) => some.map(({ rows }) => rows[table]);
  // Counts wobble from day to day. In a table that grows, even the lowest of the last days is a new high.
  const growing = Object.keys(late[0].rows).filter(
    (table) =>
      Math.min(...counts(late.slice(half + 1), table)) > Math.max(...counts(late.slice(0, half), table)),
  );

  expect(growing).toEqual(expect.arrayContaining(['prices', 'notices', 'punctuality_hours']));
  expect(growing.filter((table) => ![...HISTORY, TRAFFIC].includes(table))).toEqual([]);
});

test('memory is flat', () => {
  const heaps = days.map((day) => day.heapMb);

  expect(Math.min(...heaps.slice(-5)) - Math.min(...heaps.slice(10, 15))).toBeLessThan(5);
});

test('forgetting breaks no promise and loses no price', async () => {
  const history = await sim.db.query(
    sql`SELECT FROM prices JOIN offers ON id = offer_id WHERE url = ${shop.url + shop.products[0].path}`,
  );

  expect(brokenCrawlerPromises(shop, { alsoListed: salePages })).toEqual([]);
  expect(history).toHaveLength(DAYS);
});

test('the record of traffic goes after 90 days', async () => {
  clock.advance(91 * DAY);
  await clearOuts(sim)['old traffic']();

  expect(days.at(-1).rows[TRAFFIC]).toBeGreaterThan(0);
  expect((await countRows())[TRAFFIC]).toBe(0);
});
