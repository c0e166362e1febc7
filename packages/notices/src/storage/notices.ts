import { type Queryable, jsonb, sql } from '@mannerly/db';
import { audienceKeys } from '../audience/audience.ts';
import type { NoticeState } from '../life/state.ts';

/** Locks them until the commit, because a feed and an alert may report on one notice at once. */
export async function lockNotices(tx: Queryable, ids: string[]): Promise<Map<string, NoticeState>> {
  if (ids.length === 0) return new Map();

  await tx.query<{ id: string }>(sql`SELECT id FROM notices WHERE id = ANY (${ids}) ORDER BY id FOR UPDATE`);
  const rows = await tx.prisma.notice.findMany({ where: { id: { in: ids } }, omit: { audience: true } });

  return new Map(
    rows.map((row) => {
      const { id, sourceId, revision, publishedAt, updatedAt, endedAt, expiresAt, ...rest } = row;
      const { startsAt, shownFrom, reviewAt, history, ...statement } = rest;
      const dates = { publishedAt, updatedAt, endedAt, expiresAt, startsAt, shownFrom, reviewAt };

      return [id, { sourceId, revision, ...dates, history, statement } as unknown as NoticeState];
    }),
  );
}

/** Also keeps each revision, as it last stood. One snapshot may hold thousands of alerts, so this is a bulk write. */
export async function saveNotices(tx: Queryable, notices: Map<string, NoticeState>): Promise<void> {
  if (notices.size === 0) return;

  const rows = [...notices].map(([id, state]) => ({
    id,
    ...state,
    audience: audienceKeys(state.statement),
  }));

  await tx.query(sql`
    WITH given AS (
      SELECT * FROM jsonb_to_recordset(${jsonb(rows)}) AS given (
        id uuid, "sourceId" text, revision int, statement jsonb, audience text[], history jsonb,
        "publishedAt" timestamptz, "updatedAt" timestamptz, "endedAt" timestamptz, "expiresAt" timestamptz,
        "startsAt" timestamptz, "shownFrom" timestamptz, "reviewAt" timestamptz)
    ), saved AS (
      INSERT INTO notices (
        id, source_id, revision, audience, history, published_at, updated_at, ended_at, expires_at, starts_at,
        shown_from, review_at, url, title, headline, summary, text, html, lines, stops, modes, affects, periods,
        communication_periods, translations, ended)
      SELECT id, "sourceId", revision, audience, history, "publishedAt", "updatedAt", "endedAt", "expiresAt", "startsAt",
        "shownFrom", "reviewAt", said.*
      FROM given, jsonb_to_record(statement) AS said (
        url text, title text, headline text, summary text, text text, html text, lines text[], stops text[], modes text[],
        affects jsonb, periods jsonb, "communicationPeriods" jsonb, translations jsonb, ended boolean)
      ON CONFLICT (id) DO UPDATE SET (
        source_id, revision, audience, history, published_at, updated_at, ended_at, expires_at, starts_at,
        shown_from, review_at, url, title, headline, summary, text, html, lines, stops, modes, affects, periods,
        communication_periods, translations, ended) = (
        SELECT source_id, revision, audience, history, published_at, updated_at, ended_at, expires_at, starts_at,
          shown_from, review_at, url, title, headline, summary, text, html, lines, stops, modes, affects, periods,
          communication_periods, translations, ended FROM (SELECT excluded.*) AS new)
    )
    INSERT INTO notice_revisions (notice_id, revision, statement, created_at)
    SELECT id, revision, statement, "updatedAt" FROM given
    ON CONFLICT (notice_id, revision) DO UPDATE SET statement = excluded.statement`);
}

/** Gives notices the dates that their lists now show. It is no revision. */
export async function redateNotices(tx: Queryable, dates: { id: string; date: number }[]): Promise<void> {
  if (dates.length === 0) return;

  await tx.query(sql`
    UPDATE notices SET published_at = to_timestamp(date / 1000)
    FROM jsonb_to_recordset(${jsonb(dates)}) AS given (id uuid, date float8) WHERE notices.id = given.id`);
}
