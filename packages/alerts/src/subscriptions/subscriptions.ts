import { randomBytes } from 'node:crypto';
import { InputError } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, jsonb, sql } from '@mannerly/db';
import { LANGUAGES, type Language } from '@mannerly/text';
import { z } from 'zod';
import { EVENT_TYPES, type EventType } from '../event.ts';
import type { AlertSettings } from '../settings.ts';
import { ADDRESSES, type ChannelName, destinationOf, needsAdmin, sha256 } from './addresses.ts';
import { FOLLOWS, type Follow, eventTypes, followedTopics, followsOf, replaceFollows } from './interests.ts';

/** Tells a holder's token from a guess at the admin's. */
export const HOLDER_TOKEN_PREFIX = 'holder_';

export const subscriptionChange = z.strictObject({
  topics: followedTopics
    .optional()
    .describe('Only the admin may leave it out when subscribing, to follow everything'),
  events: eventTypes.optional(),
  language: z.enum(LANGUAGES).optional().describe('For pushes in our own words. English by default'),
});

function requestFor<Name extends ChannelName>(name: Name) {
  return subscriptionChange.extend({ channel: z.literal(name), address: ADDRESSES[name] });
}

export const subscriptionRequest = z.discriminatedUnion('channel', [
  requestFor('web-push'),
  requestFor('fcm'),
  requestFor('ntfy'),
  requestFor('webhook'),
]);

export type SubscriptionRequest = z.output<typeof subscriptionRequest>;

/** What may be shown of a subscription: nothing that would let someone push to it. */
export interface Subscription {
  id: string;
  channel: ChannelName;
  receiver: string;
  origin: 'public' | 'admin' | 'file';
  events: EventType[];
  topics: Follow[];
  language: Language;
  pausedUntil: Date | null;
  offReason: string | null;
  createdAt: Date;
}

export type NewSubscription = Subscription & { token: string; secret?: string; ntfyUrl?: string };

function select(db: Queryable, condition: Sql, limit = 1): Promise<Subscription[]> {
  return db.query(sql`
    SELECT id, channel, receiver, origin, types AS events, ${FOLLOWS} AS topics, language, paused_until, off_reason, created_at
    FROM subscriptions s WHERE ${condition} ORDER BY id LIMIT ${limit}`);
}

/** Gives nothing unless the token is the subscription's own, so a stranger cannot tell that it exists. */
export async function findSubscription(
  db: Queryable,
  id: string,
  asker: 'admin' | { token: string },
): Promise<Subscription | null> {
  const [found] = await select(
    db,
    asker === 'admin' ? sql`id = ${id}` : sql`id = ${id} AND token_hash = ${sha256(asker.token)}`,
  );

  return found ?? null;
}

export function listSubscriptions(
  db: Queryable,
  { channel, after, limit }: { channel?: ChannelName; after?: string; limit: number },
): Promise<Subscription[]> {
  return select(
    db,
    sql`${channel ? sql`channel = ${channel}` : sql`true`} AND ${after ? sql`id > ${after}` : sql`true`}`,
    limit,
  );
}

/** Ask this before `subscribe`. */
export function isForAdminOnly(request: SubscriptionRequest): boolean {
  return needsAdmin(request) || !request.topics;
}

/**
 * Whoever gives the same address again, keys and all, is its holder: a browser that lost its token starts afresh
 * with a new one, and is not pushed everything twice.
 */
export async function subscribe(
  db: Db,
  request: SubscriptionRequest,
  { settings, admin, now }: { settings: AlertSettings; admin: boolean; now: Date },
): Promise<NewSubscription> {
  const { address, destination, receiver, generated } = destinationOf(request, settings);
  const token = HOLDER_TOKEN_PREFIX + randomBytes(32).toString('base64url');

  return db.transaction(async (tx) => {
    const [row] = await tx.query<{ id: string }>(sql`
      INSERT INTO subscriptions AS s (channel, address, destination, receiver, origin, types, language, token_hash, created_at)
      VALUES (${request.channel}, ${jsonb(address)}, ${destination}, ${receiver}, ${admin ? 'admin' : 'public'},
              ${request.events ?? EVENT_TYPES}, ${request.language ?? 'en'}, ${sha256(token)}, ${now})
      ON CONFLICT (destination) DO UPDATE
      SET origin = excluded.origin, types = excluded.types, language = excluded.language, token_hash = excluded.token_hash, off_reason = NULL
      WHERE s.address = excluded.address
      RETURNING id`);
    if (!row)
      throw new InputError(
        'That address is already subscribed with other keys. Delete that subscription first.',
      );

    await replaceFollows(tx, row.id, followsOf(request.topics));

    return { ...(await findSubscription(tx, row.id, 'admin'))!, token, ...generated };
  });
}

function refuseFileWebhook({ origin }: Subscription): void {
  if (origin === 'file')
    throw new InputError('This webhook comes from sources.yaml. Change it there and apply the file.');
}

/** Gives nothing if it was deleted meanwhile. */
export async function changeSubscription(
  db: Db,
  subscription: Subscription,
  { topics, events, language }: z.output<typeof subscriptionChange>,
): Promise<Subscription | null> {
  refuseFileWebhook(subscription);
  const { id } = subscription;

  return db.transaction(async (tx) => {
    const [locked] = await tx.query(
      sql`UPDATE subscriptions SET types = coalesce(${events ?? null}, types), language = coalesce(${language ?? null}, language) WHERE id = ${id} RETURNING id`,
    );
    if (locked && topics) await replaceFollows(tx, id, followsOf(topics));

    return findSubscription(tx, id, 'admin');
  });
}

export async function unsubscribe(db: Queryable, subscription: Subscription): Promise<void> {
  refuseFileWebhook(subscription);

  await db.query(sql`DELETE FROM subscriptions WHERE id = ${subscription.id}`);
}
