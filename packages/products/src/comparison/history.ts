// What a product's offers asked over a period, judged at each moment by the rule for the best price.
import { groupBy, latest } from '@mannerly/platform';
import type { PriceRow } from '../storage/comparison/offers.ts';
import type { LowestPrice, OfferHistory } from './answers.ts';
import { type Quote, bestToBuy, canBeBought, exclusionsAmong, mayHoldOutlier } from './best-price.ts';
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

const holdsAt = (span: Span, time: number) => span.since.getTime() <= time && time <= span.until.getTime();

/**
 * Gives a function for the offers' quotes at a time. Outside its spans, an offer has its nearest price: a wrong price
 * is no more plausible because the other stores were read an hour later.
 */
function quotesOverTime(spans: Span[]): (time: number) => PastQuote[] {
  const counting = spans.filter((span) => !span.struck && !span.offer.hidden);
  const byOffer = [...groupBy(counting, (span) => span.offerId).values()];

  return (time) =>
    byOffer.map((own) => {
      const span = own.findLast(({ since }) => since.getTime() <= time) ?? own[0]!;

      return quoteOf(span, holdsAt(span, time));
    });
}

/** For each currency, the lowest that the best price has been from `start` to `now`, and who last had it. */
export function lowestPrices(spans: Span[], start: Date, now: Date): LowestPrice[] {
  const quotesAt = quotesOverTime(spans);
  const changes = spans.flatMap(({ since, until }) => [latest(since, start).getTime(), until.getTime() + 1]);
  const lowest = new Map<string | null, Span>();
  const isLower = ({ price, currency }: Span) =>
    Number(price) < Number(lowest.get(currency)?.price ?? Infinity);
  let lower = spans.filter(canBeBought);

  for (const time of [...new Set(changes)].filter((each) => each <= now.getTime()).sort((a, b) => b - a)) {
    // Ranking is dear, and a product that many stores sell has thousands of changes.
    if (!lower.some((span) => holdsAt(span, time))) continue;

    for (const [currency, { span }] of bestToBuy(quotesAt(time)))
      if (isLower(span)) lowest.set(currency, span);
    lower = lower.filter(isLower);
  }

  return [...lowest.values()]
    .sort((a, b) => a.currency!.localeCompare(b.currency!))
    .map(({ currency, price, offer }) => {
      const { id, store, condition, licence } = offer;

      return { currency: currency!, price: price!, offerId: id, store, condition, licence };
    });
}

/** Each offer's prices, with the reason why any of them does not count. */
export function historiesOf(spans: Span[], start: Date): OfferHistory[] {
  const quotesAt = quotesOverTime(mayHoldOutlier(spans) ? spans : []);
  const exclusionOf = (span: Span) =>
    exclusionsAmong(quotesAt(latest(span.since, start).getTime()))(quoteOf(span, true));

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
        excluded: span.struck ? ('struck' as const) : exclusionOf(span),
      };
    });

    return { offerId: id, source, store, licence, condition, hidden, prices, seenAt: seenAt.toISOString() };
  });
}
