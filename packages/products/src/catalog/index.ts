export { type CatalogEntry, type CatalogOptions, readCatalog } from './read-catalog.ts';
