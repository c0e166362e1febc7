import { SECOND, type WorkKind, latest } from '@mannerly/platform';
import { type Queryable, type Sql, jsonb, prepared, sql } from '@mannerly/db';
import type { Feed } from '../loop/poller.ts';
import { type Source, type SourceJson, sourceFromJson } from '../source.ts';

/** A claim is written a moment before its request arrives. If the worker then dies, this covers that moment. */
export const CLAIM_MARGIN_MS = 2 * SECOND;

interface Looking {
  host: string;
  kind: WorkKind;
  roles: string[];
  /** Feeds that are being polled already. */
  except: number[];
  limit: number;
  now: Date;
}

/** A lane's due feeds with their sources, and when its first feed is due. Every turn asks, so it is one round trip. */
export async function dueFeeds(
  db: Queryable,
  { host, kind, roles, except, limit, now }: Looking,
): Promise<{ due: { feed: Feed; source: Source }[]; nextDueAt: Date | null }> {
  // With nothing due, one row comes back that has only the time.
  const rows = await db.query<Feed & { source: SourceJson; nextDueAt: Date }>(prepared`
    WITH here AS NOT MATERIALIZED (
      SELECT feeds.*, to_jsonb(sources) AS source FROM feeds JOIN sources ON sources.id = source_id
      WHERE feeds.host = ${host} AND feeds.kind = ${kind} AND role = ANY(${roles}) AND active AND paused_by IS NULL
    )
    SELECT due.*, next_due_at
    FROM (SELECT due_at AS next_due_at FROM here ORDER BY due_at LIMIT 1) AS next
    LEFT JOIN (
      SELECT * FROM here WHERE due_at <= ${now} AND id <> ALL(${except}) ORDER BY rank, due_at, id LIMIT ${limit}
    ) AS due ON true
    ORDER BY rank, due_at, id`);

  return {
    due: rows
      .filter(({ id }) => id !== null)
      .map(({ source, ...feed }) => ({ feed, source: sourceFromJson(source) })),
    nextDueAt: rows[0]?.nextDueAt ?? null,
  };
}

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
  await db.prisma.feed.updateMany({ where: { id }, data: { notBefore: until, dueAt: latest(dueAt, until) } });
}

/**
 * Stores a feed as a poll left it. If its source's settings changed meanwhile, the validators are
 * left out, so that the next poll reads the body under the new ones.
 */
export async function recordFeed(tx: Queryable, feed: Feed, config: unknown): Promise<void> {
  await tx.query(prepared`
    UPDATE feeds
    SET due_at = ${feed.dueAt}, not_before = ${feed.notBefore}, probe = ${jsonb(feed.probe)}, state = ${jsonb(feed.state)},
        follow_up = ${jsonb(feed.followUp)},
        etag = CASE WHEN same_settings THEN ${feed.etag} END,
        last_modified = CASE WHEN same_settings THEN ${feed.lastModified} END,
        body_hash = CASE WHEN same_settings THEN ${feed.bodyHash} END,
        polled_at = ${feed.polledAt}, succeeded_at = ${feed.succeededAt}, changed_at = ${feed.changedAt},
        data_at = ${feed.dataAt}, outcome = ${feed.outcome}, problem = ${jsonb(feed.problem)} #>> '{}', failures = ${feed.failures},
        blinding = ${feed.blinding} AND active
    FROM (SELECT id AS source, config = ${jsonb(config)} AS same_settings FROM sources) AS now
    WHERE id = ${feed.id} AND source = source_id`);
}
