import { type ReaderCheck, timeOf } from './check.ts';
import { isPriceOf, offersShown } from './prices.ts';
import type { ShownHistory } from './received.ts';

/** The stretches that a chart of this history draws. */
function stretchesOf({ prices, seenAt }: ShownHistory) {
  return prices
    .map((point, index) => ({
      ...point,
      from: Date.parse(point.since),
      until: Date.parse(point.until ?? prices[index + 1]?.since ?? seenAt),
    }))
    .filter(({ price }) => price !== null);
}

export const chartsWhatWasSeen: ReaderCheck = function* ({ listings }, { histories, productLists }) {
  for (const listing of listings) {
    const about = `the history of ${listing.name} at ${listing.source}`;
    const offers = histories
      .filter(({ name }) => name === listing.name)
      .flatMap((history) => history.offers)
      .filter(({ source }) => source === listing.source);
    const stretches = offers.flatMap(stretchesOf);
    const shown = productLists.flatMap(({ products }) => offersShown(listing, products));

    if (offers.length > 1) yield [31, `${about} is split among ${offers.length} offers`];

    for (const stretch of stretches) {
      if (!listing.prices.some((price) => isPriceOf(price, stretch)))
        yield [31, `${about} has ${stretch.price} ${stretch.currency}, which was never its price`];
    }

    for (const [index, price] of listing.prices.entries()) {
      if (price.amount === null) {
        const backAt = listing.prices[index + 1]?.from ?? Infinity;

        if (
          price.shownBy < backAt &&
          stretches.some(({ from, until }) => from < backAt && until > price.shownBy)
        )
          yield [31, `${about} has no gap at ${timeOf(price.shownBy)}`];
      } else if (!price.absurd && shown.some((offer) => isPriceOf(price, offer))) {
        if (!stretches.some((stretch) => isPriceOf(price, stretch)))
          yield [31, `${about} has lost ${price.amount}`];
      }
    }
  }
};
