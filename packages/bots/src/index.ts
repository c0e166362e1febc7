import { noticeKind } from '@mannerly/notices';
import { keepPreviewed, storeKind } from '@mannerly/products';
import { transitKind } from '@mannerly/transit';
import * as z from 'zod';
import { noticeFix, storeFix, transitFix } from './fixes.ts';
import type { ListedKind } from './listing.ts';
import { previewNoticeList } from './previews/notices.ts';
import { previewShop } from './previews/stores.ts';
import { previewTransit } from './previews/transit.ts';
import { catalogUpload, scheduleUpload } from './uploads.ts';

export { type Setting, formOf, settingSchema } from './form.ts';
export { withKeysHidden, withKeysRestored } from './hidden-keys.ts';
export { type Fix, type KindSummary, kindSummarySchema } from './listing.ts';
export { type Preview, previewSchema } from './previews/finding.ts';

/** Every kind of source. sources.yaml, the command line, the API and the console all learn them from here. */
export const SOURCE_KINDS: ListedKind[] = [
  {
    ...storeKind,
    label: 'Store',
    data: 'offers and price history',
    nameKey: 'name',
    addressKey: 'url',
    addresses: [
      { path: ['url'], label: 'Shop', hint: 'Its sitemaps, then the product pages that they list.' },
      {
        path: ['catalog', 'url'],
        label: 'Product feed',
        hint: 'An XML, CSV or JSON file of products. The store is then not crawled.',
      },
    ],
    pages: [{ label: 'Its offers', path: '/stores/{id}' }],
    preview: previewShop,
    keepPreviewed,
    fixFor: storeFix,
    upload: catalogUpload,
  },
  {
    ...noticeKind,
    label: 'Notices',
    data: 'notices',
    nameKey: 'operator',
    addressKey: 'feed',
    forRiders: true,
    addresses: [
      { path: ['feed'], label: 'Notice feed', hint: 'An RSS, Atom or JSON feed of disruptions.' },
      { path: ['page'], label: 'Notice page', hint: 'A web page that lists disruptions.' },
    ],
    pages: [{ label: 'Its notices', path: '/notices?source={id}' }],
    preview: previewNoticeList,
    fixFor: noticeFix,
  },
  {
    ...transitKind,
    label: 'GTFS',
    data: 'schedules, arrivals, punctuality figures and alerts',
    nameKey: 'operator',
    addressKey: 'schedule',
    forRiders: true,
    addresses: [
      { path: ['schedule'], label: 'GTFS schedule', hint: 'A zip archive of timetables.' },
      { path: ['realtime'], label: 'Realtime feed', hint: 'GTFS Realtime, or a JSON list of vehicles.' },
    ],
    pages: [
      { label: 'Its lines', path: '/lines?source={id}' },
      { label: 'Its vehicles', path: '/map?source={id}' },
      { label: 'Its alerts', path: '/notices?source={id}' },
    ],
    preview: previewTransit,
    fixFor: transitFix,
    upload: scheduleUpload,
  },
];

export const sourceKindSchema = z.enum(SOURCE_KINDS.map(({ kind }) => kind));
