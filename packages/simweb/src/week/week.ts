import { emptyTruth } from '../readers/truth.ts';
import { simulatedProducts } from '../shop/products.ts';
import { seeded } from '../transit/motion.ts';
import { type Episode, type Setting, play } from './episodes.ts';
import { CITY_LINES, RAIL_LINES } from './network.ts';
import { noticeEpisodes, openList } from './notice-episodes.ts';
import { startPublisher } from './publisher.ts';
import { PRODUCTS, goDownForDays, storeEpisodes } from './store-episodes.ts';
import { startStore, times } from './store.ts';

const RANGE = 10;
const DAYS = 7;

export type Week = Awaited<ReturnType<typeof startWeek>>;

/** Four stores that sell one range. Two are lively, one goes down and one stays as it is. */
async function startStores(setting: Setting) {
  const range = (factorOf: (index: number) => number, count = RANGE) =>
    simulatedProducts(count, 0, setting.now()).map((product, index) => ({
      ...product,
      price: times(product.price, factorOf(index)),
    }));
  const aboutUsual = () => 0.97 + setting.random() * 0.06;

  const steady = range((index) => (index === PRODUCTS.cheaperOfUnknownStock ? 0.8 : 1.05), RANGE + 1);
  Object.assign(steady[PRODUCTS.cheaperOfUnknownStock]!, { stockUnstated: true });
  Object.assign(steady[RANGE]!, { condition: 'used' });
  const unreliable = range((index) => (index === PRODUCTS.cheapestWhereDown ? 0.9 : 1.1));

  return {
    crawled: await startStore(setting, { source: 'north', crawled: true, products: range(aboutUsual) }),
    catalog: await startStore(setting, { source: 'harbour', crawled: false, products: range(aboutUsual) }),
    unreliable: await startStore(setting, { source: 'corner', crawled: false, products: unreliable }),
    steady: await startStore(setting, { source: 'depot', crawled: false, products: steady }),
  };
}

async function startPublishers(setting: Setting) {
  const city = { operator: 'City Transit', lines: CITY_LINES };

  return {
    feed: await startPublisher(setting, { ...city, source: 'city-news', format: 'feed' }),
    alerts: await startPublisher(setting, { ...city, source: 'city', format: 'alerts' }),
    page: await startPublisher(setting, {
      operator: 'Regional Rail',
      lines: RAIL_LINES,
      source: 'rail',
      format: 'page',
    }),
  };
}

function shareOf(episodes: Episode[], day: number): Episode[] {
  return episodes.filter((_, index) => index % DAYS === day);
}

/** Sources that misbehave as real ones do and also make real changes. The seed picks the order and the details. */
export async function startWeek(seed: string, now: () => Date) {
  const setting = { now, random: seeded(seed), truth: emptyTruth() };
  const stores = await startStores(setting);
  const publishers = await startPublishers(setting);

  const market = Object.values(stores);
  const news = Object.values(publishers).map(noticeEpisodes);
  const trade = [
    ...storeEpisodes(stores.crawled, stores.catalog, market),
    [goDownForDays(stores.unreliable)],
  ];
  const sites = [...market, ...Object.values(publishers)].map(({ site }) => site);

  const targeted = market.map(({ products }) => products[PRODUCTS.targeted]!);
  const best = Math.min(...targeted.map(({ price }) => Number(price)));

  return {
    ...setting,
    stores,
    publishers,
    sites,
    /** A price that this product falls to once, and then stays under. */
    target: { name: targeted[0]!.name, amount: times(best, 0.97) },

    // Each of these gives a function to call as time passes, which answers whether anything is still to come.
    opening: () =>
      play(
        Object.values(publishers).map((publisher) => [openList(publisher)]),
        now,
      ),
    newsOn: (day: number) =>
      play(
        news.map((episodes) => shareOf(episodes, day)),
        now,
      ),
    trade: () => play(trade, now),

    close: () => Promise.all(sites.map((site) => site.close())),
  };
}
