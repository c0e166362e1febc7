import type { WorkKind } from '@mannerly/platform';
import { type Queryable, jsonb, sql } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';

export interface FeedSpec {
  role: string;
  url: string;
  kind: WorkKind;
  /** The lane that polls it, when that is not its own host's. */
  host?: string;
  rank?: number;
}

interface FeedList {
  sourceId: string;
  roles: string[];
  feeds: FeedSpec[];
  /** The source's entry names these feeds; no bot had to find them. */
  named?: boolean;
}

/** Makes each source's feeds of these roles the given ones. The others are switched off, not forgotten. */
export async function setFeeds(tx: Queryable, lists: FeedList[], now: Date): Promise<void> {
  const ids = lists.map((list) => list.sourceId);
  const rows = lists.flatMap(({ sourceId, feeds, named = false }) =>
    feeds.map((feed) => ({ source_id: sourceId, rank: 0, host: hostOf(feed.url), named, ...feed })),
  );
  const covered = lists.flatMap(({ sourceId, roles }) =>
    roles.map((role) => ({ source_id: sourceId, role })),
  );

  // A URL that another source polled until now, or a person previewed, keeps the gap that was promised then.
  await tx.query(sql`
    WITH wanted AS (
      SELECT DISTINCT ON (source_id, role, url) *, greatest(
        (SELECT max(not_before) FROM feeds WHERE feeds.url = spec.url),
        (SELECT not_before FROM single_reads WHERE single_reads.url = spec.url)) AS not_before
      FROM jsonb_to_recordset(${jsonb(rows)}) AS spec(source_id text, role text, url text, host text, kind text, rank int, named boolean)
    ), dropped AS (
      UPDATE feeds SET active = false, blinding = false
      WHERE source_id = ANY(${ids}) AND active
        AND (source_id, role) IN (SELECT * FROM jsonb_to_recordset(${jsonb(covered)}) AS covered(source_id text, role text))
        AND (source_id, role, url) NOT IN (SELECT source_id, role, url FROM wanted)
    ), kept AS (
      UPDATE feeds
      SET active = true, host = wanted.host, rank = wanted.rank, not_before = wanted.not_before,
          due_at = greatest(due_at, wanted.not_before)
      FROM wanted
      WHERE feeds.source_id = ANY(${ids})
        AND (feeds.source_id, feeds.role, feeds.url) = (wanted.source_id, wanted.role, wanted.url)
        AND (NOT active OR feeds.host <> wanted.host OR feeds.rank <> wanted.rank OR due_at < wanted.not_before)
    )
    INSERT INTO feeds (source_id, role, url, host, kind, rank, named, not_before, due_at)
    SELECT source_id, role, url, host, kind, rank, named, not_before, greatest(not_before, ${now}) FROM wanted
    WHERE (SELECT true FROM feeds WHERE source_id = wanted.source_id AND role = wanted.role AND url = wanted.url) IS NULL`);
}

/** These sources' feeds are read in full as soon as their gaps allow, changed or not. */
export async function readAfresh(tx: Queryable, sourceIds: string[], now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, probe = probe - 'readHead',
      due_at = greatest(not_before, ${now})
    WHERE source_id = ANY(${sourceIds})`);
}

/** Makes these feeds due as soon as their gaps end, except those whose wait is itself a promise. */
export async function pollEarly(tx: Queryable, sourceId: string, roles: string[], now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE feeds SET due_at = least(due_at, greatest(not_before, ${now}))
    WHERE source_id = ${sourceId} AND role = ANY(${roles}) AND active AND probe @> '{"mayTryEarly": true}'`);
}
