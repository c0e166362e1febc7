// What the product API answers. Money is a decimal string, times are ISO 8601 and unknown is null.
import { money, text, time } from '@mannerly/text/records';
import * as z from 'zod';
import { offerRecord, offerTerms } from '../offers/fields.ts';
import { EXCLUSIONS } from './best-price.ts';

const store = z.string().describe('The store’s name.');

const offeredPrice = offerRecord
  .pick({ condition: true, licence: true })
  .extend({ offerId: z.number(), currency: z.string(), price: z.string(), store });

const named = z.object({ id: z.number(), name: z.string() });

const drop = z.object({
  currency: z.string(),
  price: z.string(),
  from: z.string().describe('The lowest best price in the 30 days before.'),
  share: z.number().describe('How much of `from` is saved, from 0 to 1.'),
});

const productSummary = offerRecord.pick({ id: true, brand: true, gtin: true, image: true }).extend({
  name: z.string(),
  storeCount: z.number(),
  best: z
    .array(offeredPrice.extend({ availability: offerTerms.shape.availability, offerCount: z.number() }))
    .describe(
      'Per currency, the cheapest in stock, else the cheapest. Currencies in which it can be bought come first, then those with the most offers.',
    ),
  drop: drop.nullable().describe('Set if the best price fell below its 30-day low within the last day.'),
});

const facet = z.array(
  z.object({ value: z.string().describe('What to filter by.'), name: z.string(), count: z.number() }),
);

export const searchAnswerSchema = z.object({
  products: z.array(productSummary),
  correctedTo: text.describe('The words that were searched for instead, when the query had a typo.'),
  nextOffset: z.number().nullable().describe('The `offset` of the next page.'),
  total: z.number(),
  totalIsCapped: z
    .boolean()
    .describe('There are more than `total`, and the facets’ counts are estimates from a random sample.'),
  currency: text.describe('The currency in which prices were sorted and bounded.'),
  facets: z.object({
    categories: facet.describe('The top categories, or the children of the chosen one.'),
    brands: facet,
    stores: facet,
    currencies: facet,
  }),
});

export const suggestionsSchema = z.object({
  products: z.array(named.extend({ image: text })),
  categories: z.array(named),
});

export const categorySchema = named.extend({
  count: z.number().describe('The products in it and below it that the public can see.'),
  formerIds: z.array(z.number()).describe('The categories that were merged into it.'),
  get children() {
    return z.array(categorySchema);
  },
});

export const categoryAnswerSchema = named.extend({
  above: z.array(named).describe('From the top of the tree down.'),
  children: z.array(named.extend({ count: z.number() })),
});

export const storeAnswerSchema = offerRecord
  .pick({ licence: true })
  .extend({ id: z.string(), name: z.string(), url: z.string() });

/** The offer's record, less what only its reader and the matcher need. */
const listedOffer = offerRecord
  .omit({ sku: true, mpn: true, category: true, priceSource: true, confidence: true, seenAt: true })
  .extend({ name: z.string(), store });

const comparedOffer = listedOffer.extend({
  seenAt: time,
  link: z.string().describe('`url` with the store’s link parameters.'),
  shipping: money.describe('The offer’s own delivery cost, or else the one that the store’s rule gives.'),
  total: money.describe('The price with delivery. Null if either is unknown.'),
  unitPrice: z.object({ price: z.string(), unit: z.enum(['kg', 'l']) }).nullable(),
  stale: z.boolean().describe('Long overdue for a visit. It is listed last and counts toward nothing.'),
  excluded: z.enum(EXCLUSIONS).nullable().describe('Why its price is never the best and sends no alert.'),
  hidden: z.boolean(),
  matchReason: text.describe('Why it joined this product.'),
  restricted: z.boolean().describe('Its licence forbids passing it on, so only the admin is shown it.'),
});

export const productAnswerSchema = productSummary.extend({
  categories: z.array(named).describe('From the top of the tree down to its own.'),
  variants: z
    .array(named.extend({ label: z.string().describe('The words that tell it from the others.') }))
    .describe('Its other sizes and colours.'),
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
export type Drop = z.infer<typeof drop>;
export type Facet = z.infer<typeof facet>;
export type Suggestions = z.infer<typeof suggestionsSchema>;
export type CategoryAnswer = z.infer<typeof categoryAnswerSchema>;
export type Category = z.infer<typeof categorySchema>;
export type StoreAnswer = z.infer<typeof storeAnswerSchema>;
export type ComparedOffer = z.infer<typeof comparedOffer>;
export type LowestPrice = z.infer<typeof offeredPrice>;
export type ProductAnswer = z.infer<typeof productAnswerSchema>;
export type PricePoint = z.infer<typeof pricePoint>;
export type OfferHistory = z.infer<typeof offerHistory>;
export type HistoryAnswer = z.infer<typeof historyAnswerSchema>;
export type NearMatch = z.infer<typeof nearMatchSchema>;
