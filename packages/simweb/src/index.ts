export type { Fault, PathMatch } from './site/faults.ts';
export type { LoggedRequest } from './site/request-log.ts';
export type { Resource } from './site/resource.ts';
export { type Content, type Site, type SiteOptions, startSite } from './site/site.ts';

export { catalogOf } from './shop/catalog.ts';
export { REVIEW } from './shop/pages.ts';
export { type ShopProduct, simulatedProducts } from './shop/products.ts';
export { type Shop, type ShopOptions, startShop } from './shop/shop.ts';
export { OFF_LIMITS_PATHS } from './shop/shop.ts';
export { sitemapIndex, urlset } from './shop/sitemaps.ts';

export { type City, type CityTrip, simulatedCity } from './transit/city.ts';
export { type Fleet, type Journey, simulatedFleet } from './transit/fleet.ts';
export { realtimeFeed, zipFiles } from './transit/formats.ts';
export { brokenCollectorPromises } from './transit/judge.ts';
export { type Road, drive, fixAt, progressAt, seeded } from './transit/motion.ts';
export { type BusOperator, type BusOperatorOptions, startBusOperator } from './transit/operator.ts';

export { type ShopTerms, brokenCrawlerPromises } from './judge/crawler.ts';
export { brokenPromises } from './judge/every-bot.ts';
export type { Terms } from './judge/terms.ts';
export { streetSchedule, streetSpot, streetTimes } from './transit/street.ts';

export { startFcm } from './receivers/fcm.ts';
export { startNtfy } from './receivers/ntfy.ts';
export { startPushService } from './receivers/push-service.ts';
export { type WebhookBody, startWebhookReceiver } from './receivers/webhook.ts';

export { type BoardNotice, type BoardOptions, type NoticeBoard, startNoticeBoard } from './notices/board.ts';
export { brokenReaderPromises } from './notices/judge.ts';
