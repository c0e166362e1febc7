import type { Prisma, Queryable } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import { spellingsOf } from '../audience/line-names.ts';
import type { Line, Operator, Stop } from '../audience/operator.ts';
import type { Mode } from '../notice.ts';
import type { WordingRules } from '../rules.ts';

/** Each id is a parameter of its own, so past this many it is cheaper to load every stop. */
const MOST_STOP_IDS = 2000;

interface Wanted {
  /** Only the operators of these sources. */
  sourceIds?: string[] | undefined;
  name?: string | undefined;
  /** Also the sources whose licence forbids passing their data on. */
  admin?: boolean | undefined;
}

/** Operators and their sources. `withNetwork` adds lines and stops. */
export async function findOperators(db: Queryable, { sourceIds, name, admin }: Wanted): Promise<Operator[]> {
  const visible = { kind: { not: 'store' }, restricted: admin ? undefined : false };
  const own =
    sourceIds &&
    (await db.prisma.source.findMany({ where: { id: { in: sourceIds } }, select: { name: true } }));
  const sources = await db.prisma.source.findMany({
    where: { ...visible, name: { equals: name, in: own?.map((source) => source.name) } },
    select: {
      id: true,
      kind: true,
      name: true,
      config: true,
      schedules: {
        where: { ready: true },
        select: { id: true, sourceId: true, about: true },
        orderBy: { id: 'desc' },
      },
    },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });

  return [...groupBy(sources, (source) => source.name)].map(([operator, ofOperator]) => {
    const schedules = ofOperator.flatMap((source) => source.schedules);
    const settings = [...schedules.map(({ about }) => about), ...ofOperator.map(({ config }) => config)];

    return {
      name: operator,
      sources: ofOperator.map(({ id, kind, config }) => ({ id, kind, rules: config as WordingRules })),
      schedules: schedules.map(({ id, sourceId }) => ({ id, sourceId })),
      timeZone: settings.map((each) => (each as { timeZone?: string }).timeZone).find(Boolean) ?? null,
      lines: [],
      stops: [],
    };
  });
}

interface NetworkPart {
  /** Only the lines with this name or this mode, and only stops of theirs. By default, all lines. */
  only?: { line?: string | undefined; mode?: Mode | undefined };
  /** These stops and their platforms. */
  stopIds?: string[];
}

function stopsWanted({ only, stopIds = [] }: NetworkPart, routeIds: string[]): Prisma.ScheduleStopWhereInput {
  return {
    OR:
      stopIds.length > MOST_STOP_IDS
        ? undefined
        : [{ stopId: { in: stopIds } }, { parentId: { in: stopIds } }],
    routeIds: only && { hasSome: routeIds },
  };
}

/** The same operators with the lines and stops of their schedules. */
export async function withNetwork(
  db: Queryable,
  operators: Operator[],
  part: NetworkPart = {},
): Promise<Operator[]> {
  const schedules = operators.flatMap((operator) => operator.schedules);
  if (schedules.length === 0) return operators;

  const scheduleId = { in: schedules.map(({ id }) => id) };
  const { line, mode } = part.only ?? {};
  const named = { name: { in: line ? spellingsOf(line) : [], mode: 'insensitive' as const } };
  const routes = await db.prisma.scheduleRoute.findMany({
    where: { scheduleId, OR: part.only && [named, { mode: { in: mode ? [mode] : [] } }] },
    select: { scheduleId: true, routeId: true, name: true, mode: true },
    orderBy: { routeId: 'asc' },
  });
  const wanted = stopsWanted(part, [...new Set(routes.map(({ routeId }) => routeId))]);
  const stops = !part.stopIds?.length
    ? []
    : await db.prisma.scheduleStop.findMany({
        where: { scheduleId, ...wanted },
        select: { scheduleId: true, stopId: true, parentId: true, routeIds: true, oneWay: true },
      });

  const routesOf = groupBy(routes, (route) => route.scheduleId);
  const stopsOf = groupBy(stops, (stop) => stop.scheduleId);

  function networkOf({ id, sourceId }: Operator['schedules'][number]): { lines: Line[]; stops: Stop[] } {
    const lines = (routesOf.get(id) ?? []).map((route) => ({ ...route, sourceId }) as Line);
    const byRoute = new Map(lines.map((each) => [each.routeId, each]));

    return {
      lines,
      stops: (stopsOf.get(id) ?? []).map(({ stopId, parentId, routeIds, oneWay }) => ({
        sourceId,
        id: stopId,
        parentId,
        lines: routeIds
          .flatMap((routeId) => byRoute.get(routeId) ?? [])
          .map((each) => ({ ...each, direction: (oneWay as Record<string, number>)[each.routeId] })),
      })),
    };
  }

  return operators.map((operator) => {
    const networks = operator.schedules.map(networkOf);

    return {
      ...operator,
      lines: networks.flatMap((network) => network.lines),
      stops: networks.flatMap((network) => network.stops),
    };
  });
}

/** What its operator's schedules tell the reader of a source. A restricted schedule tells a public source nothing. */
export async function scheduleFacts(
  db: Queryable,
  { name, restricted }: { name: string; restricted: boolean },
): Promise<{ knownLines: string[]; timeZone: string | undefined }> {
  const [operator] = await withNetwork(db, await findOperators(db, { name, admin: restricted }));

  return {
    knownLines: [...new Set(operator?.lines.map((line) => line.name))],
    timeZone: operator?.timeZone ?? undefined,
  };
}
