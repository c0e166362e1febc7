import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Turn } from '@mannerly/fetcher';
import type { DraftVisitor } from './drafts.ts';
import type { Visit, Visitor } from './entry-pages.ts';

/**
 * Writes each request down before it leaves, and its answer as it arrives, so that whoever takes over after a crash
 * asks for no page that was read. A request that was in flight is a failed try, like any whose connection broke.
 */
export async function recordedVisitor(turn: Turn, feedId: number, visit: Visitor): Promise<DraftVisitor> {
  const rows = await turn.db.query<{ sightingId: string; visit: Visit }>(
    sql`SELECT sighting_id, visit FROM notice_visits WHERE feed_id = ${feedId}`,
  );
  const made = new Map(rows.map((row) => [row.sightingId, row.visit]));

  async function record(id: string, result: Visit) {
    made.set(id, result);
    await turn.commit((tx) =>
      tx.query(sql`
        INSERT INTO notice_visits (feed_id, sighting_id, visit) VALUES (${feedId}, ${id}, ${jsonb(result)})
        ON CONFLICT (feed_id, sighting_id) DO UPDATE SET visit = excluded.visit`),
    );
  }

  return async ({ id, lastRead }, link) => {
    const earlier = made.get(id);
    if (earlier) return earlier;

    const unanswered = { kind: 'failed', problem: `${link}: a worker was lost while asking for it` } as const;
    const result = await visit(link, lastRead, () => record(id, unanswered));
    if (made.has(id)) await record(id, result);

    return result;
  };
}

export async function forgetVisits(tx: Queryable, feedId: number): Promise<void> {
  await tx.query(sql`DELETE FROM notice_visits WHERE feed_id = ${feedId}`);
}
