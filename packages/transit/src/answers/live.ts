import { SECOND } from '@mannerly/platform';
import { groupBy } from '@mannerly/platform/group-by';
import { linesNamed } from '@mannerly/notices';
import { isoInstant } from '../schedule/service-day.ts';
import { WITH_SOURCE, disruptionOf } from '../storage/disruptions.ts';
import type { Page } from '../storage/network.ts';
import { shownByFeed } from '../storage/realtime-state.ts';
import { SHOWN_FOR } from '../tracking/vehicles.ts';
import { type Scope, sourceIds } from './scope.ts';
import type { Disruption, Vehicle } from './shapes.ts';

async function routesOf({ db, sourceOfSchedule }: Scope, ids: string[]) {
  const scheduleIds = [...sourceOfSchedule].filter(([, source]) => ids.includes(source)).map(([id]) => id);
  const routes = await db.prisma.scheduleRoute.findMany({
    where: { scheduleId: { in: scheduleIds } },
    select: { scheduleId: true, routeId: true, name: true, color: true },
  });

  return routes.map((route) => ({ ...route, sourceId: sourceOfSchedule.get(route.scheduleId)! }));
}

/** The routes that a `line` filter means. It is taken for a route's id only where no line has such a name. */
function routesMeant(routes: Awaited<ReturnType<typeof routesOf>>, line: string) {
  const named = [...groupBy(routes, ({ sourceId }) => sourceId).values()].flatMap((own) =>
    linesNamed(own, line),
  );

  return named.length > 0 ? named.map(({ sourceId, routeId }) => ({ sourceId, routeId })) : null;
}

/** Whole feeds, each as one snapshot, until the page is full. */
export async function findVehicles(
  scope: Scope,
  { line, after = '0' }: { line?: string | undefined; after?: string | undefined },
): Promise<{ vehicles: Vehicle[]; next: string | null }> {
  const feeds = await shownByFeed(scope.db, sourceIds(scope), Number(after));
  const routes = await routesOf(scope, line ? sourceIds(scope) : feeds.map((feed) => feed.source));
  const byKey = new Map(routes.map((route) => [`${route.sourceId} ${route.routeId}`, route]));
  const meant = line ? routesMeant(routes, line) : null;
  const last = feeds.at(-1);

  const isWanted = (source: string, routeId: string | null) =>
    meant
      ? meant.some((each) => each.sourceId === source && each.routeId === routeId)
      : !line || line === routeId;

  const vehicles = feeds.flatMap(({ source, vehicles: shown }) =>
    shown.flatMap(({ at, ...vehicle }) => {
      if (scope.now.getTime() / SECOND - at > SHOWN_FOR || !isWanted(source, vehicle.routeId)) return [];

      const { name = vehicle.routeId, color = null } = byKey.get(`${source} ${vehicle.routeId}`) ?? {};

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

/** A line that has left the schedule is still found by the name that it had. */
async function ofLine(scope: Scope, line: string) {
  return [{ line }, ...(routesMeant(await routesOf(scope, sourceIds(scope)), line) ?? [{ routeId: line }])];
}

/** Newest first. */
export async function findDisruptions(
  scope: Scope,
  { status, line, limit, offset }: DisruptionFilter,
): Promise<Disruption[]> {
  const rows = await scope.db.prisma.disruption.findMany({
    where: { sourceId: { in: sourceIds(scope) }, status, OR: line ? await ofLine(scope, line) : undefined },
    include: WITH_SOURCE,
    orderBy: { id: 'desc' },
    take: limit,
    skip: offset,
  });

  return rows.map(disruptionOf);
}
