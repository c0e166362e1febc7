import { InputError } from '@mannerly/platform/errors';
import { unpackBytes } from '@mannerly/net/body';
import { PAGE_LIMITS, isOffLimits } from '@mannerly/products/limits';
import { type Explanation, type Judgement, explainPage } from '@mannerly/page-reader';
import { isUnsure } from '@mannerly/page-reader/offer';
import type { StoreOptions } from '../commands/groups.ts';
import { isUrl, parseUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';
import { namedStore } from './named-store.ts';

export interface InspectPageOptions extends StoreOptions {
  url?: string;
  explain?: boolean;
}

function judgementLines(heading: string, { chance, reasons }: Judgement): string[] {
  return [
    `${heading}: ${Math.round(chance * 100)}%`,
    ...reasons.map(
      ({ text, weight }) => `  ${`${weight > 0 ? '+' : ''}${weight.toFixed(1)}`.padStart(6)}  ${text}`,
    ),
  ];
}

function inWords({ product, prices, soldOut }: Explanation): string {
  const candidates = prices.flatMap((candidate) => {
    const { price, currency, sources, chosen } = candidate;
    const heading = price ? `${[price, currency].join(' ').trim()} (${sources.join(', ')})` : 'No price';

    return judgementLines(chosen ? `${heading}, chosen` : heading, candidate);
  });

  return [
    ...judgementLines('A product page', product),
    ...candidates,
    ...(soldOut ? judgementLines('Sold out', soldOut) : []),
  ].join('\n');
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
      explainPage({
        bytes: await unpackBytes(body, PAGE_LIMITS.maxBytes),
        url: given ?? url,
        contentType,
        selectors,
        currency,
      }),
  );

  if (options.explain) say(inWords(reading.explanation));

  if (reading.kind === 'product') {
    if (reading.offers.some(isUnsure)) say('The page leaves its price in doubt, so none is given.');
    await print(reading.offers, {
      columns: ['name', 'price', 'listPrice', 'currency', 'confidence', 'availability', 'sku', 'gtin'],
    });
  } else {
    say(`Not a product page: ${reading.reason}.`);
  }
}
