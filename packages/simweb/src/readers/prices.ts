import { type ReaderCheck, alertIn, isPriceAlert, isSummary, nameOf, timeOf } from './check.ts';
import type { ShownPrice, ShownProduct } from './received.ts';
import { type Listing, type Price, type Truth, isSameAmount, isWithin, showablePrices } from './truth.ts';

export const isPriceOf = ({ amount }: Price, { price, currency }: Partial<ShownPrice>) =>
  currency === 'EUR' && isSameAmount(amount, price ?? null);

const printed = (prices: Partial<ShownPrice>[]) =>
  prices.map(({ price, currency }) => `${price} ${currency}`).join(' and ') || 'nothing';

export const listingsOf = (name: string | undefined, { listings }: Truth) =>
  listings.filter((listing) => listing.name === name);

/** A store's offers that are presented as current. */
export function offersShown({ source, name }: Listing, products: ShownProduct[]) {
  return products
    .filter((product) => product.name === name)
    .flatMap(({ offers }) => offers)
    .filter((offer) => offer.source === source && !offer.stale && offer.price !== null);
}

export const showsRealPrices: ReaderCheck = function* ({ listings }, { productLists, stops }) {
  for (const { at, products } of productLists) {
    for (const listing of listings) {
      if (stops.some((stop) => stop.source === listing.source && stop.at <= at)) continue;

      const showable = showablePrices(listing, at);
      const offers = offersShown(listing, products);
      const isRight =
        offers.length === 0
          ? showable.some(({ amount, absurd }) => amount === null || absurd)
          : offers.length === 1 && showable.some((price) => isPriceOf(price, offers[0]!));

      if (!isRight) {
        const real = showable.at(-1)?.amount ?? 'nothing';

        yield [
          25,
          `${listing.name} at ${listing.source} showed ${printed(offers)} at ${timeOf(at)}, not ${real}`,
        ];
      }
    }
  }
};

/** The cheapest in stock among a product's own current offers, leaving out what no shopper can pay. */
function payableBest({ offers }: ShownProduct, absurd: Price[]): ShownPrice | undefined {
  return offers
    .filter((offer) => !offer.stale && offer.availability === 'in_stock' && offer.currency === 'EUR')
    .filter((offer) => offer.price !== null && !absurd.some((price) => isPriceOf(price, offer)))
    .toSorted((one, other) => Number(one.price) - Number(other.price))[0];
}

export const picksAPayableBest: ReaderCheck = function* (truth, { productLists }) {
  for (const { at, products } of productLists) {
    for (const product of products) {
      const listings = listingsOf(product.name, truth);
      const prices = listings.flatMap((listing) => listing.prices).filter(({ from }) => from <= at);
      const absurd = prices.filter((price) => price.absurd);
      const best = payableBest(product, absurd);
      if (!best) continue;

      const about = `${product.name} at ${timeOf(at)}`;
      const inEuros = (shown: ShownPrice[]) => shown.filter(({ currency }) => currency === 'EUR');

      for (const [where, shown] of Object.entries({ card: product.card.best, page: product.best })) {
        if (!inEuros(shown).some(({ price }) => isSameAmount(price, best.price)))
          yield [30, `the ${where} of ${about} had ${printed(shown)} as the best, not ${best.price}`];
      }

      const [low] = inEuros(product.lowest30Days);
      const wasPayable = low && prices.some((price) => !price.absurd && isPriceOf(price, low));
      if (!wasPayable || Number(low.price) > Number(best.price))
        yield [30, `${about} had a 30-day low of ${printed(product.lowest30Days)}`];

      if (
        listings.every(({ used }) => used) &&
        !product.card.best.every(({ condition }) => condition === 'used')
      )
        yield [30, `the card of ${about} did not say that it is used`];
    }
  }
};

export const alertsOnlyToRealPrices: ReaderCheck = function* (truth, { events }) {
  for (const { at, data } of events.filter(isPriceAlert)) {
    const listing = listingsOf(data.name, truth).find(({ source }) => source === data.source);
    const price = listing && showablePrices(listing, at).find((each) => isPriceOf(each, data));
    const alert = `an alert at ${timeOf(at)} gave ${printed([data])} for ${data.name} at ${data.source}`;

    if (!price) yield [25, `${alert}, which was not its price`];
    else if (price.absurd) yield [30, `${alert}, which no shopper can pay`];
  }
};

export const alertsToEachNewLow: ReaderCheck = function* (truth, received) {
  const shoppers = received.phones.filter(({ follows, target }) => follows === 'products' && !target);

  for (const { name, source, prices } of truth.listings) {
    const allPrices = listingsOf(name, truth).flatMap((listing) => listing.prices);

    for (const low of prices.filter(({ newLow }) => newLow)) {
      const window = { from: low.from, until: low.shownBy };
      const isUndercut = allPrices.some(
        ({ from, amount }) => isWithin(from, window) && Number(amount ?? Infinity) < Number(low.amount),
      );
      if (isUndercut) continue;

      for (const phone of shoppers) {
        const isTold = phone.pushes
          .filter(({ at }) => isWithin(at, window))
          .some((push) => {
            const alert = alertIn(push, received)?.data;

            return alert ? alert.name === name && isPriceOf(low, alert) : isSummary(push, truth, received);
          });

        if (!isTold)
          yield [
            30,
            `${nameOf(phone)} was not told that ${name} fell to ${low.amount} at ${source} at ${timeOf(low.from)}`,
          ];
      }
    }
  }
};
