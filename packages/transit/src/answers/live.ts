import { SECOND } from '@mannerly/platform';
import { groupBy } from '@mannerly/platform/group-by';
import type { Prisma } from '@mannerly/db';
import { linesNamed, spellingsOf } from '@mannerly/notices';
import { isoInstant } from '../schedule/service-day.ts';
import { WITH_SOURCE, disruptionOf } from '../storage/disruptions.ts';
import type { Page } from '../storage/network.ts';
import { shownByFeed } from '../storage/realtime-state.ts';
import { SHOWN_FOR } from '../tracking/vehicles.ts';
import { type Scope, sourceIds } from './scope.ts';
import type { Disruption, Vehicle } from './shapes.ts';

async function routesOf({ db, sourceOfSchedule }: Scope, where: Prisma.ScheduleRouteWhereInput) {
  const routes = await db.prisma.scheduleRoute.findMany({
    where,
    select: { scheduleId: true, routeId: true, name: true, color: true },
  });

  return routes.map((route) => ({ ...route, sourceId: sourceOfSchedule.get(route.scheduleId)! }));
}

/** The routes that a `line` filter means. It is taken for a route's id only where no line has such a name. */
async function routesMeant(scope: Scope, line: string): Promise<{ sourceId?: string; routeId: string }[]> {
  // A database may know the cases of ASCII letters only.
  const names = [line, ...spellingsOf(line).flatMap((name) => [name, name.toUpperCase()])];
  const candidates = await routesOf(scope, {
    scheduleId: { in: scope.scheduleIds },
    name: { in: names, mode: 'insensitive' },
  });
  const named = [...groupBy(candidates, ({ sourceId }) => sourceId).values()].flatMap((own) =>
    linesNamed(own, line),
  );

  return named.length > 0
    ? named.map(({ sourceId, routeId }) => ({ sourceId, routeId }))
    : [{ routeId: line }];
}

/** Whole feeds, each as one snapshot, until the page is full. */
export async function findVehicles(
  scope: Scope,
  { line, after = '0' }: { line?: string | undefined; after?: string | undefined },
): Promise<{ vehicles: Vehicle[]; next: string | null }> {
  const feeds = await shownByFeed(scope.db, sourceIds(scope), Number(after));
  const onPage = new Set(feeds.map((feed) => feed.source));
  const routes = await routesOf(scope, {
    scheduleId: { in: scope.scheduleIds.filter((id) => onPage.has(scope.sourceOfSchedule.get(id)!)) },
  });
  const byKey = new Map(routes.map((route) => [`${route.sourceId} ${route.routeId}`, route]));
  const meant = line ? await routesMeant(scope, line) : null;
  const last = feeds.at(-1);

  const isWanted = (source: string, routeId: string | null) =>
    meant?.some((each) => each.routeId === routeId && (each.sourceId ?? source) === source) ?? true;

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

/** Newest first. */
export async function findDisruptions(
  scope: Scope,
  { status, line, limit, offset }: DisruptionFilter,
): Promise<Disruption[]> {
  // A line that has left the schedule is still found by the name that it had.
  const ofLine = line ? [{ line }, ...(await routesMeant(scope, line))] : undefined;
  const rows = await scope.db.prisma.disruption.findMany({
    where: { sourceId: { in: sourceIds(scope) }, status, OR: ofLine },
    include: WITH_SOURCE,
    orderBy: { id: 'desc' },
    take: limit,
    skip: offset,
  });

  return rows.map(disruptionOf);
}
