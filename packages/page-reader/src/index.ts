export type { PageReading } from './read-excerpt.ts';
export { type PageInput, type Rereading, readPage, rereadPage } from './read-page.ts';
export { type StoreSelectors, storeSelectors } from './store-selectors.ts';
