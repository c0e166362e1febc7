import type { OfferHistory } from '@mannerly/products';

interface Change {
  time: number;
  offerId: number;
  /** Null from when it could not be bought. */
  price: number | null;
}

function changesOf({ offerId, prices }: OfferHistory, currency: string | null, isCurrent: boolean): Change[] {
  return prices.flatMap((point, at) => {
    const counts =
      point.price && point.currency === currency && point.availability !== 'out_of_stock' && !point.excluded;
    const [since, until] = [Date.parse(point.since), Date.parse(point.until)];
    const start = { offerId, time: since, price: counts ? Number(point.price) : null };
    const next = prices[at + 1];
    const goesOn = next ? Date.parse(next.since) <= until : isCurrent;

    // A price that was seen only once still gets a moment of its own.
    return goesOn ? start : [start, { offerId, time: Math.max(until, since + 1), price: null }];
  });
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

/**
 * Each store's lowest price at every time that anything changed. Null while it was not seen to sell. Its used goods
 * have a line of their own, named with their mark in `conditions`.
 */
export function pricesByStore(
  offers: OfferHistory[],
  period: { from: number; now: number },
  currency: string | null,
  current: Set<number>,
  conditions: Record<string, string> = {},
) {
  const lines = new Map<string, Change[]>();

  for (const offer of offers.filter(({ hidden }) => !hidden)) {
    const mark = conditions[offer.condition ?? 'new'];
    const name = mark ? `${offer.store} (${mark})` : offer.store;
    lines.set(name, [...(lines.get(name) ?? []), ...changesOf(offer, currency, current.has(offer.offerId))]);
  }

  const inPeriod = [...lines.values()].flat().map(({ time }) => Math.max(period.from, time));
  const times = [...new Set([...inPeriod, period.now])].toSorted((a, b) => a - b);
  const stores = [...lines].map(([name, changes]) => ({ name, values: lowestAt(times, changes) }));

  return { times, stores: stores.filter(({ values }) => values.some((value) => value !== null)) };
}
