// Search and product pages over HTTP, among offers with real titles that were imported and matched like any others.
import { type Db, sql } from '@mannerly/db';
import { freePort } from '@mannerly/testing';
import got from 'got';
import { OFFERS, importStore } from './offers.ts';
import { chance } from './made-up-goods.ts';
import { STORES, feedOf, readOriginals } from './real-goods.ts';
import { type Rig, withRig } from './rig.ts';
import { type Row, type Section, figure, note, percentile } from './row.ts';

const TIMED = 200;
/** Other requests of the same kind come first, so that the server's code is compiled. */
const UNTIMED = 100;
const PRODUCT_PAGE = 'A product’s page, rendered';

/** An offer that a shopper is after. `word` is any word of its title, so common words are asked for most. */
interface Wanted {
  productId: number;
  brand: string;
  gtin: string;
  price: number;
  category: number;
  word: string;
  otherWord: string;
}

const api = (query: Record<string, string | number>) =>
  `/api/v1/products?${Object.entries(query)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&')}`;

const around = (price: number) => ({ minPrice: Math.floor(price / 2), maxPrice: Math.ceil(price * 2) });

/** Every search answers with its count and facets. */
export const REQUESTS: Record<string, (wanted: Wanted) => string> = {
  'Search for one word': ({ word }) => api({ q: word }),
  'Search for a brand and two words': ({ brand, word, otherWord }) =>
    api({ q: `${brand} ${word} ${otherWord}` }),
  'Search for the start of a word': ({ word }) => api({ q: word.slice(0, 3) }),
  'Search with a typo': ({ brand, word }) => api({ q: `${brand} ${word.replace(/(?<=..)./, 'x')}` }),
  'Search for a barcode': ({ gtin }) => api({ q: gtin }),
  'A word, in stock, within a price range, cheapest first': ({ word, price }) =>
    api({ q: word, inStock: 'true', ...around(price), sort: 'price' }),
  'A category, in stock, cheapest first': ({ category }) => api({ category, inStock: 'true', sort: 'price' }),
  [PRODUCT_PAGE]: ({ productId }) => `/products/${productId}`,
};

export async function wantedOffers(db: Db, count: number): Promise<Wanted[]> {
  const rows = await db.query<Omit<Wanted, 'word' | 'otherWord'> & { name: string }>(sql`
    SELECT product_id, name, offers.brand, gtin, offers.price::float8, categories[1] AS category
    FROM (
      SELECT * FROM offers WHERE gtin IS NOT NULL AND brand IS NOT NULL AND availability = 'in_stock' AND name ~ '^.{0,80}\\m[a-z]{4,20}\\M'
      ORDER BY hashint8(id) LIMIT ${count}
    ) AS offers JOIN product_search USING (product_id)`);

  return rows.map(({ name, ...offer }, at) => {
    const words = name.slice(0, 120).match(/(?<!\p{L})[a-z]{4,20}(?!\p{L})/giu) ?? [name];
    const any = (salt: number) => words[Math.floor(chance(at, salt) * words.length)]!;

    return { ...offer, word: any(1), otherWord: any(2) };
  });
}

/** Two stores at a time. */
async function importOffers(rig: Rig, folder: string, offers: number): Promise<void> {
  const originals = readOriginals(folder);

  for (let store = 0; store < STORES; store += 2) {
    await Promise.all(
      [store, store + 1].map((each) => importStore(rig, each, feedOf(originals, each, offers))),
    );
    note(`${figure(((store + 2) * offers) / STORES)} offers after ${figure(process.uptime(), 's')}`);
  }

  await rig.platform.db.query(sql`VACUUM ANALYZE`);
}

/** The 95th percentile of a kind of request. Nearly all must find something, or the figure would flatter. */
async function slowest(origin: string, paths: string[]): Promise<number> {
  const times: number[] = [];
  const empty: string[] = [];

  for (const path of paths) {
    const startedAt = performance.now();
    const text = await got(origin + path).text();
    times.push(performance.now() - startedAt);
    if (!/"id":/.test(text)) empty.push(path);
  }
  if (empty.length > 0.1 * paths.length) throw new Error(`These found nothing: ${empty.join(' ')}`);

  return percentile(times.slice(UNTIMED), 0.95);
}

async function measure(rig: Rig, folder: string, offers: number, targetMs: (work: string) => number) {
  const { db } = rig.platform;
  await rig.loadQuickly(() => importOffers(rig, folder, offers));

  const port = await freePort();
  await rig.run('server', { PORT: String(port) });
  const wanted = await wantedOffers(db, UNTIMED + TIMED);
  const [stored, products] = [await db.prisma.offer.count(), await db.prisma.productSearch.count()];
  const rows: Row[] = [
    { work: 'Offers with real titles', ours: `${figure(stored)}, as ${figure(products)} products` },
  ];

  for (const [work, pathOf] of Object.entries(REQUESTS)) {
    const ms = await slowest(`http://127.0.0.1:${port}`, wanted.map(pathOf));

    rows.push({
      work: `… ${work}, 95th percentile`,
      ours: figure(ms, 'ms'),
      target: `Under ${targetMs(work)} ms`,
      met: ms < targetMs(work),
    });
  }

  return rows;
}

export const search: Section = (folder) =>
  withRig((rig) => measure(rig, folder, OFFERS, (work) => (work === PRODUCT_PAGE ? 20 : 50)));

export const largeSearch: Section = (folder) =>
  withRig((rig) => measure(rig, folder, 5 * OFFERS, (work) => (work === PRODUCT_PAGE ? 20 : 100)));
