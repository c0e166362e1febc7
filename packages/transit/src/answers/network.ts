import { directionTopic, lineTopic, spellingsOf, stopTopic } from '@mannerly/notices';
import type { Direction } from '../schedule/overview.ts';
import {
  type LineFilter,
  type Page,
  type StopFilter,
  listShapes,
  searchLines,
  searchStops,
} from '../storage/network.ts';
import { lastDays } from './punctuality.ts';
import type { Scope } from './scope.ts';
import type { Line, LineDetail, LineShape, Stop } from './shapes.ts';

export async function findLines(scope: Scope, wanted: Omit<LineFilter, 'names'>): Promise<Line[]> {
  const lines = await searchLines(scope.db, scope.scheduleIds, {
    ...wanted,
    names: wanted.q ? spellingsOf(wanted.q) : [],
  });
  const lastDayOf = await lastDays(scope, [...new Set(lines.map(({ source }) => source))]);

  return lines.map((line) => ({
    ...line,
    topic: lineTopic(line.source, line.name),
    lastDay: lastDayOf(line.source, line.id),
    licence: scope.licenceOf(line.source),
  }));
}

export async function findLine(scope: Scope, id: string): Promise<LineDetail | null> {
  const [line] = await findLines(scope, { id, limit: 1, offset: 0 });
  const route = await scope.db.prisma.scheduleRoute.findFirst({
    where: { scheduleId: { in: scope.scheduleIds }, routeId: id },
    select: { directions: true },
  });
  if (!line || !route) return null;

  const directions = route.directions as unknown as Direction[];
  const ids = directions.flatMap(({ stopIds }) => stopIds);
  const stops = await findStops(scope, { ids, limit: ids.length, offset: 0 });
  const byId = new Map(stops.map(({ id, name, lat, lon, topic }) => [id, { id, name, lat, lon, topic }]));

  return {
    ...line,
    directions: directions.map(({ stopIds, ...way }) => ({
      ...way,
      topic: way.direction === null ? null : directionTopic(line.source, line.name, way.direction),
      stops: stopIds.flatMap((each) => byId.get(each) ?? []),
    })),
  };
}

export async function findShapes(scope: Scope, page: Page): Promise<LineShape[]> {
  const shapes = await listShapes(scope.db, scope.scheduleIds, page);

  return shapes.map((shape) => ({ ...shape, licence: scope.licenceOf(shape.source) }));
}

export async function findStops(scope: Scope, wanted: StopFilter): Promise<Stop[]> {
  const stops = await searchStops(scope.db, scope.scheduleIds, wanted);

  return stops.map((stop) => ({
    ...stop,
    topic: stopTopic(stop.source, stop.id),
    licence: scope.licenceOf(stop.source),
  }));
}
