import { type Queryable, sql } from '@mannerly/db';

/**
 * Gives a store's pages, and the names by which its offers are known again, another host. No page is due until a
 * sitemap lists it there. An offer keeps its old link until its page has been read at the new one.
 */
export async function moveToHost(
  tx: Queryable,
  sourceId: string,
  origin: string,
  host: string,
): Promise<void> {
  await tx.query(sql`
    WITH moving AS (
      SELECT DISTINCT ON (target) id, target
      FROM (SELECT id, ${origin}::text || regexp_replace(url, '^https?://[^/]+', '') AS target
            FROM pages WHERE source_id = ${sourceId}) AS page
      WHERE NOT EXISTS (SELECT FROM pages WHERE source_id = ${sourceId} AND url = target)
      ORDER BY target, id
    )
    UPDATE pages SET url = target FROM moving WHERE pages.id = moving.id`);
  await tx.query(sql`
    UPDATE offers
    SET address = ${host}::text || regexp_replace(address, '^[^/]+', ''),
        code = ${host}::text || regexp_replace(code, '^[^ ]+', '')
    WHERE source_id = ${sourceId} AND page_id IS NOT NULL`);
  await tx.prisma.page.updateMany({
    where: { sourceId },
    data: { dueAt: null, readWith: null, goneSince: null },
  });
  await tx.prisma.redirect.deleteMany({ where: { sourceId } });
}
