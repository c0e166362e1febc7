import { createCourier } from '@mannerly/alerts/courier';
import { SOURCE_KINDS } from '@mannerly/bots';
import { noticeWork } from '@mannerly/notices';
import type { Env, SimulatedClock } from '@mannerly/platform';
import { passTime } from '@mannerly/polling';
import { crawlWork, matchWaitingOffers, tendFollowedProducts } from '@mannerly/products';
import { type TestDatabase, simulation } from '@mannerly/testing';
import { transitBot } from '@mannerly/transit';
import { testServer } from '../../apps/server/test/server.ts';

export type System = Awaited<ReturnType<typeof startSystem>>;

/** The bots, the scheduler's chores, the push worker and the server, on a simulated clock. */
export async function startSystem(database: TestDatabase, clock: SimulatedClock, env: Env) {
  const platform = await simulation(database, { kinds: SOURCE_KINDS, clock, env, works: () => ({}) });
  const { db } = platform;
  const crawler = { crawl: crawlWork(platform) };
  const transit = transitBot(platform);
  const everyBot = { ...crawler, notices: noticeWork(platform), ...transit.works };
  const courier = await createCourier(platform);
  const server = await testServer(platform);

  return {
    ...server,
    apply: platform.apply,
    sumArrivals: () => transit.summarise(),

    async runEveryBot(ms: number) {
      await passTime(platform, everyBot, ms);
      await courier.deliverDue();
    },

    /** The notice reader and the collector are down meanwhile. */
    async runCrawler(ms: number) {
      await passTime(platform, crawler, ms);
      await matchWaitingOffers(db, clock.now());
      await tendFollowedProducts(db, clock.now());
      await courier.deliverDue();
    },

    /** Every bot is down meanwhile. */
    async runCourier(ms: number) {
      clock.advance(ms);
      await courier.deliverDue();
    },

    async close() {
      await Promise.all([server.close(), courier.stop()]);
      await platform.close();
    },
  };
}
