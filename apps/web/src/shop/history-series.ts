import type { OfferHistory } from '@mannerly/products';

interface Change {
  time: number;
  store: string;
  offerId: number;
  /** Null from when it could not be bought. */
  price: number | null;
}

function changesOf(
  { offerId, store, prices, seenAt }: OfferHistory,
  currency: string,
  isCurrent: boolean,
): Change[] {
  const changes = prices.map((point) => {
    const couldBeBought = point.price && point.currency === currency && point.availability !== 'out_of_stock';

    return {
      store,
      offerId,
      time: Date.parse(point.since),
      price: couldBeBought ? Number(point.price) : null,
    };
  });

  return isCurrent ? changes : [...changes, { store, offerId, time: Date.parse(seenAt), price: null }];
}

function lowestAt(times: number[], changes: Change[]): (number | null)[] {
  const prices = new Map<number, number>();
  const ahead = changes.toSorted((a, b) => a.time - b.time).toReversed();

  return times.map((time) => {
    while (ahead.length > 0 && ahead.at(-1)!.time <= time) {
      const { offerId, price } = ahead.pop()!;
      prices.set(offerId, price ?? Infinity);
    }
    const lowest = Math.min(...prices.values());

    return lowest === Infinity ? null : lowest;
  });
}

/** Each store's lowest price at every time that anything changed. Null while it had nothing to sell. */
export function pricesByStore(
  offers: OfferHistory[],
  period: { from: number; now: number },
  currency: string,
  current: Set<number>,
) {
  const changes = offers.flatMap((offer) => changesOf(offer, currency, current.has(offer.offerId)));
  const inPeriod = changes.map(({ time }) => Math.max(period.from, time));
  const times = [...new Set([...inPeriod, period.now])].toSorted((a, b) => a - b);

  const stores = [...new Set(offers.map((offer) => offer.store))].map((name) => ({
    name,
    values: lowestAt(
      times,
      changes.filter((change) => change.store === name),
    ),
  }));

  return { times, stores: stores.filter(({ values }) => values.some((value) => value !== null)) };
}
