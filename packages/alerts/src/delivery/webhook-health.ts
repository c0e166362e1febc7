import { DAY, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { NewEvent } from '../event.ts';

export interface WebhookHealth {
  id: string;
  receiver: string;
  /** Null while it is on. */
  offReason: string | null;
}

export function describeSwitchOff({ receiver, offReason }: WebhookHealth): string {
  return `The ${receiver} is switched off: it ${offReason}. Its events are kept; replay them in the console to switch it on.`;
}

export function switchedOffWebhooks(db: Queryable): Promise<WebhookHealth[]> {
  return db.query(sql`
    SELECT id, receiver, off_reason FROM subscriptions WHERE channel = 'webhook' AND off_reason IS NOT NULL ORDER BY receiver`);
}

/** The operator hears of a webhook that is switched off, and of its return, as of a source that cannot be read. */
export function healthEvent(webhook: WebhookHealth, now: Date): NewEvent {
  const { id, receiver: name, offReason } = webhook;
  const problem = offReason && describeSwitchOff(webhook);

  return {
    type: 'source-health',
    action: problem ? 'new' : 'ended',
    subject: `webhook-health:${id}`,
    topics: [`webhook:${id}`],
    data: {
      source: id,
      kind: 'webhook',
      name,
      status: problem ? 'failing' : 'recovered',
      problem,
      at: now,
      licence: null,
    },
    push: {
      title: problem ? 'A webhook is switched off' : 'A webhook is receiving again',
      body: problem ?? 'It has recovered.',
      url: null,
      source: name,
      licence: null,
    },
    expiresAt: after(now, DAY),
    restricted: false,
    sourceIds: [],
  };
}
