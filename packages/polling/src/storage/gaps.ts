import { type Queryable, type Sql, sql } from '@mannerly/db';

/** When a URL that was read for a person may be asked for again, if that is still ahead. */
export async function gapEnd(db: Queryable, url: string, now: Date): Promise<Date | null> {
  const read = await db.prisma.singleRead.findUnique({ where: { url, notBefore: { gt: now } } });

  return read?.notBefore ?? null;
}

/** So that a source added after its preview, or a second preview, keeps the promised gap too. */
export async function noteSingleRead(db: Queryable, url: string, notBefore: Date): Promise<void> {
  await db.prisma.singleRead.upsert({ where: { url }, create: { url, notBefore }, update: { notBefore } });
}

/** Keeps the promised gaps of rows that are about to be deleted. `gaps` selects URLs, and when each may be asked for. */
export async function keepGaps(tx: Queryable, gaps: Sql, now: Date): Promise<void> {
  await tx.query(sql`
    INSERT INTO single_reads AS kept (url, not_before)
    SELECT url, max(not_before) FROM (${gaps}) AS gap (url, not_before) WHERE not_before > ${now} GROUP BY url
    ON CONFLICT (url) DO UPDATE SET not_before = greatest(kept.not_before, excluded.not_before)`);
}

export function keepFeedGaps(tx: Queryable, sourceId: string, now: Date): Promise<void> {
  return keepGaps(tx, sql`SELECT url, not_before FROM feeds WHERE source_id = ${sourceId}`, now);
}

export async function forgetOldGaps(db: Queryable, now: Date): Promise<void> {
  await db.prisma.singleRead.deleteMany({ where: { notBefore: { lte: now } } });
}
