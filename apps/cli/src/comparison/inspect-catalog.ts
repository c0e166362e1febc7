import { InputError } from '@mannerly/platform/errors';
import type { StoreEntry } from '@mannerly/products';
import {
  CATALOG_DOWNLOAD,
  type CatalogOptions,
  parseCurrency,
  readCatalog,
} from '@mannerly/products/catalog';
import type { StoreOptions } from '../commands/groups.ts';
import { type Input, isUrl, parseUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';
import { namedStore } from '../stores/named-store.ts';

export interface InspectCatalogOptions extends StoreOptions {
  url?: string;
  currency?: string;
}

const PROBLEMS_SHOWN = 20;

/** A store's headers hold its key, so they go only where its catalog is served from. */
function headersFor(fileOrUrl: string, { catalog, url, headers }: StoreEntry) {
  if (!headers || !isUrl(fileOrUrl)) return undefined;

  const { origin } = new URL(catalog?.url ?? url);
  if (parseUrl(fileOrUrl).origin === origin) return headers;

  say(`The store’s headers are not sent, because they are for ${origin}.`);
  return undefined;
}

async function* offersIn({ body, url, contentType }: Input, settings: Partial<CatalogOptions>) {
  const storeUrl = url ? new URL(url).origin : undefined;
  const counts = { offers: 0, problems: 0, noLink: 0, noCurrency: 0 };

  for await (const entries of readCatalog(body, { storeUrl, ...settings, contentType, now: new Date() })) {
    for (const entry of entries)
      if ('problem' in entry && ++counts.problems <= PROBLEMS_SHOWN)
        say(`Row ${entry.row}: ${entry.problem}.`);

    const offers = entries.flatMap((entry) => ('offer' in entry ? entry.offer : []));
    counts.offers += offers.length;
    counts.noLink += offers.filter((offer) => offer.url === null).length;
    counts.noCurrency += offers.filter((offer) => offer.price !== null && offer.currency === null).length;
    yield offers;
  }

  if (counts.offers === 0) throw new InputError('no offer could be read from it');
  if (counts.problems > 0) say(`Rows left out: ${counts.problems}.`);
  if (counts.noLink > 0)
    say('It has slugs instead of links. Add --url with the store’s address to see them.');
  if (counts.noCurrency > 0) say('It names no currency. Add --currency, and set "currency" for the store.');
}

export async function inspectCatalog(fileOrUrl: string, options: InspectCatalogOptions): Promise<void> {
  const { url, currency } = options;
  if (currency && !parseCurrency(currency))
    throw new InputError(`"${currency}" is not a currency code, such as TRY.`);

  const store = await namedStore(options);
  const headers = store && headersFor(fileOrUrl, store);
  const settings = {
    ...(store && { currency: store.currency, ...store.catalog, storeUrl: store.url }),
    ...(url && { storeUrl: parseUrl(url).href }),
    ...(currency && { currency }),
  };

  const { storeUrl } = settings;
  const ownHost =
    storeUrl && isUrl(fileOrUrl) ? (await import('@mannerly/fetcher')).hostOf(storeUrl) : undefined;

  await withInput(fileOrUrl, { kind: 'crawl', limits: CATALOG_DOWNLOAD, headers, ownHost }, (input) =>
    print(offersIn(input, settings), {
      columns: ['name', 'price', 'listPrice', 'currency', 'availability', 'url'],
    }),
  );
}
