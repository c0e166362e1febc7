import * as z from 'zod';
import { MOST_COUNTED } from '../../storage/comparison/search.ts';

export const categoryIdField = z.coerce
  .number()
  .int()
  .positive()
  .max(2 ** 31 - 1);

const bound = z.coerce.number().min(0).max(1e15).optional();

export const searchFields = z.object({
  q: z.string().max(300).default('').describe('Without it, the products that the most stores sell.'),
  category: categoryIdField.optional().describe('A category’s id. Those below it are included.'),
  brand: z.string().max(300).optional(),
  store: z.string().max(200).optional().describe('A store’s id.'),
  currency: z
    .string()
    .regex(/^[A-Za-z]{3}$/, 'must be a three-letter code, such as TRY')
    .toUpperCase()
    .optional()
    .describe(
      'Only products priced in it. Without it, prices are sorted and bounded in that of most matches.',
    ),
  minPrice: bound,
  maxPrice: bound,
  inStock: z.stringbool().optional().describe('If true, only products whose best offer is in stock.'),
  condition: z.enum(['new', 'used']).optional().describe('Of the best offer. Refurbished counts as used.'),
  sort: z.enum(['relevance', 'price', '-price', 'drop']).optional(),
  offset: z.coerce.number().int().min(0).max(MOST_COUNTED).default(0),
});

export type SearchRequest = z.output<typeof searchFields> & { limit: number };
