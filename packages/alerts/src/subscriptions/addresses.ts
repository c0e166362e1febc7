import { ECDH, createHash, randomBytes } from 'node:crypto';
import type { Prisma } from '@mannerly/db';
import { InputError } from '@mannerly/platform';
import * as z from 'zod';
import { type AlertSettings, needed } from '../settings.ts';
import { type Wishes, followsOf, interestsKey } from './interests.ts';
import { type WebhookAddress, newSecret, resolveWebhook } from './webhook-address.ts';

export const CHANNELS = ['web-push', 'fcm', 'ntfy', 'webhook'] as const;
export type ChannelName = (typeof CHANNELS)[number];

/** The push services of Chrome, Firefox, Safari and Edge. A stranger can make us post nowhere else. */
const PUSH_SERVICES = [
  {
    name: 'Google',
    origin: /^https:\/\/(fcm\.googleapis\.com|jmt17\.google\.com)$/,
    path: /^\/(fcm\/send|(preprod\/)?wp)\//,
  },
  { name: 'Mozilla', origin: /^https:\/\/updates\.push\.services\.mozilla\.com$/, path: /^\/wpush\// },
  { name: 'Apple', origin: /^https:\/\/[\w.-]+\.push\.apple\.com$/, path: /^\// },
  { name: 'Microsoft', origin: /^https:\/\/[\w.-]+\.notify\.windows\.com$/, path: /^\// },
];

function isCurvePoint(key: string): boolean {
  try {
    const bytes = Buffer.from(key, 'base64url');

    return bytes.length === 65 && bytes.equals(ECDH.convertKey(bytes, 'prime256v1') as Buffer);
  } catch {
    return false;
  }
}

const webAddress = z.url({ protocol: /^https?$/ }).max(2000);
const key = z.string().regex(/^[\w+/-]{1,100}={0,2}$/, 'must be base64url');
const printable = (most: number) =>
  z
    .string()
    .max(most)
    .regex(/^[!-~]+$/, 'must be plain ASCII with no spaces');

export const webhookName = z
  .string()
  .regex(/^[\p{L}\p{N} ._-]{1,60}$/u, 'may hold up to 60 letters, digits, spaces, dots, - and _');

export const ADDRESSES = {
  'web-push': z
    .object({
      endpoint: webAddress,
      keys: z.object({
        p256dh: key.refine(isCurvePoint, 'must be a P-256 public key'),
        auth: key.refine((auth) => Buffer.from(auth, 'base64url').length === 16, 'must be 16 bytes'),
      }),
    })
    .describe("The browser's PushSubscription, as JSON"),
  fcm: z.strictObject({ token: printable(4096) }),
  ntfy: z
    .strictObject({
      server: webAddress.optional(),
      topic: z
        .string()
        .regex(/^[\w-]{1,64}$/, 'may hold up to 64 letters, digits, - and _')
        .optional(),
      token: printable(500).optional(),
    })
    .describe('For the admin. Anyone else gets a random topic on the default server')
    .default({}),
  webhook: z.strictObject({
    url: webAddress,
    secret: printable(500).optional(),
    name: webhookName.optional(),
  }),
};

export type WebPushAddress = z.output<(typeof ADDRESSES)['web-push']>;
export type FcmAddress = z.output<typeof ADDRESSES.fcm>;
export type NtfyAddress = z.output<typeof ADDRESSES.ntfy>;

export type ChannelAddress = {
  [Name in ChannelName]: { channel: Name; address: z.output<(typeof ADDRESSES)[Name]> };
}[ChannelName];

export interface Destination {
  address: Prisma.InputJsonObject;
  /** Equal for two addresses that lead to one place. */
  destination: string;
  /** The channel and the server. It is shown and logged, so it holds no path or token. */
  receiver: string;
  /** What was made up for the subscriber, who is told once. */
  generated?: { secret: string } | { ntfyUrl: string };
  /** An ntfy topic that serves everyone who asks for the same events. */
  isShared?: boolean;
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function channelOf(receiver: string): ChannelName {
  return receiver.split(' ')[0] as ChannelName;
}

/** Whether it names a server, or someone's topic on one, that we would then post to. */
export function needsAdmin({ channel, address }: ChannelAddress): boolean {
  return channel === 'webhook' || (channel === 'ntfy' && Object.keys(address).length > 0);
}

/** Webhooks on one host are told apart by their names, or else by `description`, or else by a hash. */
export function webhookDestination(
  address: WebhookAddress,
  env: AlertSettings['env'],
  description?: string,
): Destination {
  const { origin } = resolveWebhook(address, env).url;
  const destination = sha256(`${address.references ? 'file' : 'api'} ${address.url}`);

  const name = address.name ?? description ?? destination.slice(0, 8);

  return { address, destination, receiver: `webhook ${origin} (${name})` };
}

function webPushDestination(address: WebPushAddress, settings: AlertSettings): Destination {
  needed(settings, 'vapidSubject');

  const { origin, pathname, search } = new URL(address.endpoint);
  const service = settings.pushServices.includes(origin)
    ? origin
    : PUSH_SERVICES.find((known) => known.origin.test(origin) && known.path.test(pathname))?.name;
  if (!service) {
    throw new InputError(
      'That endpoint is not at a known push service. The operator can add one to MANNERLY_PUSH_SERVICES.',
    );
  }
  const endpoint = origin + pathname + search;

  return {
    address: { ...address, endpoint },
    destination: sha256(endpoint),
    receiver: `web-push ${service}`,
  };
}

/** The same for all who ask for the same, so that one request reaches them all. */
function sharedTopic({ topics, events = [], language = 'en' }: Wishes): string {
  return `mannerly-${sha256(language + interestsKey(events, followsOf(topics))).slice(0, 32)}`;
}

function ntfyDestination(given: NtfyAddress, wishes: Wishes, settings: AlertSettings): Destination {
  // On an open server a topic's name is its password, and one subscriber could write to all who share it.
  const isShared = settings.ntfyReadOnly && Object.keys(given).length === 0 && !!wishes.topics;
  const address = {
    ...given,
    server: given.server?.replace(/\/+$/, ''),
    topic: given.topic ?? (isShared ? sharedTopic(wishes) : `mannerly-${randomBytes(16).toString('hex')}`),
  };
  const ntfyUrl = `${address.server ?? needed(settings, 'ntfyUrl')}/${address.topic}`;

  return {
    address,
    destination: sha256(ntfyUrl),
    receiver: `ntfy ${new URL(ntfyUrl).origin}`,
    generated: { ntfyUrl },
    isShared,
  };
}

export function destinationOf(request: ChannelAddress & Wishes, settings: AlertSettings): Destination {
  const { channel, address } = request;

  switch (channel) {
    case 'web-push':
      return webPushDestination(address, settings);
    case 'ntfy':
      return ntfyDestination(address, request, settings);
    case 'fcm':
      needed(settings, 'fcmAccount');
      return { address, destination: sha256(`fcm ${address.token}`), receiver: 'fcm' };
    case 'webhook': {
      const secret = address.secret ?? newSecret();

      return {
        ...webhookDestination({ ...address, secret }, {}),
        ...(!address.secret && { generated: { secret } }),
      };
    }
  }
}
