import { type Env, SECOND } from '@mannerly/platform';
import { Webhook } from 'standardwebhooks';
import { eventBody } from '../event.ts';
import { type WebhookAddress, isBase64, resolveWebhook } from '../subscriptions/webhook-address.ts';
import { type Channel, JSON_TYPE, type Verdict } from './channel.ts';

/**
 * A secret without the standard's prefix is the key as it stands, but the standard's libraries read it as base64
 * when they can. The header holds a list, so it is signed both ways.
 */
function signersFor(secret: string): Webhook[] {
  if (secret.startsWith('whsec_')) return [new Webhook(secret)];

  const asText = new Webhook(Uint8Array.from(Buffer.from(secret)), { format: 'raw' });

  return isBase64(secret) ? [new Webhook(secret), asText] : [asText];
}

const VERDICTS: Record<number, Verdict> = { 404: 'missing', 410: 'switched-off' };

/** Standard Webhooks. */
export function webhookChannel(env: Env): Channel<WebhookAddress> {
  return {
    toDevice: false,
    atOnce: 8,
    firstRetryMs: SECOND,

    prepare({ address, event }) {
      const { url, secret } = resolveWebhook(address, env);
      const body = JSON.stringify(eventBody(event));
      // Real time, because the receiver checks it against its own clock.
      const sentAt = new Date();

      const headers = {
        ...JSON_TYPE,
        'webhook-id': event.id,
        'webhook-timestamp': String(Math.floor(sentAt.getTime() / SECOND)),
        'webhook-signature': signersFor(secret)
          .map((signer) => signer.sign(event.id, sentAt, body))
          .join(' '),
      };

      return { url, typedUrl: url.href, headers, body };
    },

    judge: (status) => VERDICTS[status] ?? 'failed',
  };
}
