import { recordEvents, watchedTopics } from '@mannerly/alerts';
import type { Queryable } from '@mannerly/db';
import type { Before, SeenOffer } from '../offers/change.ts';
import { type FormerTerms, eventOf, newsOf } from './price-news.ts';
import { shownOffers } from './shown-offers.ts';
import { productInTopic, productTopic } from './topics.ts';

/** An offer whose stored terms have just been replaced. */
export interface Repricing {
  before: Before;
  after: SeenOffer;
}

async function announce(
  tx: Queryable,
  productIds: number[],
  changes: Map<number, FormerTerms | null>,
  now: Date,
): Promise<void> {
  if (productIds.length === 0) return;

  const products = await shownOffers(tx, productIds, { now, admin: true });
  const news = [...products.values()].flatMap((offers) => newsOf(offers, changes, now));

  await recordEvents(
    tx,
    news.map((each) => eventOf(each, now)),
    now,
  );
}

/** Spares a query for the commonest changes. If one of them hands the lead to a cheaper offer, `followed-prices.ts` tells. */
function isForTheWorse({ before, after }: Repricing): boolean {
  const isNoCheaper = before.price !== null && Number(after.price) >= Number(before.price);
  const isSameOtherwise =
    !before.withdrawn && before.availability === after.availability && before.currency === after.currency;

  return after.price === null || after.availability === 'out_of_stock' || (isNoCheaper && isSameOtherwise);
}

/** Call it in the transaction that stored the new terms. */
export function announceRepricings(tx: Queryable, repricings: Repricing[], now: Date): Promise<void> {
  return announce(
    tx,
    repricings.filter((change) => !isForTheWorse(change)).map(({ before }) => before.productId),
    new Map(repricings.map(({ before }) => [before.id, before])),
    now,
  );
}

/** To its followers, a store that starts selling a product for less than any other is a price drop. */
export async function announceNewcomers(
  tx: Queryable,
  newcomers: { offerId: number; to: number; currency: string | null }[],
  now: Date,
): Promise<void> {
  const topics = newcomers.flatMap(({ to, currency }) =>
    currency ? [productTopic(to), productTopic(to, currency)] : [],
  );
  if (topics.length === 0) return;

  await announce(
    tx,
    [...(await watchedTopics(tx, topics))].map((topic) => productInTopic(topic)!),
    new Map(newcomers.map(({ offerId }) => [offerId, null])),
    now,
  );
}
