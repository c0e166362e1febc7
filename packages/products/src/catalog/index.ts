export { parseCurrency } from '@mannerly/page-reader/offer';
export { CATALOG_DOWNLOAD } from './limits.ts';
export { type CatalogEntry, type CatalogOptions, readCatalog } from './read-catalog.ts';
export { CATALOG_INTERVAL } from './entry.ts';
export { pageAddress } from './page-address.ts';
