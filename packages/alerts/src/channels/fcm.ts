import { MINUTE, SECOND } from '@mannerly/platform';
import type { HttpClient } from '@mannerly/net';
import type { PushText } from '../event.ts';
import { type AlertSettings, needed } from '../settings.ts';
import type { FcmAddress } from '../subscriptions/addresses.ts';
import { type Channel, JSON_TYPE, type Post, failedOrRefused } from './channel.ts';
import { googleTokens } from './google-token.ts';
import { creditedBody, isUrgent, pushMessage, secondsToLive } from './push-message.ts';

const DEAD_TOKEN = /"UNREGISTERED"|not a valid FCM registration token/;
/** These come as a 403 and a 401, but concern one device: another project's, or one whose Apple key is wrong. */
const DEVICE_REFUSED = /"(SENDER_ID_MISMATCH|THIRD_PARTY_AUTH_ERROR)"/;

/** A message may take 4,096 bytes, and its words come first. */
const LONGEST_LIST_BYTES = 350;

/** Lists go as JSON. A part of one would mislead, so one that is too long is left out. */
function aboutAsText(about: PushText['about'] = {}): Record<string, string> {
  const texts = Object.entries(about).map(
    ([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)] as const,
  );

  return Object.fromEntries(texts.filter(([, text]) => Buffer.byteLength(text) <= LONGEST_LIST_BYTES));
}

export async function fcmPost(
  settings: AlertSettings,
  tokens: ReturnType<typeof googleTokens>,
  request: object,
): Promise<Post> {
  const account = needed(settings, 'fcmAccount');

  return {
    url: new URL(`/v1/projects/${account.project_id}/messages:send`, settings.fcmUrl),
    headers: { ...JSON_TYPE, authorization: `Bearer ${await tokens.get(account)}` },
    body: JSON.stringify(request),
  };
}

/** Firebase Cloud Messaging, HTTP v1. */
export function fcmChannel(http: HttpClient, settings: AlertSettings): Channel<FcmAddress> {
  const tokens = googleTokens(http);

  return {
    toDevice: true,
    atOnce: 128,
    mostOpen: 1024,
    // Google asks for at least these waits.
    firstRetryMs: 10 * SECOND,
    pauseAfter429Ms: MINUTE,

    prepare({ address: { token }, event, language }, now) {
      const text = pushMessage(event, language);
      const { id, type, action, tag, timestamp, source, url, licence } = text;
      const ttl = secondsToLive(event, now);

      const message = {
        token,
        notification: { title: text.title, body: creditedBody(text) },
        // FCM takes only strings here.
        data: {
          ...aboutAsText(event.push.about),
          id,
          type,
          action,
          timestamp,
          source,
          url: url ?? undefined,
          licence: licence?.name,
          summarises: text.summarises?.toString(),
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

      return fcmPost(settings, tokens, { message });
    },

    // Google asks that a 400, 401, 403 or 404 is not tried again.
    judge(status, body, earlierFailures) {
      if (status === 410 || DEAD_TOKEN.test(body)) return 'gone';
      if (DEVICE_REFUSED.test(body)) return 'refused';

      if (status === 401) tokens.forget();
      // With a new access token it is another request, and worth one try.
      if (status === 401 && earlierFailures === 0) return 'failed';

      // A wrong project answers 404 too, and must not cost the operator every subscriber.
      return [401, 403, 404].includes(status) ? 'unauthorised' : failedOrRefused(status);
    },
  };
}
