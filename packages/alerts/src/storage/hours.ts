import { type Queryable, jsonb, sql } from '@mannerly/db';
import { type Hours, OUTSIDE_HOURS } from '../subscriptions/hours.ts';

/** If the hours have changed, whatever waits for the old ones is looked at again. */
export async function saveHours(tx: Queryable, id: string, hours: Hours | null, now: Date): Promise<void> {
  await tx.query(sql`
    WITH changed AS (
      UPDATE subscriptions SET hours = nullif(${jsonb(hours)}, 'null')
      WHERE id = ${id} AND coalesce(hours, 'null') <> ${jsonb(hours)} RETURNING id
    )
    UPDATE deliveries SET due_at = ${now}
    WHERE subscription_id IN (SELECT id FROM changed) AND problem = ${OUTSIDE_HOURS}`);
}
