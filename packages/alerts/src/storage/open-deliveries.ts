import { type Queryable, sql } from '@mannerly/db';
import { MAY_GET, PASSES_THRESHOLD, TOPICS_REACHED } from './fan-out.ts';

export function countOpenDeliveries(db: Queryable) {
  return db.query<{ receiver: string; state: 'waiting' | 'retrying' | 'dead'; count: number }>(sql`
    SELECT receiver, CASE WHEN due_at IS NULL THEN 'dead' WHEN attempts > 0 THEN 'retrying' ELSE 'waiting' END AS state,
      count(*)
    FROM deliveries GROUP BY 1, 2 ORDER BY 1, 2`);
}

/**
 * Deletes each dead letter whose subscription has had, or is about to have, a newer state of the same subject.
 * A newer state that was not meant for it, or lies dead beside it, does not count. Gives how many were deleted.
 */
export async function dropOvertaken(
  tx: Queryable,
  { eventId, subscriptionId }: { eventId?: string; subscriptionId?: string },
): Promise<number> {
  const [dropped] = await tx.query<{ count: number }>(sql`
    WITH dropped AS (
      DELETE FROM deliveries d
      WHERE due_at IS NULL
        AND (${eventId ?? null}::uuid IS NULL OR position = (SELECT position FROM events WHERE id = ${eventId ?? null}::uuid))
        AND (${subscriptionId ?? null}::uuid IS NULL OR subscription_id = ${subscriptionId ?? null}::uuid)
        AND EXISTS (
          SELECT FROM events e, subscriptions s
          WHERE e.subject = d.subject AND e.position > d.position AND s.id = d.subscription_id AND ${MAY_GET}
            AND EXISTS (
              SELECT FROM subscription_topics
              WHERE subscription_id = s.id AND topic = ANY (${TOPICS_REACHED}) AND ${PASSES_THRESHOLD})
            AND NOT EXISTS (SELECT FROM deliveries WHERE position = e.position AND subscription_id = s.id AND due_at IS NULL))
      RETURNING 1)
    SELECT count(*) FROM dropped`);

  return dropped!.count;
}
