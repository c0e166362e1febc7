import { CONDUCT } from '@mannerly/platform';
import { feedFields, label, sourceFields, webAddress } from '@mannerly/sources';
import { z } from 'zod';
import { catalogEntry } from '../catalog/entry.ts';
import { storeSelectors } from '@mannerly/page-reader';

const { least, most } = CONDUCT.products.concurrency;
const CONCURRENCY_HINT = `must be a whole number from ${least} to ${most}`;

const pathPatterns = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(z.string().regex(/^[/*]/, 'must be a path pattern as in robots.txt, such as /outlet/ or *.html$')),
);

export const storeEntry = z.strictObject({
  ...sourceFields,
  name: label.optional(),
  url: webAddress,
  concurrency: z.int(CONCURRENCY_HINT).min(least, CONCURRENCY_HINT).max(most, CONCURRENCY_HINT).optional(),
  include: pathPatterns.optional(),
  exclude: pathPatterns.optional(),
  /** For pages and catalogs that do not name theirs. */
  currency: z
    .string()
    .regex(/^[A-Za-z]{3}$/, 'must be a three-letter code, such as TRY')
    .toUpperCase()
    .optional(),
  selectors: storeSelectors.optional(),
  catalog: catalogEntry.optional(),
  ...feedFields,
});

export type StoreEntry = z.output<typeof storeEntry>;
