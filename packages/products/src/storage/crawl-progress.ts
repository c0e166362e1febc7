import { sql } from '@mannerly/db';
import type { Platform } from '@mannerly/polling';

export interface CrawlProgress {
  id: string;
  host: string;
  visits: number;
  /** Pages that are due, counted no further than the limit. */
  pagesDue: number;
  /** Pages or sitemaps are due, so an idle store is only waiting out its Crawl-delay. */
  workDue: boolean;
  /** Null while a worker has the store. */
  idleUntil: Date | null;
  closed: boolean;
}

export function crawlProgress(
  { db, clock }: Platform,
  ids: string[],
  limit: number,
): Promise<CrawlProgress[]> {
  const now = clock.now();

  return db.query<CrawlProgress>(sql`
    SELECT id, host, visits, due AS pages_due, coalesce(closed_until > ${now}, false) AS closed,
           problem IS NULL AND (due > 0 OR EXISTS (
             SELECT FROM feeds WHERE source_id = sources.id AND active AND (due_at <= ${now} OR polled_at IS NULL)
           )) AS work_due,
           CASE WHEN lease_token IS NULL THEN coalesce(due_at, '9999-01-01') END AS idle_until
    FROM sources JOIN stores ON source_id = id JOIN lanes USING (host), LATERAL (
      SELECT count(*) AS due FROM (
        SELECT FROM pages WHERE source_id = sources.id AND rank IN (-1, 0, 1) AND due_at <= ${now} LIMIT ${limit}) AS some_pages
    ) AS counted
    WHERE id = ANY(${ids}) AND lanes.kind = 'crawl'`);
}
