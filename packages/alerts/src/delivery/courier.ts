import { type Clock, type Log, SECOND, type Settings, VERSION } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { createHttpClient } from '@mannerly/net';
import type { Channel } from '../channels/channel.ts';
import { fcmChannel } from '../channels/fcm.ts';
import { ntfyChannel } from '../channels/ntfy.ts';
import { webPushChannel } from '../channels/web-push.ts';
import { webhookChannel } from '../channels/webhook.ts';
import { readAlertSettings } from '../settings.ts';
import { type ChannelName, channelOf } from '../subscriptions/addresses.ts';
import { receiversWithWork } from './claim.ts';
import { fanOut } from './fan-out.ts';
import { serveReceiver } from './turn.ts';

export interface Courier {
  /** Sends what is due for one receiver, or joins the turn that is doing so. It never rejects. */
  serve(receiver: string): Promise<void>;
  /** Does the scheduler's part too, until nothing is due: for simulated time, where nothing ticks. */
  deliverDue(): Promise<void>;
  stop(): Promise<void>;
}

/** Requests still open this long after a stop are cut off, and retried by the next worker. */
const GRACE_MS = 2 * SECOND;

export async function createCourier(platform: {
  db: Db;
  settings: Settings;
  clock: Clock;
  log: Log;
}): Promise<Courier> {
  const { db, clock, log } = platform;
  const { allowNetworks, contact } = platform.settings;
  const settings = readAlertSettings(platform.settings);
  const http = createHttpClient({ allowNetworks });
  const userAgent = `Mannerly/${VERSION} (${contact ? `+${contact}; ` : ''}alerts)`;

  const channels: Record<ChannelName, Channel<unknown>> = {
    'web-push': await webPushChannel(db, settings),
    fcm: fcmChannel(http, settings),
    ntfy: ntfyChannel(settings),
    webhook: webhookChannel(settings.env),
  };
  const turns = new Map<string, Promise<void>>();
  const stopping = new AbortController();

  function serve(receiver: string): Promise<void> {
    if (!turns.has(receiver)) {
      const name = channelOf(receiver);
      const road = {
        http,
        clock,
        userAgent,
        tries: settings.tries,
        channel: channels[name],
        toDevice: name !== 'webhook',
      };
      const turn = serveReceiver({ db, log, stopping: stopping.signal }, receiver, road);

      turns.set(
        receiver,
        turn.finally(() => turns.delete(receiver)),
      );
    }

    return turns.get(receiver)!;
  }

  return {
    serve,

    async deliverDue() {
      while (await fanOut(db, clock.now()));
      await Promise.all((await receiversWithWork(db, clock.now())).map(serve));
    },

    async stop() {
      stopping.abort();
      const cutOff = setTimeout(() => http.close(), GRACE_MS);
      await Promise.all(turns.values());
      clearTimeout(cutOff);
      http.close();
    },
  };
}
