import * as z from 'zod';
import { ADDRESSES, type ChannelName, needsAdmin } from './addresses.ts';
import { wishes } from './interests.ts';

export const subscriptionChange = wishes.extend({
  address: z
    .union([ADDRESSES['web-push'], ADDRESSES.fcm, ADDRESSES.webhook])
    .optional()
    .describe('A new address on the same channel. What has not arrived yet goes there'),
});

function requestFor<Name extends ChannelName>(name: Name) {
  return wishes.extend({ channel: z.literal(name), address: ADDRESSES[name] });
}

export const subscriptionRequest = z.discriminatedUnion('channel', [
  requestFor('web-push'),
  requestFor('fcm'),
  requestFor('ntfy'),
  requestFor('webhook'),
]);

export type SubscriptionChange = z.output<typeof subscriptionChange>;
export type SubscriptionRequest = z.output<typeof subscriptionRequest>;

/** Ask this before `subscribe`. */
export function isForAdminOnly(request: SubscriptionRequest): boolean {
  return needsAdmin(request) || !request.topics;
}
