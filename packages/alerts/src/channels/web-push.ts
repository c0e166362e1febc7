import { HOUR, SECOND } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { encrypt, getVapidHeaders } from 'web-push';
import { type AlertSettings, needed } from '../settings.ts';
import type { WebPushAddress } from '../subscriptions/addresses.ts';
import { vapidKeys } from '../vapid-keys.ts';
import { type Channel, failedOrRefused, isGone } from './channel.ts';
import { isUrgent, pushMessage, secondsToLive } from './push-message.ts';

/** RFC 8030, encrypted as in RFC 8291 and signed as in RFC 8292. */
export async function webPushChannel(
  db: Queryable,
  settings: AlertSettings,
): Promise<Channel<WebPushAddress>> {
  const { publicKey, privateKey } = await vapidKeys(db);
  const signed = new Map<string, string>();
  let signedAt = 0;

  // A signature lasts 12 hours and costs more than the encryption, so one serves all of a service's pushes.
  function authorization(origin: string): string {
    if (Date.now() - signedAt > HOUR) {
      signed.clear();
      signedAt = Date.now();
    }
    if (!signed.has(origin)) {
      const subject = needed(settings, 'vapidSubject');
      signed.set(origin, getVapidHeaders(origin, subject, publicKey, privateKey, 'aes128gcm').Authorization);
    }

    return signed.get(origin)!;
  }

  return {
    toDevice: true,
    atOnce: 128,
    mostOpen: 1024,
    firstRetryMs: SECOND,

    prepare({ address: { endpoint, keys }, event, language }, now) {
      const url = new URL(endpoint);
      const message = pushMessage(event, language);

      return {
        url,
        headers: {
          authorization: authorization(url.origin),
          'content-encoding': 'aes128gcm',
          'content-type': 'application/octet-stream',
          ttl: String(secondsToLive(event, now)),
          topic: message.tag,
          urgency: isUrgent(event) ? 'high' : 'normal',
        },
        body: encrypt(keys.p256dh, keys.auth, Buffer.from(JSON.stringify(message)), 'aes128gcm').cipherText,
      };
    },

    judge(status) {
      // Microsoft's service says "slow down" with a 406.
      if (status === 406) return 'failed';

      return isGone(status) ? 'gone' : failedOrRefused(status);
    },
  };
}
