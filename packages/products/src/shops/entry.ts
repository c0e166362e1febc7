import { CONDUCT } from '@mannerly/platform';
import { storeSelectors } from '@mannerly/page-reader';
import { feedFields, label, sourceFields, webAddress } from '@mannerly/sources';
import * as z from 'zod';
import { catalogEntry } from '../catalog/entry.ts';
import { storeTerms } from '../comparison/store-terms.ts';
import { isOffLimits } from '../crawl/off-limits.ts';

const { least, most } = CONDUCT.products.concurrency;
const CONCURRENCY_HINT = `must be a whole number from ${least} to ${most}`;

/** One item may be written without a list around it. */
const listOf = (item: z.ZodString) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));

const pathPatterns = listOf(
  z.string().regex(/^[/*]/, 'must be a path pattern as in robots.txt, such as /outlet/ or *.html$'),
);

const sitemap = z
  .string()
  .trim()
  .max(2000)
  .refine(
    (text) => /^\/(?!\/)/.test(text) || webAddress.safeParse(text).success,
    'must be a web address or a path, such as /sitemap-products.xml',
  )
  .refine((text) => !/\$\{|\/\/[^/]*@/.test(text), 'may not hold a key or a password')
  .refine((text) => {
    const url = URL.parse(text, 'https://shop.invalid');

    return !url || !isOffLimits(url);
  }, 'looks like a search, cart, account or filter page, which the crawler never enters');

export const storeEntry = z.strictObject({
  ...sourceFields,
  name: label.optional().meta({ title: 'Store’s name', description: 'The name beside its offers.' }),
  url: webAddress.meta({
    title: 'Shop’s address',
    description: 'Only its origin counts. A store that is given another keeps its history.',
  }),
  concurrency: z
    .int(CONCURRENCY_HINT)
    .min(least, CONCURRENCY_HINT)
    .max(most, CONCURRENCY_HINT)
    .optional()
    .describe(`Requests in flight: ${least} (the default) to ${most}.`),
  sitemaps: listOf(sitemap)
    .optional()
    .describe('Addresses or paths of sitemaps to read, in place of those that it would find.'),
  include: pathPatterns.optional().describe('Visit only these paths, written as in robots.txt.'),
  exclude: pathPatterns.optional().describe('Never visit these paths, written as in robots.txt.'),
  currency: z
    .string()
    .regex(/^[A-Za-z]{3}$/, 'must be a three-letter code, such as TRY')
    .toUpperCase()
    .optional()
    .describe('For prices that name no currency, such as TRY.'),
  selectors: storeSelectors.optional().describe('CSS that overrides how a field of a product page is read.'),
  catalog: catalogEntry.optional().meta({
    title: 'Product feed',
    description: 'An XML, CSV or JSON file of products.',
    switch: 'Read a product feed in place of crawling',
  }),
  ...storeTerms.shape,
  ...feedFields,
});

export type StoreEntry = z.output<typeof storeEntry>;
