import { shop } from './shop/en.ts';
import { notices } from './notices/en.ts';
import { transit } from './transit/en.ts';
import { alerts } from './alerts/en.ts';

export const en = {
  name: 'English',
  nav: { prices: 'Prices', notices: 'Notices', map: 'Map', lines: 'Lines', alerts: 'Alerts' },

  site: {
    menu: 'Main menu',
    language: 'Language',
    apply: 'OK',
    needsScript: 'This page needs JavaScript',
    trail: 'You are here',
    skip: 'Skip to the content',
    simulated: 'This is a demo. Every shop, price, notice and vehicle here is simulated.',
    bots: 'For site owners',
    merchants: 'For shops',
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

  ...shop,
  ...notices,
  ...transit,
  ...alerts,
};

export type Words = typeof en;
