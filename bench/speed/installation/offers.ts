import { type Db, jsonb, sql } from '@mannerly/db';
import { indexProducts } from '../../../packages/products/src/comparison/search/indexing.ts';
import { inSlices } from '../in-slices.ts';
import { firstGoodOf, good, priceAt } from '../made-up-goods.ts';

const ROWS_AT_ONCE = 2000;

/**
 * Gives the stores `shop-0` onwards their made-up goods, each with a first price. The offers of one good are one
 * product, which spares the matching. They are indexed by the product's own code.
 */
export async function seedOffers(db: Db, stores: number, offersEach: number): Promise<void> {
  const products = firstGoodOf(stores - 1, offersEach) + offersEach;
  await db.query(sql`INSERT INTO products SELECT FROM generate_series(1, ${products})`);

  for (let store = 0; store < stores; store++) {
    await inSlices(offersEach, ROWS_AT_ONCE, (from, size) => {
      const rows = Array.from({ length: size }, (_, at) => {
        const id = firstGoodOf(store, offersEach) + from + at;
        const { name, brand, category, gtin } = good(id);

        return { id, name, brand, category, gtin: gtin || null, price: priceAt(store, id) };
      });

      return db.query(sql`
        WITH added AS (
          INSERT INTO offers (source_id, key, product_id, url, name, brand, category, gtin, price, currency,
                              availability, seen_at)
          SELECT ${`shop-${store}`}, id, id + 1, ${`https://shop-${store}.example/p/`} || id, name, brand, category, gtin,
                 price, 'EUR', 'in_stock', now()
          FROM jsonb_to_recordset(${jsonb(rows)}) AS made(id int, name text, brand text, category text, gtin text, price numeric)
          RETURNING id, seen_at, price, currency, availability)
        INSERT INTO prices (offer_id, since, price, currency, availability) SELECT * FROM added`);
    });
  }

  // One at a time, as under the matcher's lock: two would deadlock on the words that they share.
  for (let first = 1; first <= products; first += ROWS_AT_ONCE) {
    await indexProducts(
      db,
      Array.from({ length: ROWS_AT_ONCE }, (_, at) => first + at),
      new Date(),
    );
  }
}
