import { licenceSchema as licence } from '@mannerly/polling';
import { z } from 'zod';

// What the product API answers. Money is a decimal string, times are ISO 8601 and unknown is null.

const text = z.string().nullable();
const availability = z.enum(['in_stock', 'out_of_stock', 'preorder', 'unknown']);
const terms = { price: text, listPrice: text, currency: text, availability };
const storeFields = { source: z.string(), store: z.string(), licence };

const priceRange = z.object({
  currency: z.string(),
  price: z.string().describe('The cheapest in stock, else the cheapest.'),
  availability,
  store: z.string(),
  licence,
  offerCount: z.number(),
});

const productSummary = z.object({
  id: z.number(),
  name: z.string(),
  brand: text,
  gtin: text,
  image: text,
  storeCount: z.number(),
  best: z
    .array(priceRange)
    .describe('One per currency, that with the most offers first. They are never compared.'),
});

export const searchAnswerSchema = z.object({
  products: z.array(productSummary),
  correctedTo: text.describe('The words that were searched for instead, when the query had a typo.'),
  nextOffset: z.number().nullable().describe('The `offset` of the next page.'),
});

const comparedOffer = z.object({
  id: z.number(),
  productId: z.number(),
  ...storeFields,
  url: z.string(),
  name: z.string(),
  brand: text,
  gtin: text,
  image: text,
  ...terms,
  shipping: text,
  seller: text,
  condition: text,
  seenAt: z.string(),
  stale: z.boolean().describe('Long overdue for a visit. It is listed last and counts toward nothing.'),
  matchReason: text.describe('Why it joined this product.'),
  restricted: z.boolean().describe('Its licence forbids passing it on, so only the admin is shown it.'),
});

const lowestPrice = z.object({
  currency: z.string(),
  price: z.string(),
  store: z.string(),
  offerId: z.number(),
  licence,
});

export const productAnswerSchema = productSummary.extend({
  offers: z
    .array(comparedOffer)
    .describe('By currency as in `best`; then in stock first, and cheapest first.'),
  lowest30Days: z.array(lowestPrice).describe('Per currency, the lowest price at which it could be bought.'),
  topic: z
    .string()
    .describe('What to subscribe to for its alerts. With a target price, add `:` and the currency.'),
});

const pricePoint = z.object({ ...terms, since: z.string() });

const offerHistory = z.object({
  offerId: z.number(),
  ...storeFields,
  prices: z
    .array(pricePoint)
    .describe(
      'Oldest first. Each holds until the next, and the last until `seenAt`. The first may predate the period.',
    ),
  seenAt: z.string(),
});

export const historyAnswerSchema = z.object({ productId: z.number(), offers: z.array(offerHistory) });

export type ProductSummary = z.infer<typeof productSummary>;
export type SearchAnswer = z.infer<typeof searchAnswerSchema>;
export type ComparedOffer = z.infer<typeof comparedOffer>;
export type LowestPrice = z.infer<typeof lowestPrice>;
export type ProductAnswer = z.infer<typeof productAnswerSchema>;
export type PricePoint = z.infer<typeof pricePoint>;
export type OfferHistory = z.infer<typeof offerHistory>;
export type HistoryAnswer = z.infer<typeof historyAnswerSchema>;
