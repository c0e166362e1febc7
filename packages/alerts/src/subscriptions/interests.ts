import type { Prisma, Queryable } from '@mannerly/db';
import { LANGUAGES } from '@mannerly/text';
import * as z from 'zod';
import { EVENT_TYPES } from '../event.ts';
import { EVERYTHING } from '../topics.ts';
import { hoursSchema } from './hours.ts';

export const MOST_TOPICS = 200;

export const topicName = z
  .string()
  .max(200)
  .regex(/^[a-z-]+:[^\p{Cc}\p{Cs}]+$/u, 'must be a topic, such as product:42');

const threshold = z
  .string()
  .regex(/^\d{1,15}(\.\d{1,6})?$/, 'must be a decimal string, such as "499.90"')
  .regex(/[1-9]/, 'must be more than zero')
  .describe('Only events whose value has just come down to this or under, such as a target price');

export const followedTopics = z
  .array(z.union([topicName, z.strictObject({ topic: topicName, threshold: threshold.nullish() })]))
  .max(MOST_TOPICS);

export const eventTypes = z.array(z.enum(EVENT_TYPES)).min(1).max(20);

/** What a subscriber asks for. */
export const wishes = z.strictObject({
  topics: followedTopics
    .optional()
    .describe('Only the admin may leave it out when subscribing, to follow everything'),
  events: eventTypes.optional(),
  language: z.enum(LANGUAGES).optional().describe('For pushes in our own words. English by default'),
  hours: hoursSchema
    .nullish()
    .describe('When a device may be told of notices and disruptions. Null, the default, for any time'),
});

export type Wishes = z.output<typeof wishes>;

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

/** Thresholds come out as prices do, with at least two decimals. */
export function storedFollows(rows: { topic: string; threshold: Prisma.Decimal | null }[]): Follow[] {
  return followsOf(
    rows.map((row) => ({
      topic: row.topic,
      threshold: row.threshold?.toFixed(Math.max(2, row.threshold.decimalPlaces())),
    })),
  );
}

/** Equal for two subscriptions that want the same events. */
export function interestsKey(events: readonly string[], follows: Follow[]): string {
  return JSON.stringify([
    [...new Set(events)].toSorted(),
    follows.map((follow) => [follow.topic, Number(follow.threshold)]),
  ]);
}

export async function replaceFollows(
  tx: Queryable,
  subscriptionId: string,
  follows: Follow[],
): Promise<void> {
  await tx.prisma.subscriptionTopic.deleteMany({ where: { subscriptionId } });
  await tx.prisma.subscriptionTopic.createMany({
    data: follows.map((follow) => ({ ...follow, subscriptionId })),
  });
}
