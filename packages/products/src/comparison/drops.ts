// The day's real drops: measured against what the product has cost, and never against a shop's struck price.
import type { Queryable } from '@mannerly/db';
import { DAY, after, groupBy } from '@mannerly/platform';
import { offersRepricedSince, pricesSince } from '../storage/comparison/offers.ts';
import type { Drop } from './answers.ts';
import { bestToBuy, isNew } from './best-price.ts';
import { type Span, lowestPrices, spansOf } from './history.ts';
import { type ShownOffer, quotesOf } from './shown-offers.ts';

const LOW_OF_MS = 30 * DAY;

export type DatedDrop = Drop & { since: Date };

/** The best offer must have changed its own price, or every store that is added would look like a sale. */
function dropOf(best: ShownOffer, spans: Span[], now: Date): DatedDrop | [] {
  const own = spans.filter((span) => span.offerId === best.id);
  const before = own.findLastIndex((span) => Number(span.price) !== Number(best.price));
  const since = own[before + 1]?.since;
  if (before < 0 || !since || since <= after(now, -DAY)) return [];

  const start = after(since, -LOW_OF_MS);
  const alike = spans.filter((span) => span.until >= start && isNew(span.offer) === isNew(best));
  const low = lowestPrices(alike, start, after(since, -1)).find(({ currency }) => currency === best.currency);
  if (!low || Number(low.price) <= Number(best.price)) return [];

  const share = 1 - Number(best.price) / Number(low.price);

  return { currency: low.currency, price: best.price!, from: low.price, share, since };
}

/** Takes each product as its offers, and gives its drop in each currency that has one. */
export async function dropsOf(
  db: Queryable,
  products: ShownOffer[][],
  now: Date,
): Promise<Map<ShownOffer[], DatedDrop[]>> {
  const bests = new Map(products.map((offers) => [offers, [...bestToBuy(quotesOf(offers, now)).values()]]));
  const bestIds = [...bests.values()].flat().map((offer) => offer.id);
  const repriced = await offersRepricedSince(db, bestIds, after(now, -DAY));
  const changed = products.filter((offers) => bests.get(offers)!.some((best) => repriced.has(best.id)));
  if (changed.length === 0) return new Map();

  const start = after(now, -DAY - LOW_OF_MS);
  const offerIds = [...new Set(changed.flat().map((offer) => offer.id))];
  const prices = groupBy(await pricesSince(db, offerIds, start), (row) => row.offerId);

  return new Map(
    changed.map((offers) => {
      const spans = spansOf(
        offers,
        offers.flatMap(({ id }) => prices.get(id) ?? []),
        start,
        now,
      );

      return [offers, bests.get(offers)!.flatMap((best) => dropOf(best, spans, now))];
    }),
  );
}
