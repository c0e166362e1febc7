import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from '@mannerly/db';
import { wakeLanes } from '@mannerly/fetcher';
import { storeKind } from '@mannerly/products';
import { readPage } from '@mannerly/page-reader';
import { type Site, startSite, urlset } from '@mannerly/simweb';
import { applySources, waitFor } from '@mannerly/testing';
import type { Rig } from './rig.ts';

/** A real product page whose price can be rewritten. The text is Latin-1, which keeps every byte as it is. */
export interface Template {
  text: string;
  whole: number;
  cents: string;
}

export function priceOf({ whole, cents }: Template, n: number): number {
  return Number(`${whole + n}.${cents}`);
}

/** The page as the nth URL serves it. `load` changes its bytes as tokens and timings do, and nothing else. */
export function pageOf({ text, whole, cents }: Template, n: number, load: number): Buffer {
  const written = cents === '00' ? `(?:[.,]00?)?` : `[.,]${cents.replace(/0$/, '0?')}`;
  const priced = text
    .replace(new RegExp(`(?<![\\w.,/-])${whole}(?=${written}(?![\\w%/-]|[.,]\\d))`, 'g'), `${whole + n}`)
    .replace(new RegExp(`(?<=[:"])${whole}${cents}(?=[",}])`, 'g'), `${whole + n}${cents}`);

  return Buffer.from(
    priced.replace(
      /<\/head>/i,
      `<meta name="csrf-token" content="t${load}"><script>window.servedIn=${load}</script>$&`,
    ),
    'latin1',
  );
}

function priceRead(bytes: Buffer): string | null {
  const reading = readPage({ bytes, url: 'http://127.0.0.1/item/1' });

  return reading.kind === 'product' ? reading.offers[0]!.price : null;
}

/** The real product pages on which a rewritten price is the price that is read, so that the result can be checked. */
export function realTemplates(folder: string): Template[] {
  const files = ['zyte/html', 'wcxb/product'].flatMap((set) => {
    const root = join(folder, 'product-pages', set);

    return readdirSync(root).map((name) => join(root, name));
  });

  return files.flatMap((file) => {
    const bytes = gunzipSync(readFileSync(file));
    const [whole, cents = '00'] = priceRead(bytes)?.split('.') ?? [];
    const template = { text: bytes.toString('latin1'), whole: Number(whole), cents };

    return whole && Number(priceRead(pageOf(template, 3, 0))) === priceOf(template, 3) ? [template] : [];
  });
}

export interface Shops {
  sites: Site[];
  urls: string[];
  /** How many product pages have been served. */
  served(): number;
  close(): Promise<unknown>;
}

export const etagOf = (load: number) => `"load-${load}"`;

/** Loopback shops that list `/item/0` onwards, and serve what `page` gives, already gzipped. */
export async function startShops(options: {
  stores: number;
  pagesEach: number;
  latencyMs?: number;
  page(store: number, item: number): { gzipped: Buffer; etag: string };
}): Promise<Shops> {
  const { stores, pagesEach, latencyMs } = options;
  const items = (origin: string) => Array.from({ length: pagesEach }, (_, item) => `${origin}/item/${item}`);
  let served = 0;

  function contentOf(store: number) {
    return ({ pathname, origin }: URL) => {
      if (pathname === '/sitemap.xml') return urlset(items(origin));
      if (!pathname.startsWith('/item/')) return null;

      const { gzipped, etag } = options.page(store, Number(pathname.slice('/item/'.length)));
      served += 1;

      return { body: gzipped, etag, type: 'text/html', headers: { 'content-encoding': 'gzip' } };
    };
  }

  const sites = await Promise.all(
    Array.from({ length: stores }, (_, store) =>
      startSite({ content: contentOf(store), latencyMs, mostLogLines: 10 }),
    ),
  );

  return {
    sites,
    urls: sites.flatMap((site) => items(site.url)),
    served: () => served,
    close: () => Promise.all(sites.map((site) => site.close())),
  };
}

/** For runs that count pages rather than check prices: the real pages, round and round. */
export function repeating(templates: Template[]) {
  const gzipped = templates.map((template) => gzipSync(pageOf(template, 0, 0)));

  return (store: number, item: number) => ({
    gzipped: gzipped[(store * 7 + item) % gzipped.length]!,
    etag: etagOf(0),
  });
}

export function addShops({ platform }: Rig, shops: Shops) {
  return applySources(platform, [storeKind], {
    stores: shops.sites.map(({ url, port }) => ({ id: `shop-${port}`, url })),
  });
}

/** Makes every page of these shops due, as the passing of a day would. */
export async function makeDue({ platform: { db } }: Rig, shops: Shops): Promise<() => Promise<void>> {
  await db.query(
    sql`UPDATE pages SET due_at = now() WHERE source_id = ANY(${shops.sites.map(({ port }) => `shop-${port}`)})`,
  );

  return () =>
    wakeLanes(
      db,
      shops.sites.map(({ host }) => ({ host, kind: 'crawl' })),
      new Date(),
    );
}

/** Resolves once the shops have served this many pages in all and the last batch is stored and matched. */
export async function crawled({ platform: { db } }: Rig, shops: Shops, pages: number): Promise<void> {
  await waitFor(() => shops.served() >= pages, 30 * 60_000);
  await waitFor(
    async () =>
      (
        await db.query(
          sql`SELECT FROM lanes WHERE lease_token IS NOT NULL UNION ALL SELECT FROM unmatched_offers
              UNION ALL SELECT FROM outdated_products LIMIT 1`,
        )
      ).length === 0,
  );
}
