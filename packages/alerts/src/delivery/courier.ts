import { type Clock, type Log, SECOND, type Settings, VERSION } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { createHttpClient } from '@mannerly/net';
import type { Channel } from '../channels/channel.ts';
import { fcmChannel } from '../channels/fcm.ts';
import { ntfyChannel } from '../channels/ntfy.ts';
import { webPushChannel } from '../channels/web-push.ts';
import { webhookChannel } from '../channels/webhook.ts';
import { readAlertSettings } from '../settings.ts';
import { receiversWithWork } from '../storage/claims.ts';
import { fanOut } from '../storage/fan-out.ts';
import { type ChannelName, channelOf } from '../subscriptions/addresses.ts';
import { type Tally, serveReceiver } from './serve-receiver.ts';

export interface Serving {
  /** It is kept up to date. */
  tally: Tally;
  /** It never rejects. */
  finished: Promise<void>;
}

/** Sends deliveries on every channel. A process has one. */
export interface Courier {
  /** Sends what is due for one receiver, or joins in if that is already being done. */
  serve(receiver: string): Serving;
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
  const underWay = new Map<string, Serving>();
  const stopping = new AbortController();

  function serve(receiver: string): Serving {
    if (!underWay.has(receiver)) {
      const sender = {
        http,
        clock,
        userAgent,
        tries: settings.tries,
        channel: channels[channelOf(receiver)],
      };
      const tally: Tally = {};
      const finished = serveReceiver({ db, log, stopping: stopping.signal }, receiver, sender, tally);

      underWay.set(receiver, { tally, finished: finished.finally(() => underWay.delete(receiver)) });
    }

    return underWay.get(receiver)!;
  }

  return {
    serve,

    async deliverDue() {
      while (await fanOut(db, clock.now()));
      const due = await receiversWithWork(db, clock.now());
      await Promise.all(due.map(({ receiver }) => serve(receiver).finished));
    },

    async stop() {
      stopping.abort();
      const cutOff = setTimeout(() => http.close(), GRACE_MS);
      await Promise.all([...underWay.values()].map(({ finished }) => finished));
      clearTimeout(cutOff);
      http.close();
    },
  };
}
