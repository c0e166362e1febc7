import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Source } from '@mannerly/polling';

/** Adds or updates them all in one statement. One that was paused for leaving sources.yaml runs again. */
export function writeSources(tx: Queryable, rows: object[], now: Date): Promise<Source[]> {
  return tx.query<Source>(sql`
    INSERT INTO sources (id, kind, name, host, config, licence, restricted, origin, created_at)
    SELECT *, ${now}::timestamptz FROM jsonb_to_recordset(${jsonb(rows)}) AS given(
      id text, kind text, name text, host text, config jsonb, licence jsonb, restricted boolean, origin text)
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, host = excluded.host, config = excluded.config, licence = excluded.licence,
        restricted = excluded.restricted, origin = excluded.origin, paused_by = nullif(sources.paused_by, 'file')
    RETURNING *`);
}

/** An address that one of these sources names and another running source names too. */
export async function findSharedFeed(tx: Queryable, sourceIds: string[]) {
  const [shared] = await tx.query<{ url: string; first: string; second: string }>(sql`
    WITH running AS NOT MATERIALIZED (
      SELECT source_id, url FROM feeds JOIN sources ON sources.id = source_id
      WHERE active AND named AND paused_by IS NULL
    )
    SELECT url, mine.source_id AS first, other.source_id AS second
    FROM running AS mine JOIN running AS other USING (url)
    WHERE mine.source_id = ANY(${sourceIds}) AND other.source_id <> mine.source_id LIMIT 1`);

  return shared;
}
