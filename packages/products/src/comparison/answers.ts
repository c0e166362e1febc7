import { licenceSchema as licence } from '@mannerly/polling';
import { z } from 'zod';
import { EXCLUSIONS } from './best-price.ts';

// What the product API answers. Money is a decimal string, times are ISO 8601 and unknown is null.

const text = z.string().nullable();
const availability = z.enum(['in_stock', 'out_of_stock', 'preorder', 'unknown']);
const terms = { price: text, listPrice: text, currency: text, availability, priceKind: z.string() };
const storeFields = { source: z.string(), store: z.string(), licence };

const offeredPrice = z.object({
  offerId: z.number(),
  currency: z.string(),
  price: z.string(),
  condition: text,
  store: z.string(),
  licence,
});

const productSummary = z.object({
  id: z.number(),
  name: z.string(),
  brand: text,
  gtin: text,
  image: text,
  storeCount: z.number(),
  best: z
    .array(offeredPrice.extend({ availability, offerCount: z.number() }))
    .describe(
      'Per currency, the cheapest in stock, else the cheapest. Currencies in which it can be bought come first, then those with the most offers.',
    ),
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
  excluded: z.enum(EXCLUSIONS).nullable().describe('Why its price is never the best and sends no alert.'),
  hidden: z.boolean(),
  matchReason: text.describe('Why it joined this product.'),
  restricted: z.boolean().describe('Its licence forbids passing it on, so only the admin is shown it.'),
});

export const productAnswerSchema = productSummary.extend({
  offers: z
    .array(comparedOffer)
    .describe(
      'By currency as in `best`; then in stock first, and cheapest first. Unranked offers come last.',
    ),
  hiddenOffers: z
    .array(comparedOffer)
    .describe('Those that the operator has hidden. Only the admin gets any.'),
  lowest30Days: z
    .array(offeredPrice)
    .describe('Per currency, the lowest best price at which it could be bought.'),
  topic: z
    .string()
    .describe('What to subscribe to for its alerts. With a target price, add `:` and the currency.'),
});

const pricePoint = z.object({
  ...terms,
  since: z.string(),
  until: z
    .string()
    .describe('If this is before the next `since`, the offer was withdrawn or stale in between.'),
  excluded: z
    .enum([...EXCLUSIONS, 'struck'])
    .nullable()
    .describe('Why it is left out of the chart. Only the admin gets struck prices.'),
});

const offerHistory = z.object({
  offerId: z.number(),
  ...storeFields,
  condition: text,
  hidden: z.boolean(),
  prices: z.array(pricePoint).describe('Oldest first. The first may predate the period.'),
  seenAt: z.string(),
});

export const historyAnswerSchema = z.object({ productId: z.number(), offers: z.array(offerHistory) });

export type ProductSummary = z.infer<typeof productSummary>;
export type SearchAnswer = z.infer<typeof searchAnswerSchema>;
export type ComparedOffer = z.infer<typeof comparedOffer>;
export type LowestPrice = z.infer<typeof offeredPrice>;
export type ProductAnswer = z.infer<typeof productAnswerSchema>;
export type PricePoint = z.infer<typeof pricePoint>;
export type OfferHistory = z.infer<typeof offerHistory>;
export type HistoryAnswer = z.infer<typeof historyAnswerSchema>;
