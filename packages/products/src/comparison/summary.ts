import type { ProductSummary } from './answers.ts';
import { rankings } from './best-price.ts';
import { type ShownOffer, isListed, quotesOf } from './shown-offers.ts';

export function nameOf(offers: ShownOffer[]): string {
  return (offers.find(isListed) ?? offers[0]!).name;
}

/** A product is described by the offers that the viewer may see, so nothing leaks from the others. */
export function summaryOf(id: number, offers: ShownOffer[], now: Date): ProductSummary {
  const listed = offers.filter(isListed);
  const describing = listed.length > 0 ? listed : offers;
  const first = (field: 'brand' | 'gtin' | 'image') =>
    describing.find((offer) => offer[field])?.[field] ?? null;

  return {
    id,
    name: nameOf(offers),
    brand: first('brand'),
    gtin: first('gtin'),
    image: first('image'),
    storeCount: new Set(listed.filter((offer) => !offer.stale).map((offer) => offer.source)).size,
    drop: null,
    best: rankings(quotesOf(offers, now)).map(([best, ...others]) => ({
      offerId: best.id,
      currency: best.currency!,
      price: best.price!,
      availability: best.availability,
      condition: best.condition,
      store: best.store,
      licence: best.licence,
      offerCount: 1 + others.length,
    })),
  };
}
