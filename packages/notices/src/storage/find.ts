import { type Queryable, type Sql, join, sql } from '@mannerly/db';
import type { Mode, Notice, NoticeRevision, NoticeStatus } from '../notice.ts';
import { IS_WATCHED } from './sightings.ts';

export interface NoticeFilter {
  ids?: string[];
  /** Any source that reports the notice. */
  source?: string;
  status?: NoticeStatus;
  line?: string;
  stop?: string;
  mode?: Mode;
  /** Updated at or after this time. */
  since?: Date;
  /** Also those whose licence forbids passing them on. */
  admin?: boolean;
}

export interface NoticePage {
  limit: number;
  oldestFirst?: boolean;
  /** The last notice of the page before. */
  after?: Pick<Notice, 'id' | 'updatedAt'>;
}

const EXPORT_BATCH = 500;

const REPORTERS = sql`
  FROM sources reporter WHERE reporter.id = ANY (ARRAY(SELECT source_id FROM notice_sightings WHERE notice_id = n.id))`;

/** Once its sources are paused, or stopped by their owners, nobody could tell when a notice ends. */
function stillApplies(now: Date): Sql {
  return sql`(n.expires_at IS NULL OR n.expires_at > ${now}) AND EXISTS (
    SELECT FROM notice_sightings seen WHERE notice_id = n.id AND (listed OR n.expires_at IS NOT NULL) AND ${IS_WATCHED})`;
}

function conditions(filter: NoticeFilter, now: Date): Sql[] {
  const { ids, source, status, line, stop, mode, since, admin } = filter;
  const statuses = {
    active: sql`NOT n.ended AND ${stillApplies(now)}`,
    expired: sql`NOT n.ended AND NOT (${stillApplies(now)})`,
    ended: sql`n.ended`,
  };

  return [
    ids && sql`n.id = ANY (${ids})`,
    source && sql`n.id IN (SELECT notice_id FROM notice_sightings WHERE source_id = ${source})`,
    status && statuses[status],
    line && sql`n.lines && ${[line, line.toUpperCase()]}::text[]`,
    stop && sql`n.stops && ${[stop]}::text[]`,
    mode && sql`${mode} = ANY (n.modes)`,
    since && sql`n.updated_at >= ${since}`,
    !admin && sql`NOT EXISTS (SELECT ${REPORTERS} AND reporter.restricted)`,
  ].filter((condition) => typeof condition === 'object');
}

/** By the time of their last change, the latest first. */
export function findNotices(
  db: Queryable,
  filter: NoticeFilter,
  page: NoticePage,
  now: Date,
): Promise<Notice[]> {
  const [direction, beyond] = page.oldestFirst ? [sql`ASC`, sql`>`] : [sql`DESC`, sql`<`];
  const onward = page.after
    ? sql`(n.updated_at, n.id) ${beyond} (${page.after.updatedAt}, ${page.after.id})`
    : sql`true`;

  return db.query(sql`
    SELECT n.id, revision, source_id AS source, s.name AS operator, url, title, summary, text, lines,
      CASE WHEN ended THEN 'ended' WHEN ${stillApplies(now)} THEN 'active' ELSE 'expired' END AS status,
      published_at, updated_at, headline, html, modes, stops, periods, translations, s.licence,
      (SELECT coalesce(jsonb_agg(jsonb_build_object('source', id, 'operator', name, 'licence', licence) ORDER BY id), '[]')
       ${REPORTERS} AND reporter.id <> s.id) AS also_reported_by
    FROM notices n JOIN sources s ON s.id = n.source_id
    WHERE ${join([onward, ...conditions(filter, now)], ' AND ')}
    ORDER BY n.updated_at ${direction}, n.id ${direction} LIMIT ${page.limit}`);
}

/** The oldest change first, in short queries. */
export async function* streamNotices(db: Queryable, filter: NoticeFilter, now: Date): AsyncGenerator<Notice> {
  let batch: Notice[] = [];

  do {
    batch = await findNotices(
      db,
      filter,
      { limit: EXPORT_BATCH, oldestFirst: true, after: batch.at(-1) },
      now,
    );
    yield* batch;
  } while (batch.length === EXPORT_BATCH);
}

/** The latest first. */
export async function revisionsOf(db: Queryable, id: string, limit: number): Promise<NoticeRevision[]> {
  const rows = await db.query<{
    revision: number;
    createdAt: Date;
    statement: Omit<NoticeRevision, 'revision' | 'createdAt'>;
  }>(sql`
    SELECT revision, created_at, statement FROM notice_revisions WHERE notice_id = ${id}
    ORDER BY revision DESC LIMIT ${limit}`);

  return rows.map(({ statement, ...revision }) => ({ ...revision, ...statement }));
}
