import { CONDUCT, HOUR, InputError, SECOND } from '@mannerly/platform';
import { hostOf } from '@mannerly/fetcher';
import { counted } from '@mannerly/text';
import { type Offer, type StoreEntry, previewStore } from '@mannerly/products';
import {
  CATALOG_DOWNLOAD,
  CATALOG_INTERVAL,
  type CatalogEntry,
  pageAddress,
  readCatalog,
} from '@mannerly/products/catalog';
import { type Copies, type Platform, fetchOnce } from '@mannerly/polling';
import { type Preview, RECORDS_SHOWN } from './finding.ts';

function recordsOf(offers: Offer[]): Preview['records'] {
  return offers.slice(0, RECORDS_SHOWN).map(({ name, price, currency, availability, gtin, url }) => ({
    name,
    price: price && [price, currency].join(' ').trim(),
    availability: availability.replaceAll('_', ' '),
    barcode: gtin,
    url,
  }));
}

async function previewCrawl(platform: Platform, entry: StoreEntry, copies: Copies): Promise<Preview> {
  const { crawlDelayMs, listing, offers, problem, explanation } = await previewStore(platform, entry, copies);

  return {
    facts: [
      ...(listing
        ? [`${listing.sitemap} lists ${counted(listing.pages, 'page')} that the crawler may visit.`]
        : []),
      ...(crawlDelayMs > 0
        ? [`robots.txt asks for ${counted(crawlDelayMs / SECOND, 'second')} between requests.`]
        : []),
      `A page read for this preview is not visited again for ${CONDUCT.products.revisit.soonest / HOUR} hours. Other settings are tried on a copy, and its offers are kept when you save.`,
    ],
    warnings: problem ? [`No product was found. ${problem}`] : [],
    records: recordsOf(offers),
    explanation,
  };
}

export function previewShop(platform: Platform, entry: StoreEntry, copies: Copies): Promise<Preview> {
  const { catalog, currency, headers } = entry;
  if (!catalog) return previewCrawl(platform, entry, copies);
  if (!catalog.url)
    throw new InputError(
      'A store with a catalog is not crawled. This one has no feed’s address, so there is nothing to preview.',
    );

  const read = {
    url: pageAddress(entry, 1) ?? catalog.url,
    gapMs: CATALOG_INTERVAL.shortest,
    copies,
    headers,
    ownHost: hostOf(entry.url),
    kind: 'crawl',
    limits: CATALOG_DOWNLOAD,
  } as const;

  return fetchOnce(platform, read, async ({ body, contentType }) => {
    const options = { currency, ...catalog, storeUrl: entry.url, contentType, now: platform.clock.now() };
    // The first batch shows whether the file is read rightly, and a large one would take minutes.

    let rows: CatalogEntry[] = [];
    for await (rows of readCatalog(body, options)) if (rows.length > 0) break;

    const offers = rows.flatMap((row) => ('offer' in row ? [row.offer] : []));
    const problems = rows.flatMap((row) => ('problem' in row ? [`Row ${row.row}: ${row.problem}`] : []));

    return {
      facts: [
        `Its first ${counted(rows.length, 'item')} gave ${counted(offers.length, 'offer')}.`,
        'The store itself will not be crawled.',
      ],
      warnings: problems.slice(0, RECORDS_SHOWN),
      records: recordsOf(offers),
    };
  });
}
