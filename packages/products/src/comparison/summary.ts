import type { Drop, ProductSummary } from './answers.ts';
import { rankings } from './best-price.ts';
import { type ShownOffer, isListed, quotesOf } from './shown-offers.ts';

/** A product is described by the operator, or else by the offers that the viewer may see, so nothing leaks from the others. */
export function descriptionOf(
  offers: ShownOffer[],
): Pick<ProductSummary, 'id' | 'name' | 'brand' | 'gtin' | 'image'> {
  const listed = offers.filter(isListed);
  const describing = listed.length > 0 ? listed : offers;
  const { productId, name, editedName, editedImage } = describing[0]!;
  const first = (field: 'brand' | 'gtin' | 'image') =>
    describing.find((offer) => offer[field])?.[field] ?? null;

  return {
    id: productId,
    name: editedName ?? name,
    brand: first('brand'),
    gtin: first('gtin'),
    image: editedImage ?? first('image'),
  };
}

export function storeCountOf(offers: ShownOffer[]): number {
  return new Set(offers.filter((offer) => isListed(offer) && !offer.stale).map((offer) => offer.source)).size;
}

export function summaryOf(offers: ShownOffer[], drop: Drop | undefined, now: Date): ProductSummary {
  return {
    ...descriptionOf(offers),
    storeCount: storeCountOf(offers),
    drop: drop ?? null,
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
