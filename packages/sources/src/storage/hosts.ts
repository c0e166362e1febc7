import { DAY, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { OwnerRequests } from '@mannerly/fetcher';

export interface HostSummary extends OwnerRequests {
  host: string;
  /** In the last 24 hours. */
  requests: number;
  closedUntil: Date | null;
}

/** The hosts that have work, a source or a request from their owner, in order. `part` is any part of the name. */
export function listHosts(
  db: Queryable,
  { part, after: cursor = '', limit }: { part: string; after?: string | undefined; limit: number },
  now: Date,
): Promise<HostSummary[]> {
  return db.query<HostSummary>(sql`
    WITH page AS (
      SELECT host FROM (
        SELECT host FROM lanes UNION SELECT host FROM hosts UNION SELECT host FROM sources
        UNION SELECT host FROM feeds WHERE named
      ) AS known
      WHERE host > ${cursor} AND strpos(host, ${part}) > 0 ORDER BY host LIMIT ${limit}
    )
    SELECT host, coalesce(stopped, false) AS stopped, coalesce(delay_ms, 0) AS delay_ms,
           coalesce(excluded, '{}') AS excluded,
           (SELECT max(closed_until) FROM lanes WHERE lanes.host = page.host AND closed_until > ${now}) AS closed_until,
           (SELECT coalesce(sum(requests), 0) FROM traffic
            WHERE traffic.host = page.host AND hour > ${after(now, -DAY)} AND outcome <> 'disallowed') AS requests
    FROM page LEFT JOIN hosts USING (host) ORDER BY host`);
}
