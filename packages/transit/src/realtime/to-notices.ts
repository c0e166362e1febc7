import type { ServiceAlert as NoticeAlert, Selector as NoticeSelector } from '@mannerly/notices';
import { modeOf } from '../schedule/modes.ts';
import type { Route } from '../schedule/schedule.ts';
import type { Timetable } from '../schedule/timetable.ts';
import type { Period, Selector, ServiceAlert, Translation } from './snapshot.ts';

/** The translation in a language. Failing that, the specification's default, which names none, or else the first. */
function inLanguage(translations: Translation[], language: string | undefined): string {
  const wanted = language?.toLowerCase();
  const found =
    translations.find((each) => each.language === wanted) ??
    translations.find((each) => wanted && each.language?.split('-')[0] === wanted.split('-')[0]) ??
    translations.find((each) => each.language === null) ??
    translations[0];

  return found?.text ?? '';
}

/** The line that a selector names by its route or its trip. */
function routeOf(
  timetables: Timetable[],
  { routeId, tripId }: Selector,
): Pick<Route, 'name' | 'type'> | null {
  for (const { routes, trips, schedule } of timetables) {
    const route =
      routeId === null ? schedule.routes[trips.get(tripId ?? '')?.route ?? -1] : routes.get(routeId);
    if (route) return route;
  }
  if (routeId === null) return null;

  // An id that the schedule lacks stands in for a name, unless that would pin the alert on another line.
  const isTaken = timetables.some(({ schedule }) => schedule.routes.some(({ name }) => name === routeId));

  return isTaken ? null : { name: routeId, type: null };
}

/** The part of a line that a selector keeps to: one direction, or one trip that the schedule has. */
function partOfLine(timetables: Timetable[], selector: Selector): Pick<NoticeSelector, 'direction' | 'trip'> {
  const trip = timetables.map(({ trips }) => trips.get(selector.tripId ?? '')).find(Boolean);
  const direction = trip?.direction ?? selector.direction ?? null;

  return { ...(direction !== null && { direction }), ...(trip && { trip: trip.id }) };
}

/** What one `informed_entity` picks out, in riders' terms. */
function affectedBy(selector: Selector, timetables: Timetable[]): NoticeSelector[] {
  const { agencyId, routeId, tripId, stopId } = selector;
  // An alert that an older version kept for its first schedule has no type, nor the newer periods.
  const routeType = selector.routeType ?? null;
  const place = stopId === null ? {} : { stop: stopId };

  if (routeId !== null || tripId !== null) {
    const route = routeOf(timetables, selector);

    if (route) return [{ line: route.name, ...partOfLine(timetables, selector), ...place }];

    return stopId === null ? [] : [place];
  }
  if (agencyId === null && routeType === null) return stopId === null ? [] : [place];

  // A whole mode or network is said as such. A part of one, such as one of several agencies, is said line by line.
  const mode = modeOf(routeType);
  const all = timetables.flatMap(({ schedule }) => schedule.routes);
  const whole = mode ? all.filter(({ type }) => modeOf(type) === mode) : all;
  const isOneAgency = new Set(all.map((route) => route.agencyId)).size <= 1;
  // A basic type, or an extended one in round hundreds, stands for its whole mode.
  const isWholeMode = mode !== null && (routeType! < 100 || routeType! % 100 === 0);
  const picked = whole.filter(
    (route) =>
      (agencyId === null || isOneAgency || route.agencyId === agencyId) &&
      (routeType === null || isWholeMode || route.type === routeType),
  );

  if (picked.length === whole.length && (mode || routeType === null))
    return [{ ...(mode && { mode }), ...place }];

  return [...new Set(picked.map(({ name }) => name))].map((line) => ({ line, ...place }));
}

function isoPeriods(periods: Period[] = []): NoticeAlert['periods'] {
  const isoOf = (seconds: number | null) => (seconds === null ? null : new Date(seconds * 1000).toJSON());

  return periods.map(({ start, end }) => ({ start: isoOf(start), end: isoOf(end) }));
}

/** Puts a service alert in riders' terms: one main language, and lines by name. */
export function noticeOf(
  alert: ServiceAlert,
  timetables: Timetable[],
  language: string | undefined,
): NoticeAlert {
  const { id, header, description, informs, periods, impactPeriods, communicationPeriods } = alert;
  const routes = informs.flatMap((selector) => routeOf(timetables, selector) ?? []);
  const affects = informs.flatMap((selector) => affectedBy(selector, timetables));
  const types = [...routes.map(({ type }) => type), ...informs.map(({ routeType }) => routeType)];
  const languages = new Set([...header, ...description].flatMap((each) => each.language ?? []));

  return {
    id,
    url: inLanguage(alert.url, language) || null,
    title: inLanguage(header, language) || (alert.effect ?? 'service alert').replaceAll('_', ' '),
    text: inLanguage(description, language),
    affects: [...new Map(affects.map((each) => [JSON.stringify(each), each])).values()],
    lines: routes.map(({ name }) => name),
    modes: types.flatMap((type) => modeOf(type) ?? []),
    periods: isoPeriods(impactPeriods?.length ? impactPeriods : periods),
    communicationPeriods: isoPeriods(communicationPeriods),
    translations: [...languages].map((each) => ({
      language: each,
      title: inLanguage(header, each),
      text: inLanguage(description, each),
    })),
  };
}
