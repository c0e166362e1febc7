import type pg from 'pg';
import { jsonb, sql, sqlRunner } from '../sql.ts';

/** What sites have asked of us, which going back to a backup must not undo. */
export interface Restraint {
  hosts: object[];
  closures: object[];
  gaps: object[];
}

export async function readRestraint(client: pg.PoolClient): Promise<Restraint> {
  const [restraint] = await sqlRunner(client).query<Restraint>(sql`
    SELECT
      ARRAY(SELECT to_jsonb(asked) FROM (
        SELECT host, stopped, delay_ms, excluded FROM hosts WHERE stopped OR delay_ms > 0 OR excluded <> '{}') asked) AS hosts,
      ARRAY(SELECT to_jsonb(closed) FROM (
        SELECT host, kind, closed_until, closed_reason, strikes FROM lanes WHERE closed_until > now()) closed) AS closures,
      ARRAY(SELECT to_jsonb(gap) FROM (
        SELECT url, max(not_before) AS not_before FROM feeds WHERE not_before > now() GROUP BY url) gap) AS gaps`);

  return restraint!;
}

/** Where the restored rows and the restraint differ, the stricter stands. */
export async function reimposeRestraint(client: pg.PoolClient, restraint: Restraint): Promise<void> {
  await sqlRunner(client).query(sql`
    WITH asked AS (
      INSERT INTO hosts (host, stopped, delay_ms, excluded)
      SELECT host, stopped, delay_ms, excluded FROM jsonb_populate_recordset(null::hosts, ${jsonb(restraint.hosts)})
      ON CONFLICT (host) DO UPDATE SET
        stopped = hosts.stopped OR excluded.stopped,
        delay_ms = greatest(hosts.delay_ms, excluded.delay_ms),
        excluded = ARRAY(SELECT DISTINCT unnest(hosts.excluded || excluded.excluded) ORDER BY 1)
    ), closed AS (
      INSERT INTO lanes (host, kind, closed_until, closed_reason, strikes)
      SELECT host, kind, closed_until, closed_reason, strikes
      FROM jsonb_populate_recordset(null::lanes, ${jsonb(restraint.closures)})
      ON CONFLICT (host, kind) DO UPDATE SET
        closed_until = excluded.closed_until, closed_reason = excluded.closed_reason, strikes = excluded.strikes
      WHERE lanes.closed_until IS NULL OR lanes.closed_until < excluded.closed_until
    )
    UPDATE feeds SET not_before = greatest(feeds.not_before, gap.not_before), due_at = greatest(due_at, gap.not_before)
    FROM jsonb_to_recordset(${jsonb(restraint.gaps)}) AS gap (url text, not_before timestamptz)
    WHERE feeds.url = gap.url`);
}
