import {
  type EventType,
  type Follow,
  type Subscription,
  type SubscriptionChange,
  followsOf,
} from '@mannerly/alerts';
import type { Queryable } from '@mannerly/db';
import { resolveRiderTopics } from '@mannerly/notices';
import { InputError } from '@mannerly/platform';
import { currentShopperTopics } from '@mannerly/products';

interface Follower {
  admin: boolean;
  channel: Subscription['channel'];
}

/** The events that each kind of topic carries. */
const KINDS: { topics: RegExp; events: EventType[] }[] = [
  { topics: /^(operator|mode|line|direction|stop):/, events: ['notice', 'disruption'] },
  { topics: /^(product|store):/, events: ['price-drop', 'back-in-stock'] },
  { topics: /^(source|webhook|push-service):/, events: ['source-health'] },
];

function eventsOf(topic: string): EventType[] {
  return KINDS.find((kind) => kind.topics.test(topic))?.events ?? [];
}

/** Those of these `source-health` topics whose source, webhook or push service exists. */
async function existingHealthTopics(db: Queryable, topics: string[]): Promise<string[]> {
  if (topics.length === 0) return [];

  const { source, subscription } = db.prisma;
  const sources = await source.findMany({ select: { id: true } });
  const webhooks = await subscription.findMany({ where: { channel: 'webhook' }, select: { id: true } });
  const services = await subscription.groupBy({ by: 'receiver', where: { channel: { not: 'webhook' } } });
  const known = new Set([
    ...sources.map(({ id }) => `source:${id}`),
    ...webhooks.map(({ id }) => `webhook:${id}`),
    ...services.map(({ receiver }) => `push-service:${receiver}`),
  ]);

  return topics.filter((topic) => known.has(topic));
}

/** What each topic is called now. One that can never fire for this follower is null or absent. */
export async function currentTopics(
  db: Queryable,
  topics: string[],
  { admin, channel }: Follower,
): Promise<Map<string, string | null>> {
  // Restricted data goes to no device, not even the admin's.
  const sees = { admin: channel === 'webhook' };
  const health = topics.filter((topic) => admin && eventsOf(topic).includes('source-health'));

  return new Map([
    ...(await resolveRiderTopics(db, topics, sees)),
    ...(await currentShopperTopics(db, topics, sees)),
    ...(await existingHealthTopics(db, health)).map((topic) => [topic, topic] as const),
  ]);
}

/**
 * The wanted topics under their current names. A new one that can never fire is refused. One that is already `held`
 * is kept whatever became of it, so that it never stands in the way of another change.
 */
export async function followable(
  db: Queryable,
  { topics, events }: Pick<SubscriptionChange, 'topics' | 'events'>,
  { held, ...follower }: Follower & { held: Follow[] },
): Promise<Follow[] | undefined> {
  if (!topics) return undefined;

  const wanted = followsOf(topics);
  const current = await currentTopics(
    db,
    wanted.map(({ topic }) => topic),
    follower,
  );

  for (const { topic } of wanted.filter((each) => !held.some((old) => old.topic === each.topic))) {
    if (!current.get(topic))
      throw new InputError(`${topic} cannot be followed: this site knows no such thing.`);
    if (events && !eventsOf(topic).some((type) => events.includes(type)))
      throw new InputError(`${topic} would never fire: "events" must hold ${eventsOf(topic).join(' or ')}.`);
  }

  return wanted.map((follow) => ({ ...follow, topic: current.get(follow.topic) ?? follow.topic }));
}
