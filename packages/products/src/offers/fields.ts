import { licenceSchema } from '@mannerly/polling';
import { money, text, time } from '@mannerly/text/records';
import * as z from 'zod';

/**
 * What a page or a catalog says about an offer. Each field is a column of `offers`, and storing, export and CSV
 * follow from this list.
 */
export const offerFields = z.object({
  url: z.string(),
  name: text,
  price: money,
  listPrice: money,
  currency: text,
  availability: z.enum(['in_stock', 'out_of_stock', 'preorder', 'unknown']),
  gtin: text,
  sku: text,
  mpn: text,
  brand: text,
  image: text,
  category: text,
  seller: text,
  shipping: money,
  condition: z.enum(['new', 'used', 'refurbished']).nullable(),
  priceSource: text,
  confidence: z.number().nullable().describe('How sure the reader is of the price, from 0 to 1.'),
  priceKind: z
    .enum(['outright', 'contract', 'upfront'])
    .describe('Further payments follow a contract price, or one that is only paid up front.'),
});

/** Users' scripts read CSV columns by their place, so a new field of this record or of a price's goes last. */
export const offerRecord = z.object({
  id: z.number(),
  source: z.string(),
  productId: z.number(),
  ...offerFields.omit({ confidence: true, priceKind: true }).shape,
  seenAt: time,
  licence: licenceSchema,
  ...offerFields.pick({ confidence: true, priceKind: true }).shape,
});

/** The fields whose change is a new row of price history. */
export const offerTerms = offerFields.pick({
  price: true,
  listPrice: true,
  currency: true,
  availability: true,
  priceKind: true,
});

export const priceRecord = z.object({
  offerId: z.number(),
  ...offerTerms.omit({ priceKind: true }).shape,
  since: time,
  ...offerRecord.pick({
    source: true,
    licence: true,
    productId: true,
    url: true,
    name: true,
    priceKind: true,
  }).shape,
  until: time.describe('The next change, or else the last time that this price was seen.'),
});

export type PriceKind = z.output<typeof offerFields>['priceKind'];
export type StoredOffer = z.output<typeof offerRecord>;
export type StoredPrice = z.output<typeof priceRecord>;
