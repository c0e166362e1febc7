import { DAY, after } from '@mannerly/platform';
import {
  type Calls,
  type Period,
  callsByLine,
  callsByStop,
  callsOverTime,
  sumsByLine,
  tripsOverTime,
} from '../storage/punctuality.ts';
import type { Scope } from './scope.ts';
import type { Line, Punctuality, PunctualityReport } from './shapes.ts';

const NO_ARRIVALS: Punctuality = {
  arrivals: 0,
  meanDelaySeconds: null,
  onTimeShare: null,
  earlyShare: null,
  lateShare: null,
  meanHeadwaySeconds: null,
  longestHeadwaySeconds: null,
  meanWaitSeconds: null,
};

/** A report's scope is one source. */
function callsOf({ sources }: Scope, period: Period, stopIds: string[], routeId: string | null): Calls {
  const { id, timeZone } = sources[0]!;

  return { ...period, sourceId: id, timeZone: timeZone ?? 'UTC', stopIds, routeId };
}

async function overTime({ db }: Scope, calls: Calls, { withTrips }: { withTrips: boolean }) {
  const byHour = <Row extends { hour: Date | null }>(rows: Row[]) =>
    new Map(rows.map(({ hour, ...rest }) => [hour?.toISOString(), rest]));

  const figures = byHour(await callsOverTime(db, calls));
  const trips = byHour(withTrips ? await tripsOverTime(db, calls) : []);
  const at = (hour?: string) => ({ ...(figures.get(hour) ?? NO_ARRIVALS), trips: trips.get(hour) ?? null });
  const hours = [...new Set([...figures.keys(), ...trips.keys()])]
    .filter((hour) => hour !== undefined)
    .sort();

  return {
    since: calls.since.toISOString(),
    until: calls.until.toISOString(),
    total: at(),
    hours: hours.map((hour) => ({ hour, ...at(hour) })),
  };
}

/** A line by the hour and by stop. With `stopId`, the hours are those of that one stop. */
export async function lineReport(
  scope: Scope,
  routeId: string,
  { stopId = '', ...period }: Period & { stopId?: string | undefined },
): Promise<PunctualityReport> {
  const calls = callsOf(scope, period, [stopId], routeId);

  return {
    ...(await overTime(scope, calls, { withTrips: stopId === '' })),
    parts: await callsByStop(scope.db, scope.scheduleIds, calls),
  };
}

/** A stop, or all of a station's platforms, by the hour and by line. */
export async function stopReport(scope: Scope, stopId: string, period: Period): Promise<PunctualityReport> {
  const platforms = await scope.db.prisma.scheduleStop.findMany({
    where: { scheduleId: { in: scope.scheduleIds }, parentId: stopId },
    select: { stopId: true },
  });
  const calls = callsOf(scope, period, [stopId, ...platforms.map((platform) => platform.stopId)], null);

  return {
    ...(await overTime(scope, calls, { withTrips: false })),
    parts: await callsByLine(scope.db, scope.scheduleIds, calls),
  };
}

/** Looks up a line's last 24 hours, for the lines of these sources. Null if nothing is known of them. */
export async function lastDays({ db, now }: Scope, sourceIds: string[]) {
  const byLine = <Row extends { sourceId: string; routeId: string }>(rows: Row[]) =>
    new Map(rows.map(({ sourceId, routeId, ...rest }) => [`${sourceId} ${routeId}`, rest]));

  const sums = await sumsByLine(db, sourceIds, after(now, -DAY), now);
  const [calls, trips] = [byLine(sums.calls), byLine(sums.trips)];

  return (sourceId: string, routeId: string): Line['lastDay'] => {
    const key = `${sourceId} ${routeId}`;

    return calls.has(key) || trips.has(key)
      ? { ...(calls.get(key) ?? NO_ARRIVALS), trips: trips.get(key) ?? null }
      : null;
  };
}
