// Which changes of offers are news, and to whom. A store's followers and webhooks hear of every drop and every
// return to stock. A product's followers hear only when its best price gets better.
import type { NewEvent } from '@mannerly/alerts';
import { DAY, after } from '@mannerly/platform';
import { isStale } from '../offers/freshness.ts';
import { alertText } from './alert-text.ts';
import { type Quote, bestToBuy, canBeBought, exclusionsAmong } from './best-price.ts';
import { type ShownOffer, quotesOf } from './shown-offers.ts';
import { productTopic, storeTopic } from './topics.ts';

/** What an offer asked until just now. */
export interface FormerTerms extends Pick<Quote, 'price' | 'currency' | 'availability' | 'priceKind'> {
  withdrawn: boolean;
  seenAt: Date;
  /** Its price, or the last it had if it showed none. */
  lastPrice: string | null;
}

export interface News {
  offer: ShownOffer;
  type: 'price-drop' | 'back-in-stock';
  /** The price that it is set against, and whose that is. */
  previous?: Pick<Quote, 'price' | 'source'>;
  /** The price from which a follower's target may have been crossed. Null tells everyone whose target is met. */
  crossedFrom: string | null;
  toStore: boolean;
  /** The ids under which the product's followers are told. Empty unless the offer is now the best. */
  toProducts: number[];
}

const isReleased = (before: Quote, now: Quote) =>
  before.availability === 'preorder' && now.availability === 'in_stock';

/** What an offer's own change is to its store's followers. */
function ownNews(
  offer: ShownOffer,
  former: FormerTerms,
  exclusionOf: ReturnType<typeof exclusionsAmong>,
): News | null {
  if (!canBeBought(offer) || offer.currency === null || exclusionOf(offer)) return null;

  const before = { ...offer, ...former, price: former.lastPrice };
  const news = { offer, previous: before, toStore: true, toProducts: [] };
  const wasAway = former.withdrawn || former.availability === 'out_of_stock';
  if ((wasAway && offer.availability !== 'preorder') || isReleased(before, offer))
    return { ...news, type: 'back-in-stock', crossedFrom: null };

  const hasDropped = before.currency === offer.currency && Number(offer.price) < Number(before.price);

  return hasDropped && !exclusionOf(before)
    ? { ...news, type: 'price-drop', crossedFrom: before.price }
    : null;
}

/** What it is to a product's followers that `offer` is the best, where `former` was. */
function bestPriceNews(offer: ShownOffer, former: Quote | undefined, own?: News, isNewcomer?: boolean) {
  const news = { offer, toStore: false, ...own, toProducts: [offer.productId] };

  if (former && Number(offer.price) < Number(former.price))
    return { type: 'price-drop', previous: former, ...news, crossedFrom: former.price } satisfies News;
  if (former ? isReleased(former, offer) : isNewcomer)
    return { type: 'back-in-stock', ...news, crossedFrom: null } satisfies News;

  return !former && own ? { ...own, ...news } : null;
}

/** The news in one product. `changes` holds the former terms by offer, and null for one that has just joined it. */
export function newsOf(offers: ShownOffer[], changes: Map<number, FormerTerms | null>, now: Date): News[] {
  function among(quotes: ShownOffer[]): News[] {
    const news = new Map<number, News>();
    const exclusionOf = exclusionsAmong(quotes);
    const before = quotes.flatMap((offer) => {
      const former = changes.get(offer.id);
      if (former === undefined) return offer;
      if (former === null) return [];

      const own = ownNews(offer, former, exclusionOf);
      if (own) news.set(offer.id, own);
      const { currency, availability, priceKind, withdrawn } = former;

      return {
        ...offer,
        price: former.price && former.lastPrice,
        currency,
        availability,
        priceKind,
        isCurrent: !withdrawn && !isStale(former, now),
      };
    });
    const formerBest = bestToBuy(before);

    for (const [currency, best] of bestToBuy(quotes)) {
      const better = bestPriceNews(
        best,
        formerBest.get(currency),
        news.get(best.id),
        changes.get(best.id) === null,
      );
      if (better) news.set(best.id, better);
    }

    return [...news.values()].sort((a, b) => a.offer.id - b.offer.id);
  }

  // A restricted offer neither silences a public alert nor shows in one.
  const quotes = quotesOf(offers, now);
  const open = quotes.filter((offer) => !offer.restricted);
  const ofRestricted =
    open.length < quotes.length ? among(quotes).filter(({ offer }) => offer.restricted) : [];

  return [...among(open), ...ofRestricted];
}

export const offerSubject = (offerId: number) => `offer:${offerId}`;

export function eventOf(
  { offer, type, previous, crossedFrom, toStore, toProducts }: News,
  now: Date,
): NewEvent {
  const {
    id,
    productId,
    name,
    url,
    price,
    listPrice,
    currency,
    availability,
    condition,
    source,
    store,
    licence,
  } = offer;
  const previousPrice = previous?.price ?? null;

  return {
    type,
    action: 'new',
    subject: offerSubject(id),
    topics: [
      ...(toStore ? [storeTopic(source)] : []),
      ...toProducts.flatMap((followed) => [productTopic(followed), productTopic(followed, currency!)]),
    ],
    value: price,
    previousValue: crossedFrom,
    data: {
      offerId: id,
      productId,
      name,
      url,
      price,
      previousPrice,
      listPrice,
      currency,
      availability,
      condition,
      lowest: toProducts.length > 0,
      source,
      store,
      licence,
    },
    push: alertText(offer, type === 'price-drop' ? previousPrice : null),
    expiresAt: after(now, DAY),
    restricted: offer.restricted,
    sourceIds: [source, previous?.source ?? source],
  };
}
