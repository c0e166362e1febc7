export { importCatalogFile } from './catalog/import-file.ts';
export * from './comparison/answers.ts';
export { matchWaitingOffers } from './comparison/match-offers.ts';
export { currentProductId, priceHistory, productAnswer } from './comparison/product.ts';
export { mergeProducts, splitProduct } from './comparison/regroup.ts';
export { MOST_RESULTS, searchProducts } from './comparison/search.ts';
export type { Viewer } from './comparison/shown-offers.ts';
export { rankWatchedPages } from './comparison/watched.ts';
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
