import { type Queryable, jsonb, raw, sql } from '@mannerly/db';
import type { NoticeState } from '../life/life-cycle.ts';
import type { Statement } from '../notice.ts';

/** A statement's fields, which are also columns. */
const STATEMENT = {
  url: 'text',
  title: 'text',
  headline: 'text',
  summary: 'text',
  text: 'text',
  html: 'text',
  lines: 'text[]',
  stops: 'text[]',
  modes: 'text[]',
  periods: 'jsonb',
  translations: 'jsonb',
  ended: 'boolean',
} satisfies Record<keyof Statement, string>;

const COLUMNS = [
  ...Object.keys(STATEMENT),
  'source_id',
  'revision',
  'published_at',
  'updated_at',
  'expires_at',
];

type Row = Statement & Omit<NoticeState, 'statement'> & { id: string };

/** Locks them until the commit, because a feed and an alert may report on one notice at once. */
export async function lockNotices(tx: Queryable, ids: string[]): Promise<Map<string, NoticeState>> {
  const rows = await tx.query<Row>(
    sql`SELECT id, ${raw(COLUMNS.join())} FROM notices WHERE id = ANY (${ids}) ORDER BY id FOR UPDATE`,
  );

  return new Map(
    rows.map(({ id, sourceId, revision, publishedAt, updatedAt, expiresAt, ...statement }) => [
      id,
      { sourceId, revision, publishedAt, updatedAt, expiresAt, statement },
    ]),
  );
}

/** Also keeps each revision, as it last stood. */
export async function saveNotices(tx: Queryable, notices: Map<string, NoticeState>): Promise<void> {
  const rows = [...notices].map(([id, { statement, ...state }]) => ({ id, ...state, ...statement }));
  const declared = Object.entries(STATEMENT).map(([name, type]) => `${name} ${type}`);
  const asObject = Object.keys(STATEMENT).map((name) => `'${name}', ${name}`);

  await tx.query(sql`
    WITH saved AS (
      INSERT INTO notices (id, ${raw(COLUMNS.join())})
      SELECT * FROM jsonb_to_recordset(${jsonb(rows)}) AS given (
        id uuid, ${raw(declared.join())}, "sourceId" text, revision int,
        "publishedAt" timestamptz, "updatedAt" timestamptz, "expiresAt" timestamptz)
      ON CONFLICT (id) DO UPDATE SET (${raw(COLUMNS.join())}) = (${raw(COLUMNS.map((name) => `excluded.${name}`).join())})
      RETURNING *
    )
    INSERT INTO notice_revisions (notice_id, revision, statement, created_at)
    SELECT id, revision, jsonb_build_object(${raw(asObject.join())}), updated_at FROM saved
    ON CONFLICT (notice_id, revision) DO UPDATE SET statement = excluded.statement`);
}
