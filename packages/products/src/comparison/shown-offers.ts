import type { Queryable } from '@mannerly/db';
import { DAY, after, groupBy } from '@mannerly/platform';
import { conditionInTitle } from '../matching/traits.ts';
import { isStale } from '../offers/freshness.ts';
import { type OfferRow, offersOfProducts } from '../storage/comparison/offers.ts';
import type { Quote } from './best-price.ts';

/** Who is asking, and when. Only the admin sees sources whose licence forbids passing their data on. */
export interface Viewer {
  now: Date;
  admin: boolean;
}

export interface ShownOffer extends OfferRow, Pick<Quote, 'isCurrent'> {
  stale: boolean;
}

/** An older price says too little about what is plausible today. */
export const PRICES_MATTER_MS = 30 * DAY;

function shown(row: OfferRow, now: Date): ShownOffer {
  const stale = isStale(row, now);

  return {
    ...row,
    // Many shops say so only in the title, and the product may go by another offer's.
    condition:
      (row.condition ?? 'new') === 'new' ? (conditionInTitle(row.name) ?? row.condition) : row.condition,
    stale,
    isCurrent: !stale && !row.withdrawnAt,
  };
}

/** Each product's offers that the viewer may see, oldest first, withdrawn ones too. A product with none is left out. */
export async function shownOffers(
  db: Queryable,
  productIds: number[],
  { now, admin }: Viewer,
): Promise<Map<number, ShownOffer[]>> {
  const rows = await offersOfProducts(db, productIds, admin);

  return groupBy(
    rows.map((row) => shown(row, now)),
    (offer) => offer.productId,
  );
}

/** Those of a product's offers from which its best price is chosen, or by which that is judged. */
export function quotesOf(offers: ShownOffer[], now: Date): ShownOffer[] {
  const oldest = after(now, -PRICES_MATTER_MS);

  return offers.filter((offer) => !offer.hidden && offer.seenAt >= oldest);
}

export function isListed(offer: ShownOffer): boolean {
  return !offer.hidden && !offer.withdrawnAt;
}
