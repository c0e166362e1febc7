import { groupBy } from '@mannerly/platform';
import type { ProductSummary } from './answers.ts';
import { type ShownOffer, byRank } from './shown-offers.ts';

const isRanked = (offer: ShownOffer) => !offer.stale && offer.price !== null && offer.currency !== null;

/** A ranking per currency, the longest first. */
function rankings(offers: ShownOffer[]): ShownOffer[][] {
  return [...groupBy(offers.filter(isRanked), (offer) => offer.currency).values()]
    .map((ranking) => ranking.sort(byRank))
    .sort((a, b) => b.length - a.length);
}

/** The rankings one after another, then the offers that have no place in any. */
export function inOrder(offers: ShownOffer[]): ShownOffer[] {
  const unranked = offers.filter((offer) => !isRanked(offer));

  return [...rankings(offers).flat(), ...unranked.sort((a, b) => Number(a.stale) - Number(b.stale))];
}

/** A product is described by the offers that the viewer may see, so nothing leaks from the others. */
export function summaryOf(id: number, offers: ShownOffer[]): ProductSummary {
  const first = (field: 'brand' | 'gtin' | 'image') => offers.find((offer) => offer[field])?.[field] ?? null;

  return {
    id,
    name: offers[0]!.name,
    brand: first('brand'),
    gtin: first('gtin'),
    image: first('image'),
    storeCount: new Set(offers.filter((offer) => !offer.stale).map((offer) => offer.source)).size,
    best: rankings(offers).map((ranking) => {
      const { currency, price, availability, store, licence } = ranking[0]!;

      return { currency: currency!, price: price!, availability, store, licence, offerCount: ranking.length };
    }),
  };
}
