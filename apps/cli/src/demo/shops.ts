import { HOUR, MINUTE } from '@mannerly/platform';
import { crawlWork, matchWaitingOffers, storeKind } from '@mannerly/products';
import { type Shop, type ShopProduct, catalogOf, simulatedProducts, startShop } from '@mannerly/simweb';
import type { DemoPart } from './part.ts';

const SHOPS = [
  { name: 'North Market', range: [0, 8], delivery: { fee: 4.9, freeAbove: 50 } },
  { name: 'Harbour Goods', range: [0, 20], feed: true, delivery: { fee: 2.5 } },
  // It gives no barcodes, so its offers are matched by their model numbers.
  { name: 'Corner Store', range: [2, 24], feed: true, noBarcodes: true },
];

/** The feeds' category paths, and the goods that each holds. */
const CATEGORIES = Object.entries({
  'Household > Kitchen': /Kettle|Grinder|Pan|Jug/,
  'Household > Living room': /Lamp|Basket/,
  Electronics: /Headphones|Keyboard/,
  'Tools and outdoors': /Drill|Backpack/,
});

const HISTORY_STEPS = 10;
/** An offer that goes unseen for three days has a gap in its chart. */
const STEP_MS = 70 * HOUR;
/** The last visit is this long ago, so a product that someone follows may be visited again at once. */
const REST_MS = 3 * HOUR;
const LIVE_CHANGES_MS = 15 * MINUTE;

/** Two products in three change in each round. Prices wander around the usual, and now and then one sells out. */
function changePrices(shop: Shop, usual: ShopProduct[], round: number): void {
  usual.forEach(({ price }, index) => {
    const wander = Math.sin(round * 1.1 + index * 1.3 + shop.name.charCodeAt(0));
    if ((index + round) % 3 === 0) return;

    shop.change(index, {
      price: (Math.round(Number(price) * (1 + wander * 0.15)) - 0.01).toFixed(2),
      inStock: wander < 0.93,
    });
  });
}

function startSale({ shop, usual }: { shop: Shop; usual: ShopProduct[] }, from: number, to: number): void {
  for (let index = from; index < to; index++) {
    const price = (Math.round(Number(usual[index]!.price) * 0.7) - 0.01).toFixed(2);

    shop.change(index, { price, inStock: true });
  }
}

export const shops: DemoPart = async (stage) => {
  const past = stage.past(HISTORY_STEPS * STEP_MS + REST_MS, (platform) => ({ crawl: crawlWork(platform) }));
  let clock: { now(): Date } = past.clock;
  const now = () => clock.now();

  const sites = await Promise.all(
    SHOPS.map(async ({ name, range, feed, noBarcodes, delivery }, seed) => {
      const usual = simulatedProducts(range[1]!, seed, now()).slice(range[0]);
      const products = usual.map((product) => ({
        ...product,
        category: CATEGORIES.find(([, goods]) => goods.test(product.name))?.[0],
      }));
      const shop = await startShop({ name, products, now, otherPages: false, mostLogLines: 1000 });

      if (feed) shop.set('/feed.xml', () => catalogOf(shop, { barcodes: !noBarcodes }));
      await past.add(storeKind, {
        id: `shop-${seed + 1}`,
        name: `${name} (simulated)`,
        url: shop.url,
        delivery,
        catalog: feed ? { url: `${shop.url}/feed.xml`, every: '15min' } : undefined,
      });

      return { shop, usual };
    }),
  );

  let round = 0;
  function changeAll() {
    round++;
    for (const { shop, usual } of sites) changePrices(shop, usual, round);
  }

  // The bots look in once a step, which makes a month of history in a moment.
  await past.pass(0);
  for (let step = 1; step <= HISTORY_STEPS; step++) {
    past.clock.advance(STEP_MS);
    // The last visit finds no change, so that no page is due again when the demo opens.
    if (step < HISTORY_STEPS) changeAll();
    await past.pass(0);
  }
  await matchWaitingOffers(stage.platform.db, now());

  clock = stage.platform.clock;
  // The crawler has yet to see this sale, so following one of its products brings an alert.
  startSale(sites[0]!, 0, 8);
  // This one is in a feed that is read at once, and gives the front page its drops.
  startSale(sites[1]!, 10, 14);
  const timer = setInterval(changeAll, LIVE_CHANGES_MS);

  return () => {
    clearInterval(timer);

    return Promise.all(sites.map(({ shop }) => shop.close()));
  };
};
