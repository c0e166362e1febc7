import { type Queryable, sql } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import type { StatusDetails } from '@mannerly/sources';
import type { StoreEntry } from '../store/entry.ts';

/** What the feed's own status does not say. */
export async function catalogStatuses(
  db: Queryable,
  sources: Source<StoreEntry>[],
): Promise<Map<string, StatusDetails>> {
  const fed = sources.filter((source) => source.config.catalog);
  const ids = fed.map((source) => source.id);
  const rows = await db.query<{ sourceId: string; offers: number; seenAt: Date }>(sql`
    SELECT source_id, count(*) AS offers, max(seen_at) AS seen_at FROM offers
    WHERE source_id = ANY(${ids}) AND withdrawn_at IS NULL AND page_id IS NULL GROUP BY source_id`);
  const manual = new Set(fed.filter((source) => !source.config.catalog?.url).map((source) => source.id));

  const statuses = new Map<string, StatusDetails>();

  for (const id of manual)
    statuses.set(id, { warning: 'it has no offers; `mannerly import-catalog` brings them in' });
  for (const { sourceId, offers, seenAt } of rows) {
    statuses.set(sourceId, {
      lastResult: `${offers} offers from its catalog`,
      details: { offers },
      ...(manual.has(sourceId) && { lastVisitAt: seenAt }),
    });
  }

  return statuses;
}
