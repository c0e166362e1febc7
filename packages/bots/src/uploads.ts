import { type StoreEntry, importCatalogFile } from '@mannerly/products';
import { CATALOG_DOWNLOAD } from '@mannerly/products/catalog';
import { counted } from '@mannerly/text';
import { ARCHIVE_DOWNLOAD, type TransitEntry, importSchedule } from '@mannerly/transit';
import type { ListedKind } from './listing.ts';

export const catalogUpload: ListedKind<StoreEntry>['upload'] = {
  label: 'Import a product feed',
  isFor: ({ catalog }) => catalog !== undefined && !catalog.url,
  maxBytes: CATALOG_DOWNLOAD.maxBytes,

  async run(platform, { id }, body) {
    const { offers, withdrawn, warning } = await importCatalogFile(platform, id, body);

    return `Imported ${counted(offers, 'offer')}, and withdrew ${withdrawn}${warning ? `; ${warning}` : ''}.`;
  },
};

export const scheduleUpload: ListedKind<TransitEntry>['upload'] = {
  label: 'Import a GTFS schedule',
  isFor: ({ schedule }) => !schedule,
  maxBytes: ARCHIVE_DOWNLOAD.limits.maxBytes,

  async run({ db, clock }, { id, config }, body) {
    const { routes, trips } = await importSchedule(db, { sourceId: id, body, options: config }, clock.now());

    return `Imported ${counted(trips, 'trip')} on ${counted(routes, 'route')}.`;
  },
};
