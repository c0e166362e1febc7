import type { OfferHistory } from '@mannerly/products';

function priceAt(
  { prices, seenAt }: OfferHistory,
  time: number,
  currency: string,
  isCurrent: boolean,
): number | null {
  const point = prices.findLast(({ since }) => Date.parse(since) <= time);
  const couldBeBought = point?.price && point.currency === currency && point.availability !== 'out_of_stock';

  return couldBeBought && (isCurrent || time < Date.parse(seenAt)) ? Number(point.price) : null;
}

/** Each store's lowest price at every time that anything changed. Null while it had nothing to sell. */
export function pricesByStore(
  offers: OfferHistory[],
  period: { from: number; now: number },
  currency: string,
  current: Set<number>,
) {
  const changes = offers.flatMap(({ offerId, prices, seenAt }) => [
    ...prices.map((point) => point.since),
    ...(current.has(offerId) ? [] : [seenAt]),
  ]);
  const inPeriod = changes.map((time) => Math.max(period.from, Date.parse(time)));
  const times = [...new Set([...inPeriod, period.now])].toSorted((a, b) => a - b);

  const stores = [...new Set(offers.map((offer) => offer.store))].map((name) => {
    const own = offers.filter((offer) => offer.store === name);
    const values = times.map((time) => {
      const prices = own.flatMap((offer) => priceAt(offer, time, currency, current.has(offer.offerId)) ?? []);

      return prices.length > 0 ? Math.min(...prices) : null;
    });

    return { name, values };
  });

  return { times, stores: stores.filter(({ values }) => values.some((value) => value !== null)) };
}
