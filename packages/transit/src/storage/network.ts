// Searches of the lines and stops in force. They are sorted in ways that Prisma cannot express.
import { type Queryable, sql } from '@mannerly/db';
import { fold } from '@mannerly/text';
import type { Line, LineShape, Stop } from '../answers/shapes.ts';

export interface Page {
  limit: number;
  offset: number;
}

/** Line 9 comes before line 10. */
const IN_RIDERS_ORDER = sql`substring(name FROM '^\\D*'), length(name), name, route_id`;

export interface LineFilter extends Page {
  id?: string;
  /** Part of its name or long name. */
  q?: string | undefined;
  /** Whole names in lower case, which match besides `q`. */
  names?: string[];
}

export function searchLines(
  db: Queryable,
  scheduleIds: number[],
  { id, q, names = [], limit, offset }: LineFilter,
) {
  return db.query<Omit<Line, 'topic' | 'licence' | 'lastDay'>>(sql`
    SELECT source_id AS source, route_id AS id, name, long_name, mode, color
    FROM schedule_routes JOIN schedules ON schedules.id = schedule_id
    WHERE schedule_id = ANY(${scheduleIds}) AND (${id ?? null}::text IS NULL OR route_id = ${id ?? null})
      AND (${!q} OR strpos(lower(concat_ws(' ', name, long_name)), lower(${q ?? ''})) > 0 OR lower(name) = ANY(${names}))
    ORDER BY source_id, ${IN_RIDERS_ORDER} LIMIT ${limit} OFFSET ${offset}`);
}

export function listShapes(db: Queryable, scheduleIds: number[], { limit, offset }: Page) {
  return db.query<Omit<LineShape, 'licence'>>(sql`
    SELECT source_id AS source, route_id AS id, name, color, jsonb_path_query_array(directions, '$[*].path') AS paths
    FROM schedule_routes JOIN schedules ON schedules.id = schedule_id WHERE schedule_id = ANY(${scheduleIds})
    ORDER BY source_id, ${IN_RIDERS_ORDER} LIMIT ${limit} OFFSET ${offset}`);
}

export interface StopFilter extends Page {
  q?: string | undefined;
  ids?: string[];
  /** A line's id. */
  line?: string | undefined;
  /** West, south, east and north. */
  bbox?: number[] | undefined;
}

/** Names that begin with `q` come first. */
export function searchStops(
  db: Queryable,
  scheduleIds: number[],
  { q = '', ids, line, bbox, limit, offset }: StopFilter,
) {
  const [west = 0, south = 0, east = 0, north = 0] = bbox ?? [];

  return db.query<Omit<Stop, 'topic' | 'licence'>>(sql`
    SELECT source_id AS source, stop_id AS id, name, lat, lon, parent_id,
      (SELECT coalesce(json_agg(json_build_object('id', route_id, 'name', name) ORDER BY ${IN_RIDERS_ORDER}), '[]')
       FROM schedule_routes WHERE schedule_id = page.schedule_id AND route_id = ANY(route_ids)) AS lines
    FROM (
      SELECT source_id, schedule_stops.* FROM schedule_stops JOIN schedules ON id = schedule_id
      WHERE schedule_id = ANY(${scheduleIds})
        AND (${!q} OR strpos(search_name, ${fold(q)}) > 0 OR stop_id = ${q})
        AND (${!ids} OR stop_id = ANY(${ids ?? []}))
        AND (${!line} OR ${line ?? ''} = ANY(route_ids))
        AND (${!bbox} OR (lon BETWEEN ${west} AND ${east} AND lat BETWEEN ${south} AND ${north}))
      ORDER BY ${q !== ''} AND strpos(search_name, ${fold(q)}) > 1, search_name, source_id, stop_id
      LIMIT ${limit} OFFSET ${offset}
    ) AS page`);
}
