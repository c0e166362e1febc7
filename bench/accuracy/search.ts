import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { bodyOf } from '@mannerly/net';
import { readSettings } from '@mannerly/platform';
import { type Platform, openPlatform } from '@mannerly/polling';
import { importCatalogFile, matchWaitingOffers, searchProducts, storeKind } from '@mannerly/products';
import { addSource, parseEntry } from '@mannerly/sources';
import { type Figure, share } from './figure.ts';

/** Each catalog, and the currency of its prices. */
const CATALOGS = {
  'google-rss-tr-fliqa.xml.gz': 'TRY',
  'ikas-macom.xml.gz': 'TRY',
  'ticimax-maskemuzik.xml.gz': 'TRY',
  'tr-custom-enduromarket.xml.gz': 'TRY',
  'ceneo-dagra.xml': 'PLN',
  'google-style-dagra.csv': 'PLN',
};

/** Model-labelled lines of `{q, wanted}`, where `wanted` holds a digest of each title that would satisfy the shopper. */
const QUERIES = 'bench/accuracy/search-queries.jsonl';

const digestOf = (name: string) => hash('sha256', name).slice(0, 6);

async function importCatalogs(platform: Platform, folder: string): Promise<void> {
  for (const [at, [file, currency]] of Object.entries(CATALOGS).entries()) {
    const id = `shop-${at}`;
    const entry = parseEntry(
      storeKind,
      { id, url: `https://${id}.example`, catalog: 'manual', currency },
      {},
    );
    const bytes = readFileSync(join(folder, 'catalogs', file));

    await addSource(platform.db, { kind: storeKind, entry, origin: 'cli' }, new Date());
    await importCatalogFile(platform, id, bodyOf(file.endsWith('.gz') ? gunzipSync(bytes) : bytes));
  }

  await matchWaitingOffers(platform.db, new Date());
}

/** Shoppers' queries over the real catalogs, on the embedded database. */
export async function search(folder: string): Promise<Figure[]> {
  const dataDir = mkdtempSync(join(tmpdir(), 'mannerly-accuracy-'));
  const platform = await openPlatform(
    readSettings({ MANNERLY_DATA_DIR: dataDir, MANNERLY_LOG_LEVEL: 'error' }),
  );
  const missed: string[] = [];
  const results: boolean[] = [];

  try {
    await importCatalogs(platform, folder);

    for (const line of readFileSync(QUERIES, 'utf8').trim().split('\n')) {
      const { q, wanted } = JSON.parse(line) as { q: string; wanted: string };
      const { products } = await searchProducts(
        platform.db,
        { q, limit: 3, offset: 0 },
        { now: new Date(), admin: false },
      );

      results.push(products.some(({ name }) => wanted.includes(digestOf(name))));
      if (!results.at(-1)) missed.push(q);
    }
  } finally {
    await platform.close();
    rmSync(dataDir, { recursive: true, force: true });
  }

  const figure = share('queries with a wanted product in the first three', results);

  return [{ ...figure, detail: `${figure.detail}; missed: ${missed.join(', ')}` }];
}
