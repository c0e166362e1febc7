import { DAY, HOUR, MINUTE } from '@mannerly/platform';
import { duration, webAddress } from '@mannerly/sources';
import * as z from 'zod';
import { catalogSettings } from './settings.ts';

export const CATALOG_INTERVAL = { shortest: 15 * MINUTE, usual: 3 * HOUR, longest: DAY };

function isInterval(text: string): boolean {
  const ms = duration(text) ?? 0;

  return ms >= CATALOG_INTERVAL.shortest && ms <= CATALOG_INTERVAL.longest;
}

/** An address, `manual` for a catalog that comes by `import-catalog`, or either with settings. */
export const catalogEntry = z.preprocess(
  (value) => (value === 'manual' ? {} : typeof value === 'string' ? { url: value } : value),
  z.strictObject({
    url: z
      .string()
      .refine((text) => text.includes('://'), {
        message:
          'must be a web address; a file is imported by hand (write `catalog: manual` and run `mannerly import-catalog`)',
        abort: true,
      })
      .pipe(webAddress)
      .optional()
      .meta({ title: 'Feed’s address', description: 'Without it, files are imported by hand.' }),
    every: z
      .string()
      .refine(isInterval, 'must be from 15min to 1d, such as 6h')
      .optional()
      .describe('How often it is read: 15min to 1d, and 3h by default.'),
    ...catalogSettings.shape,
  }),
);
