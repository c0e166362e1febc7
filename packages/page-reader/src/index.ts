export type { ExplainedPrice, Explanation, Judgement } from './explanation.ts';
export type { Reason } from './scoring/scorer.ts';
export { type StoreHabits, addHabits } from './habits.ts';
export type { PageReading } from './judge-page.ts';
export {
  type PageInput,
  READER_VERSION,
  type Rereading,
  explainPage,
  readPage,
  rereadPage,
} from './read-page.ts';
export { type StoreSelectors, storeSelectors } from './store-selectors.ts';
