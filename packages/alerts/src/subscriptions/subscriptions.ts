import { randomBytes } from 'node:crypto';
import { InputError } from '@mannerly/platform';
import type { Db, Queryable } from '@mannerly/db';
import { EVENT_TYPES } from '../event.ts';
import type { AlertSettings } from '../settings.ts';
import { saveHours } from '../storage/hours.ts';
import { ADDRESSES, type ChannelAddress, destinationOf, sha256 } from './addresses.ts';
import { type Subscription, findSubscription } from './find.ts';
import type { Hours } from './hours.ts';
import { followsOf, replaceFollows } from './interests.ts';
import { moveSubscription } from './move.ts';
import type { SubscriptionChange, SubscriptionRequest } from './requests.ts';

/** Tells a holder's token from a guess at the admin's. */
export const HOLDER_TOKEN_PREFIX = 'holder_';

const ADDRESS_TAKEN = 'That address is already subscribed with other keys. Delete that subscription first.';

/** A shared ntfy topic has no token, since no one subscriber may change it. */
export type NewSubscription = Subscription & { token?: string; secret?: string; ntfyUrl?: string };

/** Whether there are as many anonymous subscriptions as the operator allows. */
export async function isFull(db: Queryable, { mostSubscriptions }: AlertSettings): Promise<boolean> {
  return (await db.prisma.subscription.count({ where: { origin: 'public' } })) >= mostSubscriptions;
}

function refuseHours(hours: Hours | null | undefined, channel: string, isShared = false): void {
  if (hours && (channel === 'webhook' || isShared))
    throw new InputError('"hours" are for one device. A webhook or a shared topic gets everything at once.');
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
  const { address, destination, receiver, generated, isShared } = destinationOf(request, settings);
  refuseHours(request.hours, request.channel, isShared);

  const token = isShared ? undefined : HOLDER_TOKEN_PREFIX + randomBytes(32).toString('base64url');
  const wishes = {
    origin: admin && !isShared ? 'admin' : 'public',
    types: request.events ?? [...EVENT_TYPES],
    language: request.language,
    tokenHash: token && sha256(token),
    offReason: null,
    activeAt: now,
  };

  return db.transaction(async (tx) => {
    await tx.prisma.subscription.createMany({
      data: { ...wishes, channel: request.channel, address, destination, receiver, createdAt: now },
      skipDuplicates: true,
    });
    const [row] = await tx.prisma.subscription.updateManyAndReturn({
      where: { destination, address: { equals: address } },
      data: wishes,
    });
    if (!row) throw new InputError(ADDRESS_TAKEN);

    await replaceFollows(tx, row.id, followsOf(request.topics));
    if (request.hours || row.hours) await saveHours(tx, row.id, request.hours ?? null, now);

    return { ...(await findSubscription(tx, row.id, 'admin'))!, token, ...generated };
  });
}

function refuseFileWebhook({ origin }: Subscription): void {
  if (origin === 'file')
    throw new InputError('This webhook comes from sources.yaml. Change it there and apply the file.');
}

async function changeAddress(
  tx: Queryable,
  stored: { id: string; channel: string; address: unknown },
  given: object,
  { settings, now }: { settings: AlertSettings; now: Date },
): Promise<void> {
  const { id } = stored;
  const channel = stored.channel as Subscription['channel'];
  // A webhook keeps its secret and name unless new ones are given.
  const merged = ADDRESSES[channel].safeParse({ ...(stored.address as object), ...given });
  if (!merged.success || !ADDRESSES[channel].safeParse(given).success)
    throw new InputError(`That is not an address for this subscription's channel, ${channel}.`);

  const place = destinationOf({ channel, address: merged.data } as ChannelAddress, settings);
  const others = { destination: place.destination, id: { not: id } };

  // The same device, subscribed a second time since its address changed. It would get everything twice.
  if (channel !== 'webhook')
    await tx.prisma.subscription.deleteMany({ where: { ...others, address: { equals: place.address } } });
  if (await tx.prisma.subscription.findFirst({ where: others })) throw new InputError(ADDRESS_TAKEN);

  await moveSubscription(tx, id, place, now);
}

/** Gives nothing if it was deleted meanwhile. The caller must refuse a webhook's new address from anyone but the admin. */
export async function changeSubscription(
  db: Db,
  subscription: Subscription,
  { topics, events, language, hours, address }: SubscriptionChange,
  how: { settings: AlertSettings; now: Date },
): Promise<Subscription | null> {
  refuseFileWebhook(subscription);
  refuseHours(hours, subscription.channel);
  const { id } = subscription;

  return db.transaction(async (tx) => {
    const [stored] = await tx.prisma.subscription.updateManyAndReturn({
      where: { id },
      data: { types: events, language, activeAt: how.now },
    });
    if (stored && address) await changeAddress(tx, stored, address, how);
    if (stored && topics) await replaceFollows(tx, id, followsOf(topics));
    if (stored && hours !== undefined) await saveHours(tx, id, hours, how.now);

    return findSubscription(tx, id, 'admin');
  });
}

export async function unsubscribe(db: Queryable, subscription: Subscription): Promise<void> {
  refuseFileWebhook(subscription);

  await db.prisma.subscription.deleteMany({ where: { id: subscription.id } });
}
