import { CONDUCT, DAY, HOUR, MINUTE, REQUESTS_AT_ONCE, SECOND } from '@mannerly/platform';

const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** The conduct values that the fetcher enforces, written out in one language. */
export function figuresIn(language: string) {
  function span(ms: number): string {
    const [unit, size] = UNITS.find(([name, size]) => ms % size === 0 && (name !== 'day' || ms > DAY)) ?? [
      'second',
      SECOND,
    ];
    // Polish inflects a unit that is written out, and Intl knows only one case.
    const unitDisplay = language === 'pl' ? 'short' : 'long';

    return new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay }).format(ms / size);
  }

  const { products, notices, transit } = CONDUCT;

  return {
    robotsMaxAge: span(CONDUCT.robotsMaxAge),
    pollInFullEvery: span(CONDUCT.unconditionalEvery),
    pageInFullEvery: span(products.revisit.rarely),
    signatureLasts: span(CONDUCT.signatureLasts),
    obeyWithin: span(CONDUCT.ownerRequestsWithin),

    revisitSoonest: span(products.revisit.soonest),
    revisitLatest: span(products.revisit.latest),
    sitemapsEvery: span(products.sitemapsEvery),
    usualAtOnce: REQUESTS_AT_ONCE.crawl,
    mostAtOnce: products.concurrency.most,
    storeRefusals: products.refusals.join(', '),
    storeClosedFor: span(products.closedFor.first),

    pollEvery: span(notices.pollEvery),
    controlFetchEvery: span(notices.controlFetchEvery),
    noticesAtOnce: REQUESTS_AT_ONCE.notices,
    tries: notices.tries,

    realtimeSoonest: span(transit.realtimeEvery.soonest),
    realtimeLatest: span(transit.realtimeEvery.latest),
    archiveEvery: span(transit.archiveEvery),
    realtimeAtOnce: REQUESTS_AT_ONCE.realtime,
    downloadsAtOnce: REQUESTS_AT_ONCE.download,
    longestBackOff: span(transit.longestBackOff),
  };
}

export type Figures = ReturnType<typeof figuresIn>;
