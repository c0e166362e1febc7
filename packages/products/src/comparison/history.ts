// What a product's offers asked over a period, judged at each moment by the rule for the best price.
import { groupBy, latest } from '@mannerly/platform';
import type { PriceRow } from '../storage/comparison/offers.ts';
import type { LowestPrice, OfferHistory } from './answers.ts';
import { type Quote, bestToBuy, exclusionOf } from './best-price.ts';
import type { ShownOffer } from './shown-offers.ts';

/** One price of one offer, for as long as it was seen. */
export interface Span extends Omit<PriceRow, 'until'> {
  offer: ShownOffer;
  until: Date;
}

/** The spans that reach into the period from `start`. A current offer's newest price holds until now. */
export function spansOf(offers: ShownOffer[], prices: PriceRow[], start: Date, now: Date): Span[] {
  const offersById = new Map(offers.map((offer) => [offer.id, offer]));

  return prices.flatMap((row) => {
    const offer = offersById.get(row.offerId)!;
    const until = latest(row.since, row.until ?? (offer.isCurrent ? now : offer.seenAt));

    return until >= start ? { ...row, offer, until } : [];
  });
}

interface PastQuote extends Quote {
  span: Span;
}

function quoteOf(span: Span, isCurrent: boolean): PastQuote {
  const { offer, price, currency, availability, priceKind } = span;
  const { id, source, condition } = offer;

  return { id, source, condition, price, currency, availability, priceKind, isCurrent, span };
}

/**
 * Gives a function for the offers' quotes at a time, to be asked in rising order of time. Outside its spans, an offer
 * has its nearest price: a wrong price is no more plausible because the other stores were read an hour later.
 */
function quotesOverTime(spans: Span[]): (time: number) => PastQuote[] {
  const counting = spans.filter((span) => !span.struck && !span.offer.hidden);
  const ahead = [...groupBy(counting, (span) => span.offerId).values()].map((own) => own.reverse());

  return (time) =>
    ahead.map((own) => {
      while (own.length > 1 && own.at(-2)!.since.getTime() <= time) own.pop();
      const span = own.at(-1)!;

      return quoteOf(span, span.since.getTime() <= time && time <= span.until.getTime());
    });
}

/** For each currency, the lowest that the best price has been from `start` to `now`. */
export function lowestPrices(spans: Span[], start: Date, now: Date): LowestPrice[] {
  const quotesAt = quotesOverTime(spans);
  const changes = spans.flatMap(({ since, until }) => [latest(since, start).getTime(), until.getTime() + 1]);
  const lowest = new Map<string, Span>();

  for (const time of [...new Set(changes)].filter((each) => each <= now.getTime()).sort((a, b) => a - b))
    for (const [currency, { span }] of bestToBuy(quotesAt(time)))
      if (Number(span.price) <= Number(lowest.get(currency)?.price ?? Infinity)) lowest.set(currency, span);

  return [...lowest]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([currency, { price, offer }]) => {
      const { id, store, condition, licence } = offer;

      return { currency, price: price!, offerId: id, store, condition, licence };
    });
}

/** Each offer's prices, with the reason why any of them does not count. */
export function historiesOf(spans: Span[], start: Date): OfferHistory[] {
  const quotesAt = quotesOverTime(spans);
  const exclusions = new Map(
    spans
      .toSorted((a, b) => a.since.getTime() - b.since.getTime())
      .map((span) => [span, exclusionOf(quoteOf(span, true), quotesAt(latest(span.since, start).getTime()))]),
  );

  return [...groupBy(spans, (span) => span.offer)].map(([offer, own]) => {
    const { id, source, store, licence, condition, hidden, seenAt } = offer;
    const prices = own.map((span) => {
      const { price, listPrice, currency, availability, priceKind, since, until } = span;

      return {
        price,
        listPrice,
        currency,
        availability,
        priceKind,
        since: since.toISOString(),
        until: until.toISOString(),
        excluded: span.struck ? ('struck' as const) : exclusions.get(span)!,
      };
    });

    return { offerId: id, source, store, licence, condition, hidden, prices, seenAt: seenAt.toISOString() };
  });
}
