import { z } from 'zod';

const selector = z.string().trim().min(1).max(500).optional();

/** A store's own CSS selectors. What one finds overrides the general reading of that field. */
export const storeSelectors = z.strictObject({
  name: selector,
  price: selector,
  listPrice: selector,
  availability: selector,
  gtin: selector,
  sku: selector,
  mpn: selector,
  brand: selector,
  image: selector,
});

export type StoreSelectors = z.infer<typeof storeSelectors>;
