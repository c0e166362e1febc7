import { isEncoding } from '@mannerly/text';
import { z } from 'zod';
import { parseCurrency } from '@mannerly/page-reader/offer';
import { FIELDS } from './fields.ts';

const path = z.string().min(1).max(200);

/** How to read a catalog, where the file itself does not say. */
export const catalogSettings = z.strictObject({
  currency: z
    .string()
    .refine((code) => parseCurrency(code) !== null, 'must be a currency code, such as TRY')
    .optional(),
  encoding: z.string().refine(isEncoding, 'must be an encoding, such as windows-1254').optional(),
  decimal: z.enum(['.', ',']).optional(),
  pricesIncludeVat: z.boolean().optional(),
  /** Where a slug leads, such as `/products/{}`. */
  link: z.string().includes('{}').optional(),
  item: path.optional(),
  variants: path.optional(),
  fields: z.partialRecord(z.enum(FIELDS), path).optional(),
});

export type CatalogSettings = z.infer<typeof catalogSettings>;
