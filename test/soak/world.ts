import { readAlertSettings, subscribe, subscriptionRequest } from '@mannerly/alerts';
import { createCourier } from '@mannerly/alerts/courier';
import { DAY, type Env, HOUR, MINUTE, SECOND, simulatedClock } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { wakeLanes } from '@mannerly/fetcher';
import { noticeKind, noticeWork } from '@mannerly/notices';
import { crawlWork, storeKind } from '@mannerly/products';
import {
  type NoticeBoard,
  type Shop,
  type Site,
  catalogOf,
  createInbox,
  startBusOperator,
  startNoticeBoard,
  startPushService,
  startShop,
  startWebhookReceiver,
} from '@mannerly/simweb';
import { passTime } from '@mannerly/polling';
import { simulation } from '@mannerly/testing';
import { transitBot, transitKind } from '@mannerly/transit';

export type World = Awaited<ReturnType<typeof startWorld>>;

const SHOPS = 10;
/** Each round closes up to four more shops for an hour. */
const REFUSERS_A_ROUND = 4;
const BOARDS = 20;
/** Each has a board to itself, because one that is backing off may go unasked for minutes. */
const BOARD_FAULTS_A_ROUND = 7;
const OPERATORS = 6;
/** Each shop has a page coming due this often. */
const PAGE_EVERY_MS = 3 * SECOND;
/** A catalog is read once in a run, so another shop's comes due this often. */
const CATALOG_EVERY_MS = 6 * SECOND;
const CATALOG = { products: 50, drops: 5 };
const SLOW_MS = { shop: 700, board: 1200, operator: 1200, receiver: 800 };

export const CATALOG_PATH = '/catalog.xml';
export const BODY = 'div.impediment-content';
export const termsOf = (shop: number) => ({ atOnce: 2 + (shop % 4), crawlDelayMs: shop === 0 ? SECOND : 0 });

export const hasNoFeed = (board: number) => board % 4 === 3;

const several = <T>(count: number, start: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => start(index)));

const spreadOver = (ms: number) => sql`now() + (id * 0.618 % 1) * ${ms} * interval '1 millisecond'`;

function dropPrices(shop: Shop, count: number) {
  for (const [at, { price }] of shop.products.slice(0, count).entries())
    shop.change(at, { price: (Number(price) - 1).toFixed(2) });
}

export function publishNotice(board: NoticeBoard) {
  const line = String(100 + board.changes.length);

  return board.publish({
    // The port makes it unlike any other board's.
    headline: `Objazd linii ${line} [${board.port}]`,
    lines: [line],
    body: `<p>Autobusy linii ${line} kursują objazdem od przystanku ${line} do odwołania.</p>`,
  });
}

export const everListed = ({ withdrawn }: World, board: NoticeBoard) => [
  ...board.notices,
  ...(withdrawn.has(board) ? [withdrawn.get(board)!] : []),
];

/**
 * Sites and receivers, with a past: yesterday the real bots read them all on a simulated clock. Every page's price
 * has dropped since, so that each visit in real time has a change to store and an alert to raise.
 */
export async function startWorld(serverEnv: Env, crawlForMs: number, rounds: number) {
  const clock = simulatedClock(new Date(Date.now() - DAY - HOUR));
  let isLive = false;
  const now = () => (isLive ? new Date() : clock.now());

  const products = Math.ceil(crawlForMs / PAGE_EVERY_MS);
  const shops = await several(SHOPS + REFUSERS_A_ROUND * rounds, (seed) =>
    startShop({ now, seed, products, otherPages: false, crawlDelay: termsOf(seed).crawlDelayMs / SECOND }),
  );
  const catalogs = await several(Math.ceil(crawlForMs / CATALOG_EVERY_MS), async (n) => {
    const shop = await startShop({ now, seed: 100 + n, products: CATALOG.products });
    shop.set(CATALOG_PATH, () => catalogOf(shop));

    return shop;
  });
  const boards = await several(Math.max(BOARDS, BOARD_FAULTS_A_ROUND * rounds), () =>
    startNoticeBoard({ now, feedLength: 100 }),
  );
  const operators = await several(OPERATORS, () =>
    startBusOperator({ now, lines: 2, stopsPerLine: 8, headway: 240, publishEvery: 10, history: 1800 }),
  );
  const hooks = await several(2, () => startWebhookReceiver());
  const pushService = await startPushService();
  const env = { ...serverEnv, ...pushService.env };

  const sim = await simulation({ env } as never, {
    clock,
    kinds: [storeKind, noticeKind, transitKind],
    works: (platform) => ({
      crawl: crawlWork(platform),
      notices: noticeWork(platform),
      download: transitBot(platform).works.download,
    }),
  });
  const { db } = sim;

  const stores = [
    ...shops.map(({ url }, n) => ({ id: `shop-${n}`, url, concurrency: termsOf(n).atOnce })),
    ...catalogs.map(({ url }, n) => ({ id: `catalog-${n}`, url, catalog: url + CATALOG_PATH })),
  ];
  await sim.apply({ stores });
  await sim.pass(10 * MINUTE);

  clock.advance(Date.now() - 2 * MINUTE - clock.now().getTime());
  for (const board of boards) for (let count = 0; count < 3; count++) publishNotice(board);
  await sim.apply({
    stores,
    notices: boards.map((board, n) => ({
      id: `board-${n}`,
      operator: `Operator ${n}`,
      body: BODY,
      ...(hasNoFeed(n) ? { page: board.listUrl } : { feed: board.feedUrl }),
    })),
    transit: operators.map(({ url }, n) => ({
      id: `buses-${n}`,
      operator: `Buses ${n}`,
      schedule: `${url}/gtfs.zip`,
      realtime: [`${url}/vehicles.pb`, `${url}/updates.pb`],
    })),
  });
  await passTime(sim, { notices: noticeWork(sim), download: transitBot(sim).works.download }, 0);

  const follow = (request: object) =>
    subscribe(db, subscriptionRequest.parse(request), {
      settings: readAlertSettings(sim.settings),
      admin: true,
      now: clock.now(),
    });
  for (const { url, secret } of hooks) await follow({ channel: 'webhook', address: { url, secret } });
  const address = pushService.subscribe();
  await follow({ channel: 'web-push', address, topics: boards.map((_, n) => `operator:board-${n}`) });
  const inbox = createInbox(pushService.received, hooks[0]!.received, now);
  inbox.addPhone(address.endpoint, { follows: 'every operator', language: 'en' });

  // The oldest notice of each page with no feed leaves it when the faults begin.
  const withdrawn = new Map(
    boards.filter((_, n) => hasNoFeed(n)).map((board) => [board, board.notices.at(-1)!]),
  );

  const firstPrices = new Map(
    [...shops, ...catalogs].map((shop) => [shop, shop.products.map(({ price }) => price)]),
  );
  const receivers = [...hooks, pushService];

  function slowDown() {
    for (const shop of shops) shop.fault(/^\/products\//, { delayMs: SLOW_MS.shop });
    for (const shop of catalogs) shop.fault(CATALOG_PATH, { delayMs: SLOW_MS.shop });
    for (const board of boards) board.fault(/^/, { delayMs: SLOW_MS.board });
    for (const operator of operators) operator.fault(/^/, { delayMs: SLOW_MS.operator });
    for (const receiver of receivers) receiver.fault({ delayMs: SLOW_MS.receiver });
  }

  return {
    env,
    db,
    shops,
    catalogs,
    /** Those of the shops that may refuse, and those that meet every other fault. */
    refusers: shops.slice(SHOPS),
    others: shops.slice(0, SHOPS),
    boards,
    operators,
    hooks,
    pushService,
    receivers,
    inbox,
    withdrawn,
    firstPrices,
    answersWithinMs: SLOW_MS.receiver,

    /** Switches to real time. Pages wait for `spreadWork`, so that a slow start uses none of them up. */
    async goLive() {
      isLive = true;
      slowDown();
      for (const shop of shops) dropPrices(shop, products);
      for (const shop of catalogs) dropPrices(shop, CATALOG.drops);
      await db.query(sql`UPDATE feeds SET due_at = now() + interval '1 hour' WHERE role = 'catalog'`);
      await db.query(sql`UPDATE pages SET due_at = now() + interval '1 hour'`);
      await db.query(sql`UPDATE feeds SET due_at = ${spreadOver(MINUTE)} WHERE kind = 'notices'`);
    },

    /** Overdue pages and catalogs come due one by one, so that there is always something to do. Some notices leave. */
    async spreadWork() {
      for (const [board, notice] of withdrawn) board.withdraw(notice);
      await db.query(sql`UPDATE pages SET due_at = ${spreadOver(crawlForMs)}`);
      await db.query(sql`
        UPDATE feeds SET due_at = now() + split_part(source_id, '-', 2)::int * ${CATALOG_EVERY_MS} * interval '1 millisecond'
        WHERE role = 'catalog'`);
      await wakeLanes(
        db,
        [...shops, ...catalogs].map(({ host }) => ({ host, kind: 'crawl' })),
        new Date(),
      );
    },

    /** A catalog waits an hour if a crash came between its claim and its request, and 15 minutes if its robots.txt failed. */
    async makeDue({ host }: Site) {
      await db.query(sql`UPDATE feeds SET due_at = now() WHERE host = ${host}`);
      await wakeLanes(db, [{ host, kind: 'crawl' }], new Date());
    },

    /** Goes back to the simulated clock, and sends what waits because the phone has had its five pushes. */
    async deliverSummaries() {
      clock.advance(Date.now() - clock.now().getTime());
      isLive = false;
      for (const receiver of receivers) receiver.heal();
      const courier = await createCourier(sim);

      for (let minute = 0; minute <= 10; minute++) {
        clock.advance(MINUTE);
        await courier.deliverDue();
        inbox.collect();
      }
      await courier.stop();
    },

    /** Lets the crawler and the reader do what is due this much later. A notice ends after three minutes' absence. */
    async resumeAfter(ms: number) {
      clock.advance(ms);
      // Leases run on the database's clock, so those of workers that were killed just now must be aged by hand.
      await db.query(sql`
        UPDATE lanes SET lease_expires_at = lease_expires_at - ${ms} * interval '1 millisecond',
                         lapsed_at = lapsed_at - ${ms} * interval '1 millisecond'`);
      for (const site of [...shops, ...catalogs, ...boards]) site.heal();
      await passTime(sim, { notices: noticeWork(sim) }, 4 * MINUTE);
      await passTime(sim, { crawl: crawlWork(sim) }, 10 * MINUTE);
    },

    async close() {
      await sim.close();
      await Promise.all(
        [...shops, ...catalogs, ...boards, ...operators, ...receivers].map((each) => each.close()),
      );
    },
  };
}
