import type { Disruption } from '@mannerly/transit';
import { counter } from './formats.ts';

const count = counter('en');
const vehicles = (n: number) => count(n, { one: '# vehicle', other: '# vehicles' });

type Facts = Disruption['facts'];

export const en = {
  name: 'English',
  nav: { prices: 'Prices', notices: 'Notices', map: 'Map', lines: 'Lines', alerts: 'Alerts' },

  site: {
    menu: 'Main menu',
    language: 'Language',
    skip: 'Skip to the content',
    simulated: 'This is a demo. Every shop, price, notice and vehicle here is simulated.',
    bots: 'For site owners',
    console: 'Console',
    licence: 'Licence',
    welcome: 'Nothing here yet',
    welcomeText:
      'This site has no sources so far. If you run it, open the console and paste the address of a shop, a notice feed or a GTFS feed.',
    openConsole: 'Open the console',
  },

  state: {
    loading: 'Loading…',
    failed: 'This could not be loaded',
    failedText: 'Check your connection and try again.',
    retry: 'Try again',
    outdated: 'The connection is lost. This may be out of date.',
    missing: 'There is nothing at this address',
    missingText: 'The link may be wrong, or what it led to may be gone.',
    home: 'Go to the front page',
    more: 'Show more',
    noData: 'Nothing has been recorded for this period yet.',
    chartKeys: 'Use the arrow keys to read the values.',
    period: 'Period',
    hours: (n: number) => `${n} hours`,
    days: (n: number) => `${n} days`,
    year: '1 year',
  },

  shop: {
    title: 'Find the lowest price',
    lead: 'See what each store charges today, and what it charged before.',
    search: 'Product, brand or barcode',
    popular: 'Sold in the most stores',
    results: (query: string) => `Results for “${query}”`,
    none: 'No product matches',
    noneText: 'Try fewer words, a model number or a barcode.',
    empty: 'No products yet',
    emptyText: 'They appear here as the stores are read.',
    stores: (n: number) => count(n, { one: '# store', other: '# stores' }),
    noPrice: 'No price',
    barcode: 'Barcode',
    best: 'Best price now',
    low: 'Lowest in 30 days',
    offers: 'Where to buy',
    noOffers: 'No store lists this product now.',
    goTo: 'Go to store',
    checked: (when: string) => `Checked ${when}`,
    stale: 'May be out of date',
    shipping: (cost: string) => `Delivery ${cost}`,
    freeShipping: 'Free delivery',
    history: 'Price history',
    availability: {
      in_stock: 'In stock',
      out_of_stock: 'Out of stock',
      preorder: 'Pre-order',
      unknown: 'Stock unknown',
    },
    condition: { used: 'Used', refurbished: 'Refurbished' } as Record<string, string>,
    watch: 'Tell me when it drops',
    watching: 'Watching · stop',
    target: 'Only at or below',
    anyDrop: 'Any drop',
    atMost: (price: string) => `At or below ${price}`,
  },

  notices: {
    title: 'Service notices',
    lead: 'What operators announce, in their own words.',
    filter: 'Line, such as 4 or M1',
    status: { active: 'Current', ended: 'Ended', expired: 'Expired' },
    show: 'Show',
    fromOperators: 'From the operators',
    none: 'No notices',
    noneText: 'Nothing has been announced that fits.',
    original: 'Read the original',
    whole: 'Show all',
    less: 'Show less',
    updated: 'Updated',
    allLines: 'All lines',
    measured: 'Measured by us',
    measuredText: 'Worked out from vehicle data. This is not an announcement by the operator.',
    since: (time: string) => `since ${time}`,
    quiet: (operator: string) => `${operator} has gone quiet.`,
    quietSince: (when: string) => `It was last read ${when}, so something may be missing here.`,
    quietAlways: 'It has not been read yet, so something may be missing here.',
    sources: 'Data from',
  },

  disruptions: {
    stalled: {
      title: 'At a standstill',
      text: (f: Facts) => `${vehicles(f.count)} standing, for up to ${f.minutes} min near ${f.place}.`,
    },
    gap: {
      title: 'A long gap between vehicles',
      text: (f: Facts) =>
        `No vehicle${f.place ? ` towards ${f.place}` : ''} for ${f.minutes} min, where ${f.count} were scheduled.`,
    },
    late: {
      title: 'Running very late',
      text: (f: Facts) => `Delays of about ${f.minutes} min across ${vehicles(f.count)}.`,
    },
    cancelled: {
      title: 'Trips cancelled',
      text: (f: Facts) =>
        `${count(f.count, { one: '# trip is', other: '# trips are' })} marked as cancelled.`,
    },
  },

  map: {
    title: 'Live map',
    vehicles,
    none: 'No vehicles are reporting a position now.',
    latest: 'Most delayed',
    operator: 'Operator',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    delays: {
      early: 'Early',
      onTime: 'On time',
      late: 'Over 5 min late',
      veryLate: 'Over 10 min late',
      unknown: 'Delay unknown',
    },
  },

  lines: {
    title: 'Lines',
    lead: 'How punctual each line has been in the last 24 hours.',
    line: (name: string) => `Line ${name}`,
    search: 'Line number or name',
    none: 'No lines found',
    noneText: 'Lines appear here once a timetable has been read.',
    unmeasured: 'Not measured yet',
    early: 'Early',
    onTime: 'On time',
    late: 'Late',
    onTimeMeans: 'On time means at most 1 minute early or 5 minutes late.',
    delay: 'Average delay',
    wait: 'Average wait',
    arrivals: 'Arrivals measured',
    punctuality: 'Punctuality',
    headway: 'Time between vehicles',
    meanHeadway: 'Average',
    longestHeadway: 'Longest',
    stops: 'Stop by stop',
    stop: 'Stop',
    onMap: 'On the map',
  },

  alerts: {
    title: 'Your alerts',
    lead: 'They go to this device. There is no account: we keep only its push address and what it follows.',
    none: 'You follow nothing yet',
    noneText: 'Follow a line or watch a price, and we will notify this device when something changes.',
    follow: 'Follow',
    following: 'Following',
    remove: 'Remove',
    test: 'Send a test notification',
    tested: 'Sent. It should arrive in a few seconds.',
    problems: {
      off: 'Notifications are not switched on at this site.',
      unsupported:
        'This browser cannot get notifications here. On an iPhone, first add the site to your Home Screen.',
      denied:
        'Notifications are blocked for this site. Allow them in your browser’s settings, then try again.',
      failed: 'That could not be saved. Try again in a moment.',
    },
  },
};

export type Words = typeof en;
