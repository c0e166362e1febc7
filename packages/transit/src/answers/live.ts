import { SECOND } from '@mannerly/platform';
import { empty, sql } from '@mannerly/db';
import { type DisruptionRow, disruptionOf, disruptionRows } from '../storage/disruptions.ts';
import { unpack } from '../storage/packed.ts';
import { isoInstant } from '../tracking/arrival.ts';
import { SHOWN_FOR, type VehicleSighting } from '../tracking/vehicles.ts';
import type { Page } from './network.ts';
import { type Scope, sourceIds } from './scope.ts';
import type { Disruption, Vehicle } from './shapes.ts';

/** Some 15,000 vehicles as they are stored, and 4 MB as an answer. */
const PAGE_BYTES = 400_000;

/** Whole feeds, each as one snapshot, until the page is full. `line` is a line's id or its name. */
export async function findVehicles(
  scope: Scope,
  { line, after = '0' }: { line?: string | undefined; after?: string | undefined },
): Promise<{ vehicles: Vehicle[]; next: string | null }> {
  const { db, now, scheduleIds } = scope;

  const feeds = await db.query<{ id: number; source: string; vehicles: Buffer; isLast: boolean }>(sql`
    SELECT id, source, vehicles, is_last FROM (
      SELECT id, source_id AS source, vehicles, lead(id) OVER in_order IS NULL AS is_last,
             sum(octet_length(vehicles)) OVER in_order - octet_length(vehicles) AS bytes_before
      FROM feeds JOIN realtime_states ON feed_id = id
      WHERE source_id = ANY(${sourceIds(scope)}) AND active AND vehicles IS NOT NULL AND id > ${Number(after)}
      WINDOW in_order AS (ORDER BY id)
    ) AS live WHERE bytes_before < ${PAGE_BYTES} ORDER BY id`);
  const routes = await db.query<{ key: string; name: string; color: string | null }>(sql`
    SELECT source_id || ' ' || route_id AS key, name, color FROM schedule_routes JOIN schedules ON id = schedule_id
    WHERE schedule_id = ANY(${scheduleIds}) AND source_id = ANY(${feeds.map((feed) => feed.source)})`);
  const byKey = new Map(routes.map((route) => [route.key, route]));
  const last = feeds.at(-1);

  const vehicles = feeds.flatMap(({ source, vehicles: packed }) =>
    unpack<VehicleSighting[]>(packed).flatMap(({ at, ...vehicle }) => {
      const { name = vehicle.routeId, color = null } = byKey.get(`${source} ${vehicle.routeId}`) ?? {};
      if (now.getTime() / SECOND - at > SHOWN_FOR || (line && line !== name && line !== vehicle.routeId))
        return [];

      return {
        source,
        ...vehicle,
        line: name,
        color,
        seenAt: isoInstant(at)!,
        licence: scope.licenceOf(source),
      };
    }),
  );

  return { vehicles, next: last && !last.isLast ? String(last.id) : null };
}

export interface DisruptionFilter extends Page {
  status?: Disruption['status'] | undefined;
  line?: string | undefined;
}

/** Newest first. */
export async function findDisruptions(
  scope: Scope,
  { status, line, limit, offset }: DisruptionFilter,
): Promise<Disruption[]> {
  const page = sql`
    SELECT * FROM disruptions WHERE source_id = ANY(${sourceIds(scope)})
      ${status ? sql`AND status = ${status}` : empty} ${line ? sql`AND ${line} IN (line, route_id)` : empty}
    ORDER BY id DESC LIMIT ${limit} OFFSET ${offset}`;

  return (await scope.db.query<DisruptionRow>(sql`${disruptionRows(page)} ORDER BY found.id DESC`)).map(
    disruptionOf,
  );
}
