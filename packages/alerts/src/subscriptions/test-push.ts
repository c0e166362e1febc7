import { MINUTE, SECOND, after } from '@mannerly/platform';
import { type Db, jsonb, sql } from '@mannerly/db';
import type { PushText } from '../event.ts';
import { LAST_POSITION, lockOutbox } from '../outbox.ts';

export const TEST_EVERY_MS = 10 * SECOND;

const TEXT: PushText = {
  title: 'Test',
  body: 'Alerts will reach you here.',
  inLanguage: {
    pl: { title: 'Test', body: 'Alerty będą docierać tutaj.' },
    tr: { title: 'Deneme', body: 'Bildirimler buraya gelecek.' },
  },
  url: null,
  source: 'Mannerly',
  licence: null,
};

/** Sends a test by the same road as any event, and gives its id. Gives nothing if the last test was too recent. */
export function sendTest(db: Db, id: string, now: Date): Promise<string | null> {
  return db.transaction(async (tx) => {
    await lockOutbox(tx);

    const [sent] = await tx.query<{ id: string }>(sql`
      WITH tested AS (
        UPDATE subscriptions SET tested_at = ${now}, off_reason = NULL
        WHERE id = ${id} AND (tested_at IS NULL OR tested_at <= ${after(now, -TEST_EVERY_MS)})
        RETURNING id, receiver
      ), event AS (
        INSERT INTO events (position, type, action, subject, data, push, restricted, created_at, expires_at)
        SELECT ${LAST_POSITION} + 1, 'test', 'new', 'test:' || id, '{}', ${jsonb(TEXT)}, false, ${now}, ${after(now, 10 * MINUTE)}
        FROM tested
        RETURNING id, position, subject
      ), delivery AS (
        INSERT INTO deliveries (position, subscription_id, subject, receiver, rank, due_at)
        SELECT position, tested.id, subject, receiver, 0, ${now} FROM event, tested
      )
      SELECT id FROM event`);

    return sent?.id ?? null;
  });
}
