import { type NewEvent, recordEvents, watchedTopics } from '@mannerly/alerts';
import { DAY, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { Before, SeenOffer } from '../offers/change.ts';
import { type ShownOffer, canBeBought, shownOffers } from './shown-offers.ts';
import { productTopic, storeTopic } from './topics.ts';

/** An offer whose stored terms have just been replaced. */
export interface Repricing {
  before: Before;
  after: SeenOffer;
}

interface News {
  offer: ShownOffer;
  type: 'price-drop' | 'back-in-stock';
  /** The price that it is set against, and whose that is. */
  previous: Pick<ShownOffer, 'price' | 'source'> | undefined;
}

function newsOf({ before, after: now }: Repricing): News['type'] | null {
  if (!canBeBought(now) || now.currency === null) return null;

  const wasAway = before.withdrawn || before.availability === 'out_of_stock';
  if (wasAway && now.availability !== 'preorder') return 'back-in-stock';
  if (before.availability === 'preorder' && now.availability === 'in_stock') return 'back-in-stock';

  return before.currency === now.currency && Number(now.price) < Number(before.lastPrice)
    ? 'price-drop'
    : null;
}

/** The offer to beat: the cheapest among the product's other current offers that are no harder to get. */
function rivalOf(offer: ShownOffer, offers: ShownOffer[]): ShownOffer | undefined {
  const rivals = offers.filter(
    (other) =>
      other.id !== offer.id &&
      !other.stale &&
      !other.restricted &&
      canBeBought(other) &&
      other.currency === offer.currency &&
      (other.availability !== 'preorder' || offer.availability === 'preorder'),
  );

  return rivals.sort((a, b) => Number(a.price) - Number(b.price))[0];
}

function isLowest(offer: ShownOffer, offers: ShownOffer[]): boolean {
  return Number(offer.price) < Number(rivalOf(offer, offers)?.price ?? Infinity);
}

/** Of offers that reach one price together, the first speaks for all. As rivals they would silence each other. */
function withoutTies(offer: ShownOffer, offers: ShownOffer[], together: Set<number>): ShownOffer[] {
  return offers.filter(({ id, price }) => !(together.has(id) && id > offer.id && price === offer.price));
}

/** A product's followers hear only of a new lowest price; a store's followers, and webhooks, hear of every change. */
function eventOf({ offer, type, previous }: News, lowest: boolean, now: Date): NewEvent {
  const { id, productId, name, url, price, listPrice, currency, availability, source, store, licence } =
    offer;
  const previousPrice = previous?.price ?? null;
  const cost = `${price} ${currency} at ${store}`;

  return {
    type,
    action: 'new',
    subject: `offer:${id}`,
    topics: [
      storeTopic(source),
      ...(lowest ? [productTopic(productId), productTopic(productId, currency!)] : []),
    ],
    value: price,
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
      lowest,
      source,
      store,
      licence,
    },
    push: {
      title: name,
      body: type === 'price-drop' ? `Now ${cost}, down from ${previousPrice}.` : `Back in stock: ${cost}.`,
      url,
      source: store,
      licence,
    },
    expiresAt: after(now, DAY),
    restricted: offer.restricted,
    sourceIds: [source, previous?.source ?? source],
  };
}

/** Call it in the transaction that stored the new terms. */
export async function announceRepricings(tx: Queryable, repricings: Repricing[], now: Date): Promise<void> {
  const newsworthy = repricings.filter(newsOf);
  if (newsworthy.length === 0) return;

  const products = await shownOffers(
    tx,
    newsworthy.map((change) => change.before.productId),
    { now, admin: true },
  );
  const together = new Set(newsworthy.map((change) => change.before.id));
  const events = newsworthy.flatMap((change) => {
    const offers = products.get(change.before.productId) ?? [];
    const offer = offers.find(({ id }) => id === change.before.id);
    if (!offer) return [];

    return eventOf(
      { offer, type: newsOf(change)!, previous: { price: change.before.lastPrice, source: offer.source } },
      isLowest(offer, withoutTies(offer, offers, together)),
      now,
    );
  });

  await recordEvents(tx, events, now);
}

/** To its followers, a store that starts selling a product for less than any other is a price drop. */
export async function announceNewcomers(
  tx: Queryable,
  moves: { offerId: number; to: number }[],
  now: Date,
): Promise<void> {
  if (moves.length === 0) return;

  const followed = await followedProducts(
    tx,
    moves.map((move) => move.to),
  );
  const products = await shownOffers(tx, followed, { now, admin: true });
  const together = new Set(moves.map((move) => move.offerId));
  const events = moves.flatMap(({ offerId, to }) => {
    const offers = products.get(to) ?? [];
    const offer = offers.find(({ id }) => id === offerId);
    if (!offer?.currency || offer.stale || !canBeBought(offer)) return [];

    const rivals = withoutTies(offer, offers, together);
    if (!isLowest(offer, rivals)) return [];

    const previous = rivalOf(offer, rivals);

    return eventOf({ offer, type: previous ? 'price-drop' : 'back-in-stock', previous }, true, now);
  });

  await recordEvents(tx, events, now);
}

async function followedProducts(tx: Queryable, productIds: number[]): Promise<number[]> {
  const priced = await tx.query<{ productId: number; currency: string }>(sql`
    SELECT DISTINCT product_id, currency FROM offers WHERE product_id = ANY(${productIds}) AND currency IS NOT NULL`);
  const topicsOf = ({ productId, currency }: (typeof priced)[number]) => [
    productTopic(productId),
    productTopic(productId, currency),
  ];
  const watched = await watchedTopics(tx, priced.flatMap(topicsOf));

  return priced
    .filter((row) => topicsOf(row).some((topic) => watched.has(topic)))
    .map((row) => row.productId);
}
