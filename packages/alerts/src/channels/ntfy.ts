import { MINUTE, SECOND } from '@mannerly/platform';
import { type AlertSettings, needed } from '../settings.ts';
import type { NtfyAddress } from '../subscriptions/addresses.ts';
import { type Channel, JSON_TYPE, failedOrRefused } from './channel.ts';
import { creditedBody, pushMessage } from './push-message.ts';

/** Published as JSON, which keeps outside text out of headers. */
export function ntfyChannel(settings: AlertSettings): Channel<NtfyAddress> {
  return {
    toDevice: true,
    atOnce: 8,
    // ntfy's burst is 60. One is kept in hand, since requests arrive less evenly than they are counted.
    pace: { burst: 59, everyMs: MINUTE / settings.ntfyPerMinute },
    firstRetryMs: 5 * SECOND,

    prepare({ address, event, language }) {
      const text = pushMessage(event, language);
      // The default server's token goes to no other server.
      const token = address.token ?? (address.server ? undefined : settings.ntfyToken);

      return {
        url: new URL(`${address.server ?? needed(settings, 'ntfyUrl')}/`),
        headers: { ...JSON_TYPE, ...(token && { authorization: `Bearer ${token}` }) },
        body: JSON.stringify({
          topic: address.topic,
          title: text.title,
          message: creditedBody(text),
          click: text.url ?? undefined,
          sequence_id: text.tag,
        }),
      };
    },

    judge(status) {
      // Any topic exists on ntfy, so a 404 is the server's own trouble and would switch off every subscriber.
      if (status === 404) return 'failed';

      return status === 410 ? 'switched-off' : failedOrRefused(status);
    },
  };
}
