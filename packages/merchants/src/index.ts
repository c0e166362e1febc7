export { shopOrigin } from './addresses.ts';
export { type RequestDecision, decideRequest } from './decide.ts';
export { type FeedReport, type Lack, UPLOAD_LIMITS, reportOnFeed } from './feed-report.ts';
export { MOST_EXCLUDED, setLimit } from './limits.ts';
export { type MerchantLink, UNPROVED_KEPT_MS, codeOf, createLink, findLink } from './links.ts';
export { type Proof, checkProof, opensShop } from './proof.ts';
export { MerchantRefusal, type RefusalCause } from './refusal.ts';
export {
  type MerchantRequest,
  REQUEST_KINDS,
  askOperator,
  merchantRequestSchema,
  openMerchantRequests,
} from './requests.ts';
export { FEED_SAMPLES } from './samples.ts';
export { CLICK_DAYS, RECORD_DAYS, type ShopRecord, shopRecord } from './shop.ts';
