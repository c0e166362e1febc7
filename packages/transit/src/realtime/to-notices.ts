import type { ServiceAlert as NoticeAlert } from '@mannerly/notices';
import { modeOf } from '../schedule/modes.ts';
import type { Timetable } from '../schedule/timetable.ts';
import type { ServiceAlert, Translation } from './snapshot.ts';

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

function routeOf(timetables: Timetable[], { routeId, tripId }: ServiceAlert['informs'][number]) {
  for (const { routes, trips, schedule } of timetables) {
    const route =
      routeId === null ? schedule.routes[trips.get(tripId ?? '')?.route ?? -1] : routes.get(routeId);
    if (route) return route;
  }

  return routeId === null ? null : { name: routeId, type: null };
}

/** Puts a service alert in riders' terms: one main language, and lines by name. */
export function noticeOf(
  alert: ServiceAlert,
  timetables: Timetable[],
  language: string | undefined,
): NoticeAlert {
  const { id, header, description, informs, periods } = alert;
  const routes = informs.flatMap((entity) => routeOf(timetables, entity) ?? []);
  const languages = new Set([...header, ...description].flatMap((each) => each.language ?? []));
  const dateOf = (instant: number | null) => (instant === null ? null : new Date(instant * 1000));

  return {
    id,
    url: inLanguage(alert.url, language) || null,
    title: inLanguage(header, language) || (alert.effect ?? 'service alert').replaceAll('_', ' '),
    text: inLanguage(description, language),
    lines: routes.map(({ name }) => name),
    stops: informs.flatMap(({ stopId }) => stopId ?? []),
    modes: routes.flatMap(({ type }) => modeOf(type) ?? []),
    periods: periods.map(({ start, end }) => ({ start: dateOf(start), end: dateOf(end) })),
    translations: [...languages].map((each) => ({
      language: each,
      title: inLanguage(header, each),
      text: inLanguage(description, each),
    })),
  };
}
