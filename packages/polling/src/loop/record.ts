import { SECOND } from '@mannerly/platform';
import { type Queryable, type Sql, jsonb, prepared, sql } from '@mannerly/db';
import type { Feed } from './poller.ts';

/** A claim is written a moment before its request arrives. If the worker then dies, this covers that moment. */
export const CLAIM_MARGIN_MS = 2 * SECOND;

/** Written before a request leaves, so that a crash cannot bring the next one closer. */
export function feedClaim(id: number, until: Date, probe: Feed['probe'] = {}): Sql {
  return sql`
    UPDATE feeds SET not_before = ${until}, due_at = greatest(due_at, ${until}), probe = probe || ${jsonb(probe)}
    WHERE id = ${id}`;
}

/** After a claimed request that got nothing. `dueAt` is when the feed was due before the claim. */
export async function shortenClaim(
  db: Queryable,
  { id, dueAt }: Pick<Feed, 'id' | 'dueAt'>,
  until: Date,
): Promise<void> {
  await db.query(sql`
    UPDATE feeds SET not_before = ${until}, due_at = greatest(${dueAt}::timestamptz, ${until}) WHERE id = ${id}`);
}

/**
 * Stores a feed as a poll left it. If its source's settings changed meanwhile, the validators are
 * left out, so that the next poll reads the body under the new ones.
 */
export async function recordFeed(tx: Queryable, feed: Feed, config: unknown): Promise<void> {
  const ifSameSettings = (value: string | null) => sql`CASE WHEN same_settings THEN ${value} END`;

  await tx.query(prepared`
    UPDATE feeds
    SET due_at = ${feed.dueAt}, not_before = ${feed.notBefore}, probe = ${jsonb(feed.probe)}, state = ${jsonb(feed.state)},
        follow_up = ${jsonb(feed.followUp)},
        etag = ${ifSameSettings(feed.etag)}, last_modified = ${ifSameSettings(feed.lastModified)},
        body_hash = ${ifSameSettings(feed.bodyHash)},
        polled_at = ${feed.polledAt}, succeeded_at = ${feed.succeededAt}, changed_at = ${feed.changedAt},
        data_at = ${feed.dataAt}, outcome = ${feed.outcome}, problem = ${jsonb(feed.problem)} #>> '{}', failures = ${feed.failures},
        blinding = ${feed.blinding} AND active
    FROM (SELECT id AS source, config = ${jsonb(config)} AS same_settings FROM sources) AS now
    WHERE id = ${feed.id} AND source = source_id`);
}
