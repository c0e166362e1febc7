import { InputError } from '@mannerly/platform/errors';
import { unpackBytes } from '@mannerly/net/body';
import { PAGE_LIMITS, isOffLimits } from '@mannerly/products/limits';
import { readPage } from '@mannerly/page-reader';
import type { StoreOptions } from '../commands/groups.ts';
import { isUrl, parseUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';
import { namedStore } from './named-store.ts';

export interface InspectPageOptions extends StoreOptions {
  url?: string;
}

export async function inspectPage(fileOrUrl: string, options: InspectPageOptions): Promise<void> {
  const given = options.url === undefined ? null : parseUrl(options.url).href;
  const { selectors, currency } = (await namedStore(options)) ?? {};

  if (isUrl(fileOrUrl) && isOffLimits(parseUrl(fileOrUrl))) {
    throw new InputError(
      'That is a search, cart, checkout, account or filter page, which the crawler never enters.',
    );
  }

  const reading = await withInput(
    fileOrUrl,
    { kind: 'crawl', limits: PAGE_LIMITS, follow: (to) => !isOffLimits(to) },
    async ({ body, url, contentType }) =>
      readPage({
        bytes: await unpackBytes(body, PAGE_LIMITS.maxBytes),
        url: given ?? url,
        contentType,
        selectors,
        currency,
      }),
  );

  if (reading.kind === 'product') {
    await print(reading.offers, {
      columns: ['name', 'price', 'listPrice', 'currency', 'availability', 'sku', 'gtin'],
    });
  } else {
    say(`Not a product page: ${reading.reason}.`);
  }
}
