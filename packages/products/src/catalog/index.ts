export { parseCurrency } from '../offer/index.ts';
export { CATALOG_DOWNLOAD } from './limits.ts';
export { type CatalogEntry, type CatalogOptions, readCatalog } from './read-catalog.ts';
