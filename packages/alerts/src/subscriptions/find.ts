import type { Prisma, Queryable } from '@mannerly/db';
import type { Language } from '@mannerly/text';
import type { EventType } from '../event.ts';
import type { AlertSettings } from '../settings.ts';
import { type ChannelName, destinationOf, sha256 } from './addresses.ts';
import type { Hours } from './hours.ts';
import { type Follow, storedFollows } from './interests.ts';
import type { SubscriptionRequest } from './requests.ts';
import type { WebhookAddress } from './webhook-address.ts';

/** What may be shown of a subscription: nothing that would let someone push to it. */
export interface Subscription {
  id: string;
  channel: ChannelName;
  receiver: string;
  origin: 'public' | 'admin' | 'file';
  events: EventType[];
  topics: Follow[];
  language: Language;
  hours: Hours | null;
  /** A webhook from the file with no secret of its own, which is signed with one that we made. */
  hasGeneratedSecret: boolean;
  pausedUntil: Date | null;
  offReason: string | null;
  createdAt: Date;
}

async function select(
  db: Queryable,
  where: Prisma.SubscriptionWhereInput,
  take = 1,
): Promise<Subscription[]> {
  const rows = await db.prisma.subscription.findMany({
    where,
    include: { topics: true },
    orderBy: { id: 'asc' },
    take,
  });

  return rows.map((row) => ({
    id: row.id,
    channel: row.channel as ChannelName,
    receiver: row.receiver,
    origin: row.origin as Subscription['origin'],
    events: row.types as EventType[],
    topics: storedFollows(row.topics),
    language: row.language as Language,
    hours: row.hours as Hours | null,
    hasGeneratedSecret: 'generatedSecret' in (row.address as object),
    pausedUntil: row.pausedUntil,
    offReason: row.offReason,
    createdAt: row.createdAt,
  }));
}

/** Gives nothing unless the token is the subscription's own, so a stranger cannot tell that it exists. */
export async function findSubscription(
  db: Queryable,
  id: string,
  asker: 'admin' | { token: string },
): Promise<Subscription | null> {
  const [found] = await select(db, asker === 'admin' ? { id } : { id, tokenHash: sha256(asker.token) });

  return found ?? null;
}

/** The subscription that this request would replace. */
export async function findByAddress(
  db: Queryable,
  request: SubscriptionRequest,
  settings: AlertSettings,
): Promise<Subscription | null> {
  const { destination, address } = destinationOf(request, settings);
  const [found] = await select(db, { destination, address: { equals: address } });

  return found ?? null;
}

export function listSubscriptions(
  db: Queryable,
  { channel, after, limit }: { channel?: ChannelName; after?: string; limit: number },
): Promise<Subscription[]> {
  return select(db, { channel, id: { gt: after } }, limit);
}

/** For the admin only. A secret that the operator gave is never shown. */
export async function generatedSecretOf(db: Queryable, id: string): Promise<string | undefined> {
  const webhook = await db.prisma.subscription.findUnique({ where: { id, channel: 'webhook' } });

  return (webhook?.address as WebhookAddress | undefined)?.generatedSecret;
}
