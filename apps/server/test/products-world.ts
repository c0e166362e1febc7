// Five stores with manual catalogs behind a real server.
import { afterAll, beforeAll, beforeEach } from '@jest/globals';
import { sql } from '@mannerly/db';
import { bodyOf } from '@mannerly/net';
import { crawlWork, importCatalogFile, matchWaitingOffers, storeKind } from '@mannerly/products';
import { startPushService } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { testServer } from './server.ts';

export const API = '/api/v1/products';
export const GTIN = '0036000291452';
export const STORES = 'abcde'.split('').map((id) => ({
  id,
  name: id,
  url: `https://${id}.example`,
  catalog: 'manual',
  ...(id === 'e' && { licence: { name: 'Partners only', redistribute: false } }),
}));

export let database, sim, server, push;

/** Sets up a test file's hooks. */
export function useProductsWorld() {
  beforeAll(async () => {
    [database, push] = await Promise.all([testDatabase(), startPushService()]);
    sim = await simulation(database, {
      kinds: [storeKind],
      works: (platform) => ({ crawl: crawlWork(platform) }),
      env: push.env,
    });
    server = await testServer(sim);
  });

  beforeEach(async () => {
    await sim.db.query(
      sql`TRUNCATE sources, products, match_keys, product_search, search_words, outdated_products, categories, product_edits, offer_clicks, events, subscriptions, topic_links, followed_prices, near_matches CASCADE`,
    );
    await sim.apply({ stores: STORES });
  });

  afterAll(async () => {
    await Promise.all([server.close(), push.close()]);
    await sim.close();
    await database.close();
  });
}

/** The store's whole catalog becomes these offers, which then wait for the matcher. */
export async function stocks(store, ...offers) {
  const rows = offers.map(
    (
      {
        name = 'Kettle',
        price = '10 EUR',
        stock = 1,
        gtin = '',
        brand = '',
        condition = '',
        category = '',
        sku = '',
      },
      at,
    ) => [at, name, `/p/${at}`, price, stock, gtin, brand, condition, category, sku].join('\t'),
  );

  sim.clock.advance(1);
  await importCatalogFile(
    sim,
    store,
    bodyOf(['id\ttitle\tlink\tprice\tstock\tgtin\tbrand\tcondition\tcategory\tsku', ...rows].join('\n')),
  );
}

/** The same, and they are matched. */
export async function sells(store, ...offers) {
  await stocks(store, ...offers);
  await matchWaitingOffers(sim.db, sim.clock.now());
}

export const search = async (q, more = '') =>
  (await server.anyone.get(`${API}?q=${encodeURIComponent(q)}${more}`)).body;
export const names = async (q) => (await search(q)).products.map((product) => product.name);
export const product = async (q = GTIN, caller = server.anyone) =>
  (await caller.get(`${API}/${(await search(q)).products[0].id}`)).body;
export const storesOf = ({ offers }) => offers.map((offer) => offer.store).join('');

export const follow = (topic) =>
  server.anyone.post('/api/v1/subscriptions', {
    channel: 'web-push',
    address: push.subscribe(),
    topics: [topic],
  });
