import { noticeKind } from '@mannerly/notices';
import { storeKind } from '@mannerly/products';
import { transitKind } from '@mannerly/transit';
import { z } from 'zod';
import type { ListedKind } from './listing.ts';
import { previewNoticeList } from './previews/notices.ts';
import { previewShop } from './previews/stores.ts';
import { previewTransit } from './previews/transit.ts';

export { type KindSummary, kindSummarySchema } from './listing.ts';
export { type Preview, previewSchema } from './previews/finding.ts';

/** Every kind of source. sources.yaml, the command line, the API and the console all learn them from here. */
export const SOURCE_KINDS: ListedKind[] = [
  {
    ...storeKind,
    label: 'Store',
    data: 'offers and price history',
    nameKey: 'name',
    addressKey: 'url',
    preview: previewShop,
  },
  {
    ...noticeKind,
    label: 'Notices',
    data: 'notices',
    nameKey: 'operator',
    addressKey: 'feed',
    forRiders: true,
    preview: previewNoticeList,
  },
  {
    ...transitKind,
    label: 'GTFS',
    data: 'schedules, arrivals, punctuality figures and alerts',
    nameKey: 'operator',
    addressKey: 'schedule',
    forRiders: true,
    preview: previewTransit,
  },
];

export const sourceKindSchema = z.enum(SOURCE_KINDS.map(({ kind }) => kind));
