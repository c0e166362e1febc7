import { SECOND } from '@mannerly/platform';
import type { HttpClient } from '@mannerly/net';
import { type AlertSettings, needed } from '../settings.ts';
import type { FcmAddress } from '../subscriptions/addresses.ts';
import { type Channel, JSON_TYPE, failedOrRefused, isGone } from './channel.ts';
import { googleTokens } from './google-token.ts';
import { creditedBody, isUrgent, pushMessage, secondsToLive } from './push-message.ts';

/** Firebase Cloud Messaging, HTTP v1. */
export function fcmChannel(http: HttpClient, settings: AlertSettings): Channel<FcmAddress> {
  const tokens = googleTokens(http);

  return {
    atOnce: 128,
    // Google asks for at least this long.
    firstRetryMs: 10 * SECOND,

    async prepare({ address: { token }, event, language }, now) {
      const account = needed(settings, 'fcmAccount');
      const text = pushMessage(event, language);
      const { id, type, action, tag, timestamp, source, url, licence } = text;
      const ttl = secondsToLive(event, now);

      const message = {
        token,
        notification: { title: text.title, body: creditedBody(text) },
        // FCM takes only strings here.
        data: {
          id,
          type,
          action,
          timestamp,
          source,
          url: url ?? undefined,
          licence: licence?.name,
          licenceUrl: licence?.url ?? undefined,
        },
        android: { ttl: `${ttl}s`, priority: isUrgent(event) ? 'HIGH' : 'NORMAL', notification: { tag } },
        apns: {
          headers: {
            'apns-collapse-id': tag,
            'apns-expiration': String(Math.floor(now.getTime() / SECOND) + ttl),
          },
        },
      };

      return {
        url: new URL(`/v1/projects/${account.project_id}/messages:send`, settings.fcmUrl),
        headers: { ...JSON_TYPE, authorization: `Bearer ${await tokens.get(account)}` },
        body: JSON.stringify({ message }),
      };
    },

    judge(status, body) {
      // A wrong project answers 404 too, and must not cost the operator every subscriber.
      if (isGone(status)) return status === 410 || body.includes('"UNREGISTERED"') ? 'gone' : 'failed';
      if (status !== 401) return failedOrRefused(status);

      tokens.forget();
      return 'failed';
    },
  };
}
