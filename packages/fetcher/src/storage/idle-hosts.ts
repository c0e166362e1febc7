import { DAY, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';

/** Longer than a closure counts towards the next one. */
const IDLE_MS = 7 * DAY;

/**
 * Forgets hosts that redirects and previews once led to. A row goes only when it has nothing left to say: no work,
 * no holder, no wait and no request from the site's owner.
 */
export async function forgetIdleHosts(db: Queryable, now: Date): Promise<void> {
  const longAgo = after(now, -IDLE_MS);

  await db.query(sql`
    DELETE FROM lanes WHERE (host, kind) IN (
      SELECT host, kind FROM lanes
      WHERE due_at IS NULL AND (closed_until < ${longAgo}) IS NOT FALSE
        AND (lease_expires_at < clock_timestamp() - interval '1 hour') IS NOT FALSE
      FOR UPDATE SKIP LOCKED)`);

  await db.query(sql`
    DELETE FROM hosts
    WHERE NOT stopped AND delay_ms = 0 AND excluded = '{}' AND gate_token IS NULL
      AND (gate_used_at + gate_delay_ms * interval '1 millisecond' < ${longAgo}) IS NOT FALSE`);
}
