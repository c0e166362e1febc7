import type { Queryable } from '@mannerly/db';
import { currentProductIds } from './product.ts';
import type { Viewer } from './shown-offers.ts';
import { ALL_PRODUCT_TOPICS, parseProductTopic, productTopic, storeInTopic, storeTopic } from './topics.ts';

type Asker = Pick<Viewer, 'admin'>;
type CurrentTopic = [topic: string, current: string | null];

const visibleSources = ({ admin }: Asker) => (admin ? {} : { restricted: false });

async function currentProductTopics(db: Queryable, topics: string[], asker: Asker): Promise<CurrentTopic[]> {
  if (topics.length === 0) return [];

  const ids = await currentProductIds(
    db,
    topics.flatMap((topic) => parseProductTopic(topic)?.productId ?? []),
  );
  // A withdrawn offer counts, since it may come back.
  const offered = await db.prisma.offer.groupBy({
    by: ['productId'],
    where: { productId: { in: [...ids.values()] }, source: visibleSources(asker) },
  });
  const withOffers = new Set(offered.map(({ productId }) => Number(productId)));

  return topics.map((topic) => {
    const followed = parseProductTopic(topic);
    const id = followed && ids.get(followed.productId);

    return [topic, id && withOffers.has(id) ? productTopic(id, followed.currency) : null];
  });
}

async function currentStoreTopics(db: Queryable, topics: string[], asker: Asker): Promise<CurrentTopic[]> {
  if (topics.length === 0) return [];

  const renames = await db.prisma.topicLink.findMany({ where: { followed: { in: topics } } });
  const renamed = (topic: string) => renames.find(({ followed }) => followed === topic)?.alsoGets ?? topic;
  const stores = await db.prisma.source.findMany({
    where: {
      id: { in: topics.flatMap((topic) => storeInTopic(renamed(topic)) ?? []) },
      kind: 'store',
      ...visibleSources(asker),
    },
    select: { id: true },
  });
  const known = new Set(stores.map(({ id }) => storeTopic(id)));

  return topics.map((topic) => [topic, known.has(renamed(topic)) ? renamed(topic) : null]);
}

/**
 * For each `product:` and `store:` topic among these, the form that it has now, after any merge or renaming, or null if
 * it can never send this asker anything. Other topics are left out.
 */
export async function currentShopperTopics(
  db: Queryable,
  topics: string[],
  asker: Asker,
): Promise<Map<string, string | null>> {
  const ofProducts = topics.filter((topic) => topic.startsWith(ALL_PRODUCT_TOPICS));
  const ofStores = topics.filter((topic) => storeInTopic(topic) !== null);

  return new Map([
    ...(await currentProductTopics(db, ofProducts, asker)),
    ...(await currentStoreTopics(db, ofStores, asker)),
  ]);
}
