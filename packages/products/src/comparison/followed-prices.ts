// A best price can fall while no offer gets cheaper: a stale offer is seen again, a dearer one that was in stock goes,
// two products are merged. No write announces these, so each followed product's best price is kept and looked at again.
import { recordEvents } from '@mannerly/alerts';
import type { Queryable } from '@mannerly/db';
import { MINUTE, after, groupBy } from '@mannerly/platform';
import {
  type FollowedPrices,
  followedPricesToCheck,
  saveFollowedPrices,
} from '../storage/comparison/followed.ts';
import { bestToBuy } from './best-price.ts';
import { type News, eventOf, offerSubject } from './price-news.ts';
import { type ShownOffer, quotesOf, shownOffers } from './shown-offers.ts';
import { productTopic } from './topics.ts';

const PRODUCTS_AT_ONCE = 1000;
/** An event bears the time at which its work began, which may be this long before it can be seen. */
const COMMIT_LAG_MS = 10 * MINUTE;

/** `known` has a row for each id under which the product is followed. */
function fallTo(best: ShownOffer, known: FollowedPrices[]): News | null {
  const priceIn = (row: FollowedPrices) => Number(row.prices[best.currency!]?.price);
  const fallen = known
    .filter((row) => priceIn(row) > Number(best.price))
    .sort((a, b) => priceIn(b) - priceIn(a));
  const previous = fallen[0]?.prices[best.currency!];
  if (!previous) return null;

  const toProducts = fallen.map((row) => row.productId);

  return {
    offer: best,
    type: 'price-drop',
    previous,
    crossedFrom: previous.price,
    toStore: false,
    toProducts,
  };
}

/** Whether its followers have been told of this price or a lower one since `checkedAt`. */
async function isAnnounced(tx: Queryable, { offer }: News, offers: ShownOffer[], checkedAt: Date) {
  const event = await tx.prisma.event.findFirst({
    where: {
      subject: { in: offers.map(({ id }) => offerSubject(id)) },
      topics: { has: productTopic(offer.productId, offer.currency!) },
      value: { lte: offer.price! },
      restricted: false,
      createdAt: { gte: after(checkedAt, -COMMIT_LAG_MS) },
    },
    select: { id: true },
  });

  return event !== null;
}

/** `currentIds` leads from each followed id to the product that it is now. */
export async function announceUnnoticedDrops(
  tx: Queryable,
  currentIds: Map<number, number>,
  now: Date,
): Promise<void> {
  const rows = await followedPricesToCheck(tx, [...currentIds.keys()], PRODUCTS_AT_ONCE);
  if (rows.length === 0) return;

  const byProduct = groupBy(rows, (row) => currentIds.get(row.productId)!);
  const products = await shownOffers(tx, [...byProduct.keys()], { now, admin: false });
  const checked: FollowedPrices[] = [];

  for (const [id, known] of byProduct) {
    const offers = products.get(id) ?? [];
    const best = [...bestToBuy(quotesOf(offers, now))];

    for (const news of best.flatMap(([, offer]) => fallTo(offer, known) ?? []))
      if (!(await isAnnounced(tx, news, offers, known[0]!.checkedAt)))
        await recordEvents(tx, [eventOf(news, now)], now);

    const prices = Object.fromEntries(
      best.map(([currency, { price, source }]) => [currency, { price: price!, source }]),
    );
    checked.push(...known.map(({ productId }) => ({ productId, prices, checkedAt: now })));
  }

  await saveFollowedPrices(tx, checked);
}
