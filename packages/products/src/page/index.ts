export { type PageInput, type PageReading, readPage } from './read-page.ts';
export { type StoreSelectors, storeSelectors } from './store-selectors.ts';
