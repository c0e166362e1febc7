import { type Queryable, sql } from '@mannerly/db';
import type { Source, StatusDetails } from '@mannerly/sources';
import type { StoreEntry } from '../store/entry.ts';

/** What the feed's own status does not say. */
export async function catalogStatuses(
  db: Queryable,
  sources: Source<StoreEntry>[],
): Promise<[string, StatusDetails][]> {
  const ids = sources.filter((source) => source.config.catalog).map((source) => source.id);
  const rows = await db.query<{ sourceId: string; offers: number; seenAt: Date }>(sql`
    SELECT source_id, count(*) AS offers, max(seen_at) AS seen_at FROM offers
    WHERE source_id = ANY(${ids}) AND withdrawn_at IS NULL AND page_id IS NULL GROUP BY source_id`);
  const manual = new Set(sources.filter((source) => !source.config.catalog?.url).map((source) => source.id));

  return rows.map(({ sourceId, offers, seenAt }) => [
    sourceId,
    {
      lastResult: `${offers} offers from its catalog`,
      details: { offers },
      ...(manual.has(sourceId) && { lastVisitAt: seenAt }),
    },
  ]);
}
