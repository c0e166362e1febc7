export * from './answers.ts';
export { setHidden, setStruck } from './corrections.ts';
export { currentShopperTopics } from './current-topics.ts';
export { matchWaitingOffers } from './match-offers.ts';
export { currentProductId, priceHistory, productAnswer } from './product.ts';
export { mergeProducts, splitProduct } from './regroup.ts';
export { MOST_RESULTS, searchProducts } from './search.ts';
export type { Viewer } from './shown-offers.ts';
export { rankWatchedPages } from './watched.ts';
