import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Identity, Known } from '../life/identity.ts';
import type { View } from '../life/life-cycle.ts';
import { LIMITS } from '../limits.ts';
import type { Statement } from '../notice.ts';

/** One feed of one source. */
export interface List {
  kind: View['kind'];
  sourceId: string;
  feedId: number;
}

/** How an entry's own page answered when it was last read. */
export interface PageMark {
  etag: string | null;
  lastModified: string | null;
  hash: string | null;
  /** When it was last asked for again without these, in milliseconds. */
  unconditionalAt: number;
}

export interface KnownSighting extends Known {
  id: string;
  /** Null unless its text came from the entry's own page. */
  page: PageMark | null;
}

export interface Sighting extends KnownSighting, View, List {
  noticeId: string;
  link: string | null;
}

/** Whether the list of the sighting `seen` is still being read. */
export const IS_WATCHED = sql`(
  NOT EXISTS (SELECT FROM sources WHERE id = seen.source_id AND paused_by IS NOT NULL)
  AND NOT EXISTS (SELECT FROM feeds JOIN hosts USING (host) WHERE feeds.id = seen.feed_id AND stopped))`;

function marksOf({ guid, link, words }: Identity): string[] {
  return [guid, link, words].filter((mark) => mark !== null);
}

/** What the list showed last time, and any older entry that one of `shown` may be. A feed inherits from one it replaced. */
export function knownSightings(db: Queryable, list: List, shown: Identity[]): Promise<KnownSighting[]> {
  return db.query(sql`
    SELECT id, listed, identity, page FROM notice_sightings
    WHERE source_id = ${list.sourceId} AND (listed OR marks && ${shown.flatMap(marksOf)}::text[])
      AND feed_id <> ALL (ARRAY(SELECT id FROM feeds WHERE source_id = ${list.sourceId} AND active AND id <> ${list.feedId}))
    ORDER BY listed DESC, changed_at DESC, id LIMIT ${3 * LIMITS.alerts}`);
}

export async function statementsOf(db: Queryable, ids: string[]): Promise<Map<string, Statement>> {
  if (ids.length === 0) return new Map();

  const rows = await db.query<Pick<Sighting, 'id' | 'statement'>>(
    sql`SELECT id, statement FROM notice_sightings WHERE id = ANY (${ids})`,
  );

  return new Map(rows.map(({ id, statement }) => [id, statement]));
}

/** The notice that each of these sightings reports. */
export async function noticeIdsOf(tx: Queryable, ids: string[]): Promise<Map<string, string>> {
  const rows = await tx.query<Pick<Sighting, 'id' | 'noticeId'>>(
    sql`SELECT id, notice_id FROM notice_sightings WHERE id = ANY (${ids})`,
  );

  return new Map(rows.map(({ id, noticeId }) => [id, noticeId]));
}

/** A list that nobody reads would go on showing its notices for ever, so it counts as showing none. */
export function sightingsOf(tx: Queryable, noticeIds: string[]): Promise<Sighting[]> {
  return tx.query(sql`
    SELECT id, notice_id, source_id, feed_id, kind, listed AND ${IS_WATCHED} AS listed, identity, link, statement, page
    FROM notice_sightings seen WHERE notice_id = ANY (${noticeIds}) ORDER BY id`);
}

/**
 * For each link, the notice that the other kind of list already reports under it. The links stay locked until
 * the commit, so a feed and an alert that arrive together cannot each make a notice. Sources whose data may
 * and may not be passed on are never mixed.
 */
export async function mirroredNotices(
  tx: Queryable,
  list: List,
  links: string[],
): Promise<Map<string, string>> {
  if (links.length === 0) return new Map();

  await tx.query(sql`
    SELECT pg_advisory_xact_lock(key) FROM (
      SELECT DISTINCT hashtextextended(link, 0) AS key FROM unnest(${links}::text[]) AS link ORDER BY 1) AS keys`);

  const rows = await tx.query<{ link: string; noticeId: string }>(sql`
    SELECT DISTINCT ON (link) link, notice_id FROM notice_sightings seen JOIN sources ON sources.id = source_id
    WHERE link = ANY (${links}) AND seen.kind <> ${list.kind}
      AND restricted = (SELECT restricted FROM sources WHERE id = ${list.sourceId})
      AND (${list.kind} = 'alert' OR NOT EXISTS (
        SELECT FROM notice_sightings own WHERE own.notice_id = seen.notice_id AND own.kind = 'reader'))
    ORDER BY link, listed DESC, changed_at DESC`);

  return new Map(rows.map(({ link, noticeId }) => [link, noticeId]));
}

export async function saveSightings(tx: Queryable, sightings: Sighting[], now: Date): Promise<void> {
  const rows = sightings.map((sighting) => ({ ...sighting, marks: marksOf(sighting.identity) }));

  await tx.query(sql`
    INSERT INTO notice_sightings (id, notice_id, source_id, feed_id, kind, listed, identity, marks, link, statement, page, changed_at)
    SELECT *, ${now}::timestamptz FROM jsonb_to_recordset(${jsonb(rows)}) AS given (
      id uuid, "noticeId" uuid, "sourceId" text, "feedId" int, kind text, listed boolean, identity jsonb,
      marks text[], link text, statement jsonb, page jsonb)
    ON CONFLICT (id) DO UPDATE SET (feed_id, listed, identity, marks, link, statement, page, changed_at) = (
      excluded.feed_id, excluded.listed, excluded.identity, excluded.marks, excluded.link, excluded.statement,
      excluded.page, excluded.changed_at)`);
}
