import { isDeepStrictEqual } from 'node:util';
import { type Env, InputError, groupBy } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import * as z from 'zod';
import { EVENT_TYPES } from '../event.ts';
import { webhookDestination, webhookName } from './addresses.ts';
import {
  eventTypes,
  followedTopics,
  followsOf,
  interestsKey,
  replaceFollows,
  storedFollows,
} from './interests.ts';
import { moveSubscription } from './move.ts';
import { type WebhookAddress, newSecret } from './webhook-address.ts';

/** One entry under `webhooks:` in sources.yaml. */
export const webhookEntry = z.strictObject({
  name: webhookName.optional(),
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
  /** Its origin and its name, because the rest of a webhook's URL is often a secret. */
  webhook: string;
  change: 'added' | 'updated' | 'removed' | 'unchanged';
}

/** What an entry and a stored webhook can be compared by. */
interface Traits {
  address: WebhookAddress;
  interests: string;
}

/** Signs that an entry is a stored webhook, perhaps edited. The surest comes first. */
const SIGNS: ((hook: Traits) => string | undefined)[] = [
  ({ address }) => address.url,
  ({ address }) => address.name,
  ({ address, interests }) => address.secret && address.secret + interests,
  ({ address }) => address.secret,
  ({ interests }) => interests,
];

/** Pairs entries with stored webhooks, wherever a sign fits only one of each. */
function pairUp<Entry extends Traits, Stored extends Traits>(entries: Entry[], stored: Stored[]) {
  const pairs = new Map<Entry, Stored>();
  let unpaired = stored;

  for (const signOf of SIGNS) {
    const open = entries.filter((entry) => !pairs.has(entry));

    for (const [sign, [entry, rival]] of groupBy(open, signOf)) {
      const [match, other] = unpaired.filter((hook) => sign && signOf(hook) === sign);
      if (!match || other || rival) continue;

      pairs.set(entry!, match);
      unpaired = unpaired.filter((hook) => hook !== match);
    }
  }

  return { pairs, unpaired };
}

async function storedWebhooks(tx: Queryable) {
  const rows = await tx.prisma.subscription.findMany({
    where: { origin: 'file' },
    include: { topics: true },
  });

  return rows.map((row) => ({
    ...row,
    address: row.address as WebhookAddress,
    interests: interestsKey(row.types, storedFollows(row.topics)),
  }));
}

function wantedWebhooks(entries: WebhookEntry[]) {
  for (const field of ['url', 'name'] as const) {
    const values = entries.flatMap((entry) => entry[field] ?? []);
    if (new Set(values).size < values.length)
      throw new InputError(`Two webhooks have the same ${field}. List it once, with all of its events.`);
  }

  return entries.map(({ events, topics, ...address }) => ({
    address: { ...address, references: true },
    events,
    follows: followsOf(topics),
    interests: interestsKey(events, followsOf(topics)),
  }));
}

/** Removing one webhook and adding another may be an edit that we cannot see, and must not cost it its events. */
async function refuseToLoseEvents(tx: Queryable, removed: { id: string; receiver: string }[]): Promise<void> {
  for (const { id, receiver } of removed) {
    if (await tx.prisma.delivery.findFirst({ where: { subscriptionId: id } })) {
      throw new InputError(
        `The ${receiver} has undelivered events, and it is not clear whether a new entry takes its place. To keep them, give it a name and apply the file before you change its url. To drop them, apply its removal on its own.`,
      );
    }
  }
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
  const { subscription } = tx.prisma;
  const wanted = wantedWebhooks(entries);
  const { pairs, unpaired: removed } = pairUp(wanted, await storedWebhooks(tx));
  if (pairs.size < wanted.length) await refuseToLoseEvents(tx, removed);

  const changes: WebhookChange[] = [];

  for (const [index, hook] of wanted.entries()) {
    const old = pairs.get(hook);
    const address = hook.address.secret
      ? hook.address
      : { ...hook.address, generatedSecret: old?.address.generatedSecret ?? newSecret() };
    const place = webhookDestination(address, env, `no. ${index + 1} in the file`);
    const isSame =
      old?.receiver === place.receiver &&
      old.interests === hook.interests &&
      !old.offReason &&
      isDeepStrictEqual(old.address, address);

    changes.push(changeOf(place.receiver, isSame ? 'unchanged' : old ? 'updated' : 'added'));
    if (isSame) continue;

    if (old) await moveSubscription(tx, old.id, place, now);
    const { id } = await subscription.upsert({
      where: { destination: place.destination },
      create: { ...place, channel: 'webhook', origin: 'file', types: hook.events, createdAt: now },
      update: { types: hook.events, offReason: null },
    });
    await replaceFollows(tx, id, hook.follows);
  }

  await subscription.deleteMany({ where: { id: { in: removed.map(({ id }) => id) } } });

  return [...changes, ...removed.map(({ receiver }) => changeOf(receiver, 'removed'))];
}
