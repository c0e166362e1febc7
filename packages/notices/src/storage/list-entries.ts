import { type Queryable, jsonb, sql } from '@mannerly/db';
import { stoppedSourceIds } from '@mannerly/polling';
import type { Absence } from '../life/absence.ts';
import type { Identity, Known } from '../life/identity.ts';
import type { Account } from '../life/state.ts';
import { LIMITS } from '../limits.ts';
import type { Statement } from '../notice.ts';

/** One feed or page of one source. */
export interface List {
  kind: Account['kind'];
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

export interface KnownEntry extends Known {
  id: string;
  /** Null unless its text came from the entry's own page. */
  page: PageMark | null;
}

/** An entry of a list, as it is stored. */
export interface ListEntry extends KnownEntry, Account, List {
  noticeId: string;
  link: string | null;
  absence: Absence | null;
}

function marksOf({ guid, link, words }: Identity): string[] {
  return [guid, link, words].filter((mark) => mark !== null);
}

/** What the list showed last time, and any older entry that one of `shown` may be. A feed inherits from one it replaced. */
export async function knownEntries(db: Queryable, list: List, shown: Identity[]): Promise<KnownEntry[]> {
  const { sourceId, feedId } = list;
  const siblings = await db.prisma.feed.findMany({
    where: { sourceId, active: true, id: { not: feedId } },
    select: { id: true },
  });
  const rows = await db.prisma.listEntry.findMany({
    where: {
      sourceId,
      feedId: { notIn: siblings.map(({ id }) => id) },
      OR: [{ listed: true }, { marks: { hasSome: shown.flatMap(marksOf) } }],
    },
    select: { id: true, listed: true, missingSince: true, identity: true, page: true },
    orderBy: [{ listed: 'desc' }, { changedAt: 'desc' }, { id: 'asc' }],
    take: 3 * LIMITS.alerts,
  });

  return rows as unknown as KnownEntry[];
}

export async function statementsOf(db: Queryable, ids: string[]): Promise<Map<string, Statement>> {
  if (ids.length === 0) return new Map();

  const rows = await db.prisma.listEntry.findMany({
    where: { id: { in: ids } },
    select: { id: true, statement: true },
  });

  return new Map(rows.map(({ id, statement }) => [id, statement as Statement]));
}

/** Entries that have scrolled off, whose notices are still shown with the text of their own pages. */
export async function scrolledWithPages(db: Queryable, sourceId: string, now: Date): Promise<ListEntry[]> {
  const rows = await db.prisma.listEntry.findMany({
    where: { sourceId, listed: false, notice: { ended: false, expiresAt: { gt: now } } },
  });

  return (rows as unknown as ListEntry[]).filter(({ page }) => page !== null);
}

/** The entries that are still listed by feeds which these sources no longer name. */
export async function orphanedEntries(
  db: Queryable,
  sourceIds: string[],
): Promise<(List & { id: string })[]> {
  const sourceId = { in: sourceIds };
  const feeds = await db.prisma.feed.findMany({ where: { sourceId, active: false }, select: { id: true } });
  const rows = await db.prisma.listEntry.findMany({
    where: { sourceId, listed: true, feedId: { in: feeds.map(({ id }) => id) } },
    select: { id: true, kind: true, sourceId: true, feedId: true },
  });

  return rows as (List & { id: string })[];
}

/** The notice that each of these entries reports. */
export async function noticeIdsOf(tx: Queryable, ids: string[]): Promise<Map<string, string>> {
  const rows = await tx.prisma.listEntry.findMany({
    where: { id: { in: ids } },
    select: { id: true, noticeId: true },
  });

  return new Map(rows.map(({ id, noticeId }) => [id, noticeId]));
}

/** A list that nobody reads would go on showing its notices for ever, so it counts as showing none. */
export async function entriesOf(
  tx: Queryable,
  noticeIds: string[],
  ownSourceId: string,
): Promise<ListEntry[]> {
  if (noticeIds.length === 0) return [];

  const rows = await tx.prisma.listEntry.findMany({
    where: { noticeId: { in: noticeIds } },
    omit: { marks: true, changedAt: true },
    orderBy: { id: 'asc' },
  });
  const otherIds = [...new Set(rows.map(({ sourceId }) => sourceId))].filter((id) => id !== ownSourceId);
  if (otherIds.length === 0) return rows as unknown as ListEntry[];

  const read = await tx.prisma.source.findMany({
    where: { id: { in: otherIds, notIn: await stoppedSourceIds(tx) }, pausedBy: null },
    select: { id: true },
  });
  const readIds = new Set([ownSourceId, ...read.map(({ id }) => id)]);

  return rows.map(
    (row) => ({ ...row, listed: row.listed && readIds.has(row.sourceId) }) as unknown as ListEntry,
  );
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

  await tx.query<{ locks: number }>(sql`
    SELECT count(pg_advisory_xact_lock(key)) AS locks FROM (
      SELECT DISTINCT hashtextextended(link, 0) AS key FROM unnest(${links}::text[]) AS link ORDER BY 1) AS keys`);

  const { restricted } = await tx.prisma.source.findUniqueOrThrow({
    where: { id: list.sourceId },
    select: { restricted: true },
  });
  // The map keeps the last row for each link, which is the one still listed or else the latest.
  const rows = await tx.prisma.listEntry.findMany({
    where: {
      link: { in: links },
      kind: { not: list.kind },
      source: { restricted },
      notice: list.kind === 'reader' ? { entries: { none: { kind: 'reader' } } } : undefined,
    },
    select: { link: true, noticeId: true },
    orderBy: [{ listed: 'asc' }, { changedAt: 'asc' }],
  });

  return new Map(rows.map(({ link, noticeId }) => [link!, noticeId]));
}

export async function saveEntries(tx: Queryable, entries: ListEntry[], now: Date): Promise<void> {
  if (entries.length === 0) return;

  const rows = entries.map((entry) => ({ ...entry, marks: marksOf(entry.identity) }));

  await tx.query(sql`
    INSERT INTO notice_sightings (
      id, notice_id, source_id, feed_id, kind, listed, identity, marks, link, statement, page, missing_since, absence,
      changed_at)
    SELECT *, ${now}::timestamptz FROM jsonb_to_recordset(${jsonb(rows)}) AS given (
      id uuid, "noticeId" uuid, "sourceId" text, "feedId" int, kind text, listed boolean, identity jsonb,
      marks text[], link text, statement jsonb, page jsonb, "missingSince" timestamptz, absence jsonb)
    ON CONFLICT (id) DO UPDATE
    SET (feed_id, listed, identity, marks, link, statement, page, missing_since, absence, changed_at) = (
      excluded.feed_id, excluded.listed, excluded.identity, excluded.marks, excluded.link, excluded.statement,
      excluded.page, excluded.missing_since, excluded.absence, excluded.changed_at)`);
}
