import { isEncoding } from '@mannerly/text';
import * as z from 'zod';
import { parseCurrency } from '@mannerly/page-reader/offer';
import { FIELDS } from './fields.ts';

const path = z.string().min(1).max(200);

/** How to read a catalog, where the file itself does not say. */
export const catalogSettings = z.strictObject({
  currency: z
    .string()
    .refine((code) => parseCurrency(code) !== null, 'must be a currency code, such as TRY')
    .optional()
    .describe('Overrides the store’s currency.'),
  encoding: z
    .string()
    .refine(isEncoding, 'must be an encoding, such as windows-1254')
    .optional()
    .describe('For a file that is not Unicode, such as windows-1254.'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark, if the prices leave it in doubt.'),
  pricesIncludeVat: z.boolean().optional().describe('For rows that have a VAT rate and do not say.'),
  link: z.string().includes('{}').optional().describe('Where a slug leads, such as /products/{}.'),
  item: path.optional().describe('A product’s XML element, or the JSON key that lists the products.'),
  variants: path.optional().describe('The path of each variant inside a product.'),
  fields: z
    .partialRecord(z.enum(FIELDS), path)
    .optional()
    .describe('The column or path of each field that is not found by itself.'),
});

export type CatalogSettings = z.infer<typeof catalogSettings>;
