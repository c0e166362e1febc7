import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy } from '@mannerly/platform';
import type { StoredOffer } from '@mannerly/products';
import { startSite, urlset } from '@mannerly/simweb';
import { runCli } from '@mannerly/testing';
import { type Figure, score } from './figure.ts';
import { type SavedPage, zytePages } from './saved-pages.ts';

/** A loopback shop that serves one page at its original path. */
async function serve(page: SavedPage) {
  const { pathname, search } = new URL(page.url!);
  const site = await startSite();

  site.set(pathname + search, { body: page.bytes, type: 'text/html' });
  site.set('/sitemap.xml', urlset([site.url + pathname + search]));

  return { page, site };
}

/** The Zyte pages the whole way: served on loopback, crawled by the built command, and read back from its database. */
export async function crawled(folder: string): Promise<Figure[]> {
  const shops = await Promise.all(zytePages(folder).map(serve));
  const dataDir = mkdtempSync(join(tmpdir(), 'mannerly-accuracy-'));

  const { records } = await runCli(['crawl', ...shops.map(({ site }) => site.url)], {
    MANNERLY_DATA_DIR: dataDir,
  });
  await Promise.all(shops.map(({ site }) => site.close()));
  rmSync(dataDir, { recursive: true, force: true });

  const offersAt = groupBy(records as StoredOffer[], (offer) => new URL(offer.url ?? '').origin);

  return [
    score(
      'price F1 of each page’s first stored offer',
      shops.map(({ page, site }) => {
        const price = offersAt.get(site.url)?.[0]?.price;

        return [price ? Number(price) : null, page.prices];
      }),
    ),
  ];
}
