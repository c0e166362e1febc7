import type { Queryable } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import type { StatusDetails } from '@mannerly/sources';
import { counted } from '@mannerly/text';
import type { StoreEntry } from '../shops/entry.ts';

/** What the feed's own status does not say. */
export async function catalogStatuses(
  db: Queryable,
  sources: Source<StoreEntry>[],
): Promise<Map<string, StatusDetails>> {
  const fed = sources.filter((source) => source.config.catalog);
  const ids = fed.map((source) => source.id);
  const rows = await db.prisma.offer.groupBy({
    by: 'sourceId',
    where: { sourceId: { in: ids }, withdrawnAt: null, pageId: null },
    _count: true,
    _max: { seenAt: true },
  });
  const manual = new Set(fed.filter((source) => !source.config.catalog?.url).map((source) => source.id));

  const statuses = new Map<string, StatusDetails>();

  for (const id of manual)
    statuses.set(id, { warning: 'it has no offers until a file is imported (`mannerly import-catalog`)' });
  for (const { sourceId, _count: offers, _max: newest } of rows) {
    statuses.set(sourceId, {
      lastResult: `${counted(offers, 'offer')} from its catalog`,
      details: { offers },
      ...(manual.has(sourceId) && { lastVisitAt: newest.seenAt }),
    });
  }

  return statuses;
}
