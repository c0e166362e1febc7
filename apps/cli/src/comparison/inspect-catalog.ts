import { readFile } from 'node:fs/promises';
import { InputError } from '@mannerly/config/errors';
import {
  CATALOG_DOWNLOAD,
  type CatalogOptions,
  parseCurrency,
  readCatalog,
} from '@mannerly/products/catalog';
import { type Input, parseUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';

export interface InspectCatalogOptions {
  url?: string;
  currency?: string;
  store?: string;
  sources: string;
}

const PROBLEMS_SHOWN = 20;

async function settingsOf(id: string, file: string): Promise<Partial<CatalogOptions>> {
  const [{ parse }, { parseEntry }, { storeKind }] = await Promise.all([
    import('yaml'),
    import('@mannerly/sources'),
    import('@mannerly/products'),
  ]);
  const written = await readFile(file, 'utf8')
    .then((text) =>
      (parse(text) as { stores: { id: unknown }[] }).stores.find((store) => String(store.id) === id),
    )
    .catch(() => undefined);
  if (!written) throw new InputError(`There is no store "${id}" in ${file}.`);

  const { url, currency, catalog } = parseEntry(storeKind, written, process.env);

  return { currency, ...catalog, storeUrl: url };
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
  const { url, currency, store, sources } = options;
  if (currency && !parseCurrency(currency))
    throw new InputError(`"${currency}" is not a currency code, such as TRY.`);

  const settings = {
    ...(store && (await settingsOf(store, sources))),
    ...(url && { storeUrl: parseUrl(url).href }),
    ...(currency && { currency }),
  };

  await withInput(fileOrUrl, { kind: 'crawl', limits: CATALOG_DOWNLOAD }, (input) =>
    print(offersIn(input, settings), {
      columns: ['name', 'price', 'listPrice', 'currency', 'availability', 'url'],
    }),
  );
}
