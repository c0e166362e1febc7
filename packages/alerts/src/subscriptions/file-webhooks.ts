import { createHash } from 'node:crypto';
import { type Env, InputError } from '@mannerly/config';
import { type Queryable, jsonb, sql } from '@mannerly/db';
import { z } from 'zod';
import { EVENT_TYPES } from '../event.ts';
import { eventTypes, followedTopics, followsOf, replaceFollows } from './interests.ts';
import { expandReferences } from './references.ts';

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

export type WebhookEntry = z.output<typeof webhookEntry>;

export interface WebhookChange {
  /** Its origin alone, because the rest of a webhook's URL is often a secret. */
  webhook: string;
  change: 'added' | 'updated' | 'removed' | 'unchanged';
}

interface StoredWebhook {
  id: string;
  destination: string;
  receiver: string;
}

function prepare(entry: WebhookEntry, env: Env) {
  const url = expandReferences(entry.url, env);
  expandReferences(entry.secret ?? '', env);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new InputError("A webhook's url is not a web address.");

  const destination = createHash('sha256').update(`file ${entry.url}`).digest('hex');

  return { entry, destination, receiver: `${new URL(url).origin} ${destination.slice(0, 8)}` };
}

/**
 * Makes the webhooks that came from the file match it, and leaves every other subscription alone.
 * A `${NAME}` is checked here, stored as written, and read again by the worker that sends.
 */
export async function applyWebhooks(
  tx: Queryable,
  entries: WebhookEntry[],
  { env, now, dryRun = false }: { env: Env; now: Date; dryRun?: boolean },
): Promise<WebhookChange[]> {
  const wanted = entries.map((entry) => prepare(entry, env));
  if (new Set(wanted.map((hook) => hook.destination)).size < wanted.length) {
    throw new InputError('Two webhooks have the same url. List it once, with all of its events.');
  }

  const stored = await tx.query<StoredWebhook & { entry: string; offReason: string | null }>(
    sql`SELECT id, destination, receiver, off_reason, address->>'entry' AS entry FROM subscriptions WHERE origin = 'file'`,
  );
  const changes: WebhookChange[] = [];

  for (const { entry, destination, receiver } of wanted) {
    const old = stored.find((hook) => hook.destination === destination);
    const written = JSON.stringify(entry);
    const same = old?.entry === written && !old.offReason;
    changes.push({ webhook: receiver, change: same ? 'unchanged' : old ? 'updated' : 'added' });
    if (same || dryRun) continue;

    const [row] = await tx.query<{ id: string }>(sql`
      INSERT INTO subscriptions (channel, address, destination, receiver, origin, types, created_at)
      VALUES ('webhook', ${jsonb({ url: entry.url, secret: entry.secret, entry: written })}, ${destination}, ${receiver}, 'file', ${entry.events}, ${now})
      ON CONFLICT (destination) DO UPDATE SET address = excluded.address, types = excluded.types, off_reason = NULL
      RETURNING id`);
    await replaceFollows(tx, row!.id, followsOf(entry.topics));
  }

  for (const old of stored.filter((hook) => !wanted.some((kept) => kept.destination === hook.destination))) {
    changes.push({ webhook: old.receiver, change: 'removed' });
    if (!dryRun) await tx.query(sql`DELETE FROM subscriptions WHERE id = ${old.id}`);
  }

  return changes;
}
