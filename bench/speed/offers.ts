import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sql } from '@mannerly/db';
import { storeKind } from '@mannerly/products';
import { addSource, parseEntry } from '@mannerly/sources';
import { startCli, freePort } from '@mannerly/testing';
import got from 'got';
import { seedOffers } from './installation/offers.ts';
import { catalogOf, chance, good } from './made-up-goods.ts';
import { type Rig, withRig } from './rig.ts';
import { type Section, figure, note, percentile } from './row.ts';
import { peakMbOf } from './usage.ts';

const OFFERS = Number(process.env.BENCH_OFFERS ?? 1_000_000);
const STORES = 10;
const QUERIES = 200;

const search = (q: string) => `?q=${encodeURIComponent(q)}`;

/** Each kind of request, for a good and a product id chosen at random. */
const REQUESTS: Record<string, (wanted: ReturnType<typeof good>, productId: number) => string> = {
  'Search for one word': ({ words }) => search(words[0]!),
  'Search for a brand and two words': ({ brand, words }) => search(`${brand} ${words[0]} ${words[1]}`),
  'Search for the start of a word': ({ words }) => search(words[0]!.slice(0, 4)),
  'Search with a typo': ({ brand, words }) => search(`${brand} ${words[0]!.replace(/(?<=..)./, 'x')}`),
  'A filtered search, cheapest first, with facets': ({ words }) =>
    `${search(words[0]!)}&inStock=true&minPrice=10&maxPrice=100&sort=price`,
  'Search for a barcode': ({ gtin }) => search(gtin),
  'A product’s answer': (_, productId) => `/${productId}`,
  'A product’s history': (_, productId) => `/${productId}/history`,
};

function addStore({ platform }: Rig, store: number) {
  const entry = parseEntry(
    storeKind,
    { id: `shop-${store}`, url: `https://shop-${store}.example`, catalog: 'manual' },
    {},
  );

  return addSource(platform.db, { kind: storeKind, entry, origin: 'cli' }, new Date());
}

/** Runs `import-catalog`, which also matches and indexes. */
async function importStore(rig: Rig, size: number) {
  const { env } = rig;
  const { id } = await addStore(rig, 0);
  const file = join(env.MANNERLY_DATA_DIR!, 'catalog.xml');
  await pipeline(catalogOf(0, size), createWriteStream(file));

  const startedAt = performance.now();
  const { child, exited } = startCli(['import-catalog', id, file], env);
  let peakMb = 0;
  const watching = setInterval(() => {
    try {
      peakMb = peakMbOf(child.pid!);
    } catch {
      // It has just ended, and the last reading stands.
    }
  }, 200);
  const { code, stderr } = await exited.finally(() => clearInterval(watching));
  if (code !== 0) throw new Error(stderr);

  return { peakMb, seconds: (performance.now() - startedAt) / 1000 };
}

async function latencies(rig: Rig, offers: number): Promise<number[]> {
  const { db } = rig.platform;
  note(`seeding ${offers} offers`);
  for (let store = 0; store < STORES; store++) await addStore(rig, store);
  await seedOffers(db, STORES, offers / STORES);
  await db.query(sql`VACUUM ANALYZE`);

  const port = await freePort();
  await rig.run('server', { PORT: String(port) });
  const products = await db.query<{ id: number }>(
    sql`SELECT product_id AS id FROM product_search ORDER BY md5(product_id::text) LIMIT ${QUERIES}`,
  );
  const results: number[] = [];

  for (const pathOf of Object.values(REQUESTS)) {
    const times: number[] = [];

    for (const [at, { id }] of products.entries()) {
      // The odd goods are those with a barcode.
      const path = pathOf(good(Math.floor((chance(at, results.length + 50) * offers) / 2) | 1), id);
      const startedAt = performance.now();
      const text = await got(`http://127.0.0.1:${port}/api/v1/products${path}`).text();
      times.push(performance.now() - startedAt);
      if (!/"(id|offerId)":/.test(text)) throw new Error(`${path} found nothing: ${text}`);
    }
    results.push(percentile(times, 0.95));
  }

  return results;
}

/** Search and product answers over HTTP, among made-up offers in ten stores. */
export const offers: Section = async () => {
  const small = await withRig((rig) => latencies(rig, OFFERS / 10));
  const large = await withRig((rig) => latencies(rig, OFFERS));

  return Object.keys(REQUESTS).map((work, at) => ({
    work: `${work} among ${figure(OFFERS)} offers, 95th percentile`,
    ours: figure(large[at]!, 'ms'),
    beside: `${figure(small[at]!, 'ms')} at a tenth`,
    target: 'Under 50 ms',
    met: large[at]! < 50,
  }));
};

/** One store's feed, from the file to searchable products. */
export const catalog: Section = async () => {
  const small = await withRig((rig) => importStore(rig, OFFERS / 10));
  const large = await withRig((rig) => importStore(rig, OFFERS));
  const cost = ({ seconds, peakMb }: typeof small) => `${figure(seconds, 's')}, ${figure(peakMb, 'MB')}`;

  return [
    {
      work: `A feed of ${figure(OFFERS)} offers, imported, matched and indexed`,
      ours: cost(large),
      beside: `${cost(small)} at a tenth`,
      target: 'Under 90 s a million, and flat memory',
      met: large.seconds < (90 * OFFERS) / 1e6 && large.peakMb < 1.25 * small.peakMb,
    },
  ];
};
