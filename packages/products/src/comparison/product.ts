import type { Queryable } from '@mannerly/db';
import { DAY, after } from '@mannerly/platform';
import { pricesSince } from '../storage/comparison/offers.ts';
import { categoriesOfProduct } from '../storage/comparison/search-index.ts';
import type { ComparedOffer, HistoryAnswer, ProductAnswer } from './answers.ts';
import { exclusionsAmong, rankings } from './best-price.ts';
import { dropsOf } from './drops.ts';
import { historiesOf, lowestPrices, spansOf } from './history.ts';
import { type ShownOffer, type Viewer, isListed, quotesOf, shownOffers } from './shown-offers.ts';
import { costsOf } from './store-terms.ts';
import { termsOfStores } from './stores.ts';
import { descriptionOf, summaryOf } from './summary.ts';
import { readTitle, unitPriceOf } from './titles.ts';
import { productTopic } from './topics.ts';
import { variantsOf } from './variants.ts';

const IDS_AT_ONCE = 10_000;

/** The id that each of these products goes by now, which is another if it was merged. Unknown ids are left out. */
export async function currentProductIds(db: Queryable, ids: number[]): Promise<Map<number, number>> {
  const currentIds = new Map<number, number>();

  for (let from = 0; from < ids.length; from += IDS_AT_ONCE) {
    const products = await db.prisma.product.findMany({
      where: { id: { in: ids.slice(from, from + IDS_AT_ONCE) } },
    });
    for (const { id, mergedInto } of products) currentIds.set(Number(id), Number(mergedInto ?? id));
  }

  return currentIds;
}

export async function currentProductId(db: Queryable, id: number): Promise<number | null> {
  return (await currentProductIds(db, [id])).get(id) ?? null;
}

/** Withdrawn offers are included: what a product cost does not change when a store stops selling it. */
async function withPrices(db: Queryable, id: number, days: number, viewer: Viewer) {
  const offers = (await shownOffers(db, [id], viewer)).get(id);
  if (!offers) return null;

  const start = after(viewer.now, -days * DAY);
  const offerIds = offers
    .filter((offer) => offer.isCurrent || offer.seenAt >= start)
    .map((offer) => offer.id);

  return { offers, start, spans: spansOf(offers, await pricesSince(db, offerIds, start), start, viewer.now) };
}

/** Null if the viewer may see none of its offers. A product whose offers are all withdrawn is still answered. */
export async function productAnswer(
  db: Queryable,
  id: number,
  viewer: Viewer,
): Promise<ProductAnswer | null> {
  const found = await withPrices(db, id, 30, viewer);
  if (!found) return null;

  const { offers, spans, start } = found;
  const description = descriptionOf(offers);
  const [terms, drops, categories, variants] = await Promise.all([
    termsOfStores(db, offers),
    dropsOf(db, [offers], viewer.now),
    categoriesOfProduct(db, id, viewer.admin),
    variantsOf(db, description, viewer),
  ]);
  // The matcher has found that they all hold the same amount, though not every title says it.
  const title = readTitle(description.name, description.brand);
  const quotes = quotesOf(offers, viewer.now);
  const exclusionOf = exclusionsAmong(quotes);
  const listed = offers.filter(isListed).sort((a, b) => Number(a.stale) - Number(b.stale));
  const compared = (offer: ShownOffer): ComparedOffer => ({
    ...offer,
    ...costsOf(offer, terms.get(offer.source)),
    unitPrice: offer.priceKind === 'outright' ? unitPriceOf(title, offer.price) : null,
    seenAt: offer.seenAt.toISOString(),
    excluded: exclusionOf(offer),
  });

  return {
    ...summaryOf(offers, drops.get(offers)?.[0], viewer.now),
    categories,
    variants,
    offers: [...new Set([...rankings(quotes).flat(), ...listed])].map(compared),
    hiddenOffers: offers.filter((offer) => offer.hidden).map(compared),
    lowest30Days: lowestPrices(spans, start, viewer.now),
    topic: productTopic(id),
  };
}

/** Null if the viewer may see none of its offers. Only the admin gets struck prices. */
export async function priceHistory(
  db: Queryable,
  id: number,
  days: number,
  viewer: Viewer,
): Promise<HistoryAnswer | null> {
  const found = await withPrices(db, id, days, viewer);
  if (!found) return null;

  const spans = found.spans.filter((span) => viewer.admin || !span.struck);

  return { productId: id, offers: historiesOf(spans, found.start) };
}
