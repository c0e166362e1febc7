import { isDeepStrictEqual } from 'node:util';
import { type Env, InputError } from '@mannerly/platform';
import { type Queryable, jsonb, sql } from '@mannerly/db';
import { z } from 'zod';
import { EVENT_TYPES } from '../event.ts';
import { webhookDestination } from './addresses.ts';
import { FOLLOWS, type Follow, eventTypes, followedTopics, followsOf, replaceFollows } from './interests.ts';
import type { WebhookAddress } from './webhook-address.ts';

/** One entry under `webhooks:` in sources.yaml. */
export const webhookEntry = z.strictObject({
  url: z
    .string()
    .max(2000)
    .regex(/^(https?:\/\/|\$\{)/i, 'must start with http:// or https://'),
  secret: z.string().min(1).max(500).optional(),
  events: eventTypes.default([...EVENT_TYPES]),
  topics: followedTopics.min(1).optional(),
});

type WebhookEntry = z.output<typeof webhookEntry>;

interface WebhookChange {
  /** Its origin and a short hash, because the rest of a webhook's URL is often a secret. */
  webhook: string;
  change: 'added' | 'updated' | 'removed' | 'unchanged';
}

interface StoredWebhook {
  id: string;
  destination: string;
  receiver: string;
  address: WebhookAddress;
  types: string[];
  follows: Follow[];
  offReason: string | null;
}

function isCurrent(stored: StoredWebhook, entry: WebhookEntry): boolean {
  return (
    !stored.offReason &&
    stored.address.secret === entry.secret &&
    isDeepStrictEqual(stored.types, entry.events) &&
    JSON.stringify(followsOf(stored.follows)) === JSON.stringify(followsOf(entry.topics))
  );
}

function changeOf(receiver: string, change: WebhookChange['change']): WebhookChange {
  return { webhook: receiver.replace('webhook ', ''), change };
}

/**
 * Makes the webhooks that came from the file match it, and leaves every other subscription alone.
 * A `${NAME}` is checked here, stored as written, and read again by the worker that sends.
 */
export async function applyWebhooks(
  tx: Queryable,
  entries: WebhookEntry[],
  { env, now }: { env: Env; now: Date },
): Promise<WebhookChange[]> {
  const wanted = entries.map((entry) => ({
    entry,
    ...webhookDestination({ url: entry.url, secret: entry.secret, references: true }, env),
  }));
  const destinations = new Set(wanted.map((hook) => hook.destination));
  if (destinations.size < wanted.length) {
    throw new InputError('Two webhooks have the same url. List it once, with all of its events.');
  }

  const stored = await tx.query<StoredWebhook>(sql`
    SELECT id, destination, receiver, address, types, off_reason, ${FOLLOWS} AS follows
    FROM subscriptions s WHERE origin = 'file'`);
  const changes: WebhookChange[] = [];

  for (const { entry, address, destination, receiver } of wanted) {
    const old = stored.find((hook) => hook.destination === destination);
    const same = old?.receiver === receiver && isCurrent(old, entry);
    changes.push(changeOf(receiver, same ? 'unchanged' : old ? 'updated' : 'added'));
    if (same) continue;

    const [row] = await tx.query<{ id: string }>(sql`
      INSERT INTO subscriptions (channel, address, destination, receiver, origin, types, created_at)
      VALUES ('webhook', ${jsonb(address)}, ${destination}, ${receiver}, 'file', ${entry.events}, ${now})
      ON CONFLICT (destination) DO UPDATE
      SET address = excluded.address, receiver = excluded.receiver, types = excluded.types, off_reason = NULL
      RETURNING id`);
    await replaceFollows(tx, row!.id, followsOf(entry.topics));
  }

  for (const old of stored.filter((hook) => !destinations.has(hook.destination))) {
    changes.push(changeOf(old.receiver, 'removed'));
    await tx.query(sql`DELETE FROM subscriptions WHERE id = ${old.id}`);
  }

  return changes;
}
