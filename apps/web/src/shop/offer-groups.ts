import type { ComparedOffer } from '@mannerly/products';

export type OfferOrder = 'price' | 'total';

/** Those that cannot be had at their price come last. An unknown delivery is never taken for a free one. */
function byTotal(a: ComparedOffer, b: ComparedOffer): number {
  const rank = ({ stale, excluded, price, availability, total }: ComparedOffer) =>
    (stale || excluded || !price ? 4 : 0) +
    (availability === 'out_of_stock' ? 2 : 0) +
    (total === null ? 1 : 0);

  return rank(a) - rank(b) || Number(a.total) - Number(b.total);
}

/** The offers in one currency, new goods apart from used ones. They come in the order of their own prices. */
export function offerGroups(offers: ComparedOffer[], currency: string | undefined, order: OfferOrder) {
  const shown = offers.filter((offer) => !offer.price || (offer.currency ?? currency) === currency);
  if (order === 'total') shown.sort(byTotal);

  const isNew = ({ condition }: ComparedOffer) => (condition ?? 'new') === 'new';

  return { fresh: shown.filter(isNew), used: shown.filter((offer) => !isNew(offer)) };
}
