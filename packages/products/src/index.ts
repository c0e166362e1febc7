export { importCatalogFile } from './catalog/import-file.ts';
export * from './comparison/index.ts';
export { PAGES_PER_BATCH, crawlWork } from './crawl/crawl-turn.ts';
export { PAGE_LIMITS, isOffLimits } from './crawl/limits.ts';
export type { Availability, Offer } from '@mannerly/page-reader/offer';
export { type StorePreview, previewStore } from './crawl/preview.ts';
export type { StoreEntry } from './store/entry.ts';
export { storeKind } from './store/kind.ts';
export { type CrawlProgress, crawlProgress, storeToCrawl } from './store/on-demand.ts';
export {
  type RecordFilter,
  type StoredOffer,
  type StoredPrice,
  storedOffers,
  storedPrices,
} from './offers/records.ts';
