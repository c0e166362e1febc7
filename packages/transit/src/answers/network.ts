import { DAY, after } from '@mannerly/platform';
import { fold } from '@mannerly/text';
import { type Sql, empty, sql } from '@mannerly/db';
import { lineTopic, stopTopic } from '@mannerly/notices';
import { type Direction } from '../schedule/overview.ts';
import { PUNCTUALITY } from './punctuality.ts';
import type { Scope } from './scope.ts';
import type { Line, LineDetail, LineShape, Stop } from './shapes.ts';

export interface Page {
  limit: number;
  offset: number;
}

type Found<Shape> = Omit<Shape, 'topic' | 'licence'>;

/** Line 9 comes before line 10. */
const IN_RIDERS_ORDER = sql`substring(name FROM '^\\D*'), length(name), name, route_id`;

function routesIn({ scheduleIds }: Scope): Sql {
  return sql`schedule_routes JOIN schedules ON schedules.id = schedule_id AND schedule_id = ANY(${scheduleIds})`;
}

export async function findLines(
  scope: Scope,
  wanted: Page & { q?: string | undefined; id?: string },
): Promise<Line[]> {
  const { q, id, limit, offset } = wanted;

  const lines = await scope.db.query<Found<Line>>(sql`
    WITH page AS (
      SELECT source_id, route_id, name, long_name, mode, color FROM ${routesIn(scope)}
      WHERE route_id = coalesce(${id ?? null}, route_id)
        ${q ? sql`AND strpos(lower(concat_ws(' ', name, long_name)), lower(${q})) > 0` : empty}
      ORDER BY source_id, ${IN_RIDERS_ORDER} LIMIT ${limit} OFFSET ${offset}
    ), sums AS (
      SELECT source_id, route_id, ${PUNCTUALITY} FROM punctuality_hours
      WHERE source_id = ANY(ARRAY(SELECT DISTINCT source_id FROM page)) AND stop_id = '' AND hour > ${after(scope.now, -DAY)}
      GROUP BY 1, 2
    )
    SELECT source_id AS source, route_id AS id, name, long_name, mode, color,
           to_jsonb(sums) - 'source_id' - 'route_id' AS last_day
    FROM page LEFT JOIN sums USING (source_id, route_id) ORDER BY source_id, ${IN_RIDERS_ORDER}`);

  return lines.map((line) => ({
    ...line,
    topic: lineTopic(line.source, line.name),
    licence: scope.licenceOf(line.source),
  }));
}

export async function findLine(scope: Scope, id: string): Promise<LineDetail | null> {
  const [line] = await findLines(scope, { id, limit: 1, offset: 0 });
  const [route] = await scope.db.query<{ directions: Direction[] }>(
    sql`SELECT directions FROM ${routesIn(scope)} WHERE route_id = ${id}`,
  );
  if (!line || !route) return null;

  const ids = route.directions.flatMap(({ stopIds }) => stopIds);
  const stops = await findStops(scope, { ids, limit: ids.length, offset: 0 });
  const byId = new Map(stops.map(({ id, name, lat, lon, topic }) => [id, { id, name, lat, lon, topic }]));

  return {
    ...line,
    directions: route.directions.map(({ stopIds, ...way }) => ({
      ...way,
      stops: stopIds.flatMap((each) => byId.get(each) ?? []),
    })),
  };
}

export async function findShapes(scope: Scope, { limit, offset }: Page): Promise<LineShape[]> {
  const shapes = await scope.db.query<Found<LineShape>>(sql`
    SELECT source_id AS source, route_id AS id, name, color, jsonb_path_query_array(directions, '$[*].path') AS paths
    FROM ${routesIn(scope)} ORDER BY source_id, ${IN_RIDERS_ORDER} LIMIT ${limit} OFFSET ${offset}`);

  return shapes.map((shape) => ({ ...shape, licence: scope.licenceOf(shape.source) }));
}

export interface StopFilter extends Page {
  q?: string | undefined;
  ids?: string[];
  /** A line's id. */
  line?: string | undefined;
  /** West, south, east and north. */
  bbox?: number[] | undefined;
}

export async function findStops(
  scope: Scope,
  { q, ids, line, bbox, limit, offset }: StopFilter,
): Promise<Stop[]> {
  const [west, south, east, north] = bbox ?? [];

  const stops = await scope.db.query<Found<Stop>>(sql`
    SELECT source_id AS source, stop_id AS id, name, lat, lon, parent_id,
      (SELECT coalesce(json_agg(json_build_object('id', route_id, 'name', name) ORDER BY ${IN_RIDERS_ORDER}), '[]')
       FROM schedule_routes WHERE schedule_id = page.schedule_id AND route_id = ANY(route_ids)) AS lines
    FROM (
      SELECT source_id, schedule_stops.* FROM schedule_stops JOIN schedules ON id = schedule_id
      WHERE schedule_id = ANY(${scope.scheduleIds})
        ${q ? sql`AND (strpos(search_name, ${fold(q)}) > 0 OR stop_id = ${q})` : empty}
        ${ids ? sql`AND stop_id = ANY(${ids})` : empty}
        ${line ? sql`AND ${line} = ANY(route_ids)` : empty}
        ${bbox ? sql`AND lon BETWEEN ${west} AND ${east} AND lat BETWEEN ${south} AND ${north}` : empty}
      ORDER BY ${q ? sql`strpos(search_name, ${fold(q)}) > 1,` : empty} search_name, source_id, stop_id
      LIMIT ${limit} OFFSET ${offset}
    ) AS page`);

  return stops.map((stop) => ({
    ...stop,
    topic: stopTopic(stop.source, stop.id),
    licence: scope.licenceOf(stop.source),
  }));
}
