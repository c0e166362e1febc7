// What the product API answers. Money is a decimal string, times are ISO 8601 and unknown is null.
import { text, time } from '@mannerly/text/records';
import { z } from 'zod';
import { offerRecord, offerTerms } from '../offers/fields.ts';
import { EXCLUSIONS } from './best-price.ts';

const store = z.string().describe('The store’s name.');

const offeredPrice = offerRecord
  .pick({ condition: true, licence: true })
  .extend({ offerId: z.number(), currency: z.string(), price: z.string(), store });

const productSummary = offerRecord.pick({ id: true, brand: true, gtin: true, image: true }).extend({
  name: z.string(),
  storeCount: z.number(),
  best: z
    .array(offeredPrice.extend({ availability: offerTerms.shape.availability, offerCount: z.number() }))
    .describe(
      'Per currency, the cheapest in stock, else the cheapest. Currencies in which it can be bought come first, then those with the most offers.',
    ),
});

export const searchAnswerSchema = z.object({
  products: z.array(productSummary),
  correctedTo: text.describe('The words that were searched for instead, when the query had a typo.'),
  nextOffset: z.number().nullable().describe('The `offset` of the next page.'),
});

/** The offer's record, less what only its reader and the matcher need. */
const listedOffer = offerRecord
  .omit({ sku: true, mpn: true, category: true, priceSource: true, confidence: true, seenAt: true })
  .extend({ name: z.string(), store });

const comparedOffer = listedOffer.extend({
  seenAt: time,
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

const pricePoint = offerTerms.extend({
  since: time,
  until: time.describe('If this is before the next `since`, the offer was withdrawn or stale in between.'),
  excluded: z
    .enum([...EXCLUSIONS, 'struck'])
    .nullable()
    .describe('Why it is left out of the chart. Only the admin gets struck prices.'),
});

const offerHistory = comparedOffer
  .pick({ source: true, store: true, licence: true, condition: true, hidden: true, seenAt: true })
  .extend({
    offerId: z.number(),
    prices: z.array(pricePoint).describe('Oldest first. The first may predate the period.'),
  });

export const historyAnswerSchema = z.object({ productId: z.number(), offers: z.array(offerHistory) });

export const nearMatchSchema = z.object({
  chance: z.number().describe('The matcher’s estimate that the two are one product, from 0 to 1.'),
  offer: listedOffer,
  other: listedOffer,
});

export type ProductSummary = z.infer<typeof productSummary>;
export type SearchAnswer = z.infer<typeof searchAnswerSchema>;
export type ComparedOffer = z.infer<typeof comparedOffer>;
export type LowestPrice = z.infer<typeof offeredPrice>;
export type ProductAnswer = z.infer<typeof productAnswerSchema>;
export type PricePoint = z.infer<typeof pricePoint>;
export type OfferHistory = z.infer<typeof offerHistory>;
export type HistoryAnswer = z.infer<typeof historyAnswerSchema>;
export type NearMatch = z.infer<typeof nearMatchSchema>;
