export type { Fault } from './site/faults.ts';
export { type LoggedRequest, gaps, isRefusal, peak } from './site/request-log.ts';
export { type Content, type Site, type SiteOptions, startSite } from './site/site.ts';

export { catalogOf } from './shop/catalog.ts';
export { REVIEW } from './shop/pages.ts';
export { type ShopProduct, simulatedProducts } from './shop/products.ts';
export { OFF_LIMITS_PATHS, type Shop, type ShopOptions, startShop } from './shop/shop.ts';
export { signatureGate, startSignedShop } from './shop/signed-shop.ts';
export { sitemapIndex, urlset } from './shop/sitemaps.ts';

export { type City, simulatedCity } from './transit/city.ts';
export { type Fleet, simulatedFleet } from './transit/fleet.ts';
export { realtimeFeed, warsawFeed, zipFiles } from './transit/formats.ts';
export { brokenCollectorPromises } from './transit/judge.ts';
export { type Road, drive, fixAt, progressAt, seeded } from './transit/motion.ts';
export { type BusOperator, startBusOperator } from './transit/operator.ts';
export { streetSchedule, streetSpot, streetTimes } from './transit/street.ts';

export { brokenCatalogPromises } from './judge/catalog.ts';
export { brokenCrawlerPromises } from './judge/crawler.ts';
export { brokenPromises } from './judge/every-bot.ts';
export { type Judge, breachesDespiteFreezes } from './judge/freezes.ts';
export { type Terms, verdict } from './judge/terms.ts';

export { startFcm } from './receivers/fcm.ts';
export { startNtfy } from './receivers/ntfy.ts';
export { startPushService } from './receivers/push-service.ts';
export { ALLOW_LOOPBACK } from './receivers/receiver.ts';
export { startWebhookReceiver } from './receivers/webhook.ts';

export { type BoardNotice, type NoticeBoard, startNoticeBoard } from './notices/board.ts';
export { brokenReaderPromises } from './notices/judge.ts';

export { createInbox } from './readers/inbox.ts';
export { brokenPromisesToReaders } from './readers/judge.ts';
export type { Received } from './readers/received.ts';
export { type Truth, emptyTruth } from './readers/truth.ts';
export { type Week, startWeek } from './week/week.ts';
