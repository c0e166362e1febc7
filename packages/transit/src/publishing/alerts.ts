// Notices as GTFS Realtime alerts, whichever kind of source they were read from.
import { type Notice, type Selector, currentText, linesNamed, paragraphsOf } from '@mannerly/notices';
import { SECOND } from '@mannerly/platform';
import type { transit_realtime as Wire } from 'gtfs-realtime-bindings';
import { modeOf } from '../schedule/modes.ts';
import type { Route } from '../schedule/schedule.ts';
import type { Timetable } from '../schedule/timetable.ts';

const secondsOf = (time: string | null) => (time === null ? null : Math.floor(Date.parse(time) / SECOND));

function typesOf(routes: Route[]): Wire.IEntitySelector[] {
  return [...new Set(routes.flatMap(({ type }) => type ?? []))].map((routeType) => ({ routeType }));
}

/** A schedule with one agency need not give it an id. */
function wholeNetwork(routes: Route[]): Wire.IEntitySelector[] {
  const agencyIds = [...new Set(routes.map(({ agencyId }) => agencyId))];

  return agencyIds.includes(null) ? typesOf(routes) : agencyIds.map((agencyId) => ({ agencyId }));
}

function servicesOf({ line, mode, direction, trip }: Selector, timetable: Timetable): Wire.IEntitySelector[] {
  const { routes } = timetable.schedule;
  if (line === undefined) return typesOf(routes.filter(({ type }) => modeOf(type) === mode));

  // An id alone does not name one journey of a trip that repeats by frequency.
  const scheduled = timetable.trips.get(trip ?? '');
  if (scheduled && !scheduled.frequencies) return [{ trip: { tripId: scheduled.id } }];

  return linesNamed(routes, line).map(({ id }) => ({ routeId: id, directionId: direction }));
}

/** Nothing for a line or a stop that the schedule lacks. */
function informedBy(selector: Selector, timetable: Timetable): Wire.IEntitySelector[] {
  const { line, mode, stop: stopId } = selector;
  if (stopId !== undefined && !timetable.stops.has(stopId)) return [];
  if (line ?? mode) return servicesOf(selector, timetable).map((service) => ({ ...service, stopId }));

  return stopId === undefined ? wholeNetwork(timetable.schedule.routes) : [{ stopId }];
}

/** The format has no place for a credit, so it ends the description. */
function wordsOf({ headline, summary, html, translations, operator, licence }: Notice) {
  const credit = licence ? `${operator} · ${licence.name}` : operator;
  const all = [
    { language: null, title: headline || operator, text: currentText(paragraphsOf(html)) || summary },
    ...translations,
  ];

  return {
    headerText: { translation: all.map(({ language, title }) => ({ language, text: title || headline })) },
    descriptionText: {
      translation: all.map(({ language, text }) => ({
        language,
        text: `${text ?? ''}\n\n${credit}`.trimStart(),
      })),
    },
  };
}

/** A notice that names nothing in the schedule is left out: an alert must say whom it concerns. */
export function serviceAlerts(notices: Notice[], timetable: Timetable): Wire.IFeedEntity[] {
  return notices.flatMap((notice) => {
    const { id, url, affects, periods } = notice;
    const informedEntity = affects.flatMap((selector) => informedBy(selector, timetable));
    if (informedEntity.length === 0) return [];

    const activePeriod = periods.some(({ start, end }) => !start && !end)
      ? []
      : periods.map(({ start, end }) => ({ start: secondsOf(start), end: secondsOf(end) }));

    return {
      id,
      alert: {
        informedEntity,
        activePeriod,
        url: url ? { translation: [{ text: url }] } : null,
        ...wordsOf(notice),
      },
    };
  });
}
