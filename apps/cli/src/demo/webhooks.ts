import { readAlertSettings, sendTest, subscribe } from '@mannerly/alerts';
import { startWebhookReceiver } from '@mannerly/simweb';
import type { DemoPart } from './part.ts';

const NAMES = ['Rider app', 'Station displays'];

/** Two receivers of transit events. One turns its first call away, which leaves a failed delivery to send again. */
export const webhooks: DemoPart = async ({ platform: { db, clock, settings } }) => {
  const receivers = await Promise.all([startWebhookReceiver(), startWebhookReceiver()]);
  const asAdmin = { settings: readAlertSettings(settings), admin: true, now: clock.now() };
  receivers[1].fault({ status: 410, times: 1 });

  for (const [at, { url, secret }] of receivers.entries()) {
    const { id } = await subscribe(
      db,
      { channel: 'webhook', address: { url, secret, name: NAMES[at] }, events: ['notice', 'disruption'] },
      asAdmin,
    );
    await sendTest(db, id, clock.now());
  }

  return () => Promise.all(receivers.map((receiver) => receiver.close()));
};
