import { type Queryable, jsonb, sql } from '@mannerly/db';
import { z } from 'zod';
import { EVENT_TYPES } from '../event.ts';
import { EVERYTHING } from '../topics.ts';

const MOST_TOPICS = 200;

const topicName = z
  .string()
  .max(200)
  .regex(/^[a-z-]+:[^\p{Cc}\p{Cs}]+$/u, 'must be a topic, such as product:42');

const threshold = z
  .string()
  .regex(/^\d{1,15}(\.\d{1,6})?$/, 'must be a decimal string, such as "499.90"')
  .describe('Only events whose value is at most this, such as a target price');

export const followedTopics = z
  .array(z.union([topicName, z.strictObject({ topic: topicName, threshold: threshold.nullish() })]))
  .max(MOST_TOPICS);

export const eventTypes = z.array(z.enum(EVENT_TYPES)).min(1).max(20);

export interface Follow {
  topic: string;
  threshold: string | null;
}

/** One entry per topic, in a fixed order. No list at all means everything. */
export function followsOf(given: z.output<typeof followedTopics> = [EVERYTHING]): Follow[] {
  const thresholds = new Map(
    given.map((item) => (typeof item === 'string' ? [item, null] : [item.topic, item.threshold ?? null])),
  );

  return [...thresholds.keys()]
    .toSorted()
    .map((topic) => ({ topic, threshold: thresholds.get(topic) ?? null }));
}

export async function replaceFollows(tx: Queryable, id: string, follows: Follow[]): Promise<void> {
  await tx.query(sql`DELETE FROM subscription_topics WHERE subscription_id = ${id}`);
  await tx.query(sql`
    INSERT INTO subscription_topics (subscription_id, topic, threshold)
    SELECT ${id}::uuid, * FROM jsonb_to_recordset(${jsonb(follows)}) AS given (topic text, threshold numeric)`);
}

/** The `Follow[]` of the subscription `s`. */
export const FOLLOWS = sql`(
  SELECT coalesce(jsonb_agg(jsonb_build_object('topic', topic, 'threshold', threshold::text) ORDER BY topic), '[]')
  FROM subscription_topics WHERE subscription_id = s.id)`;
