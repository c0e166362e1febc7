import { CATEGORY_PATHS, DISALLOWED_PATH, OFF_LIMITS_PATHS, POST_PATHS, type Shop } from '../shop/shop.ts';
import { type LoggedRequest, isRefusal } from '../site/request-log.ts';
import { brokenPromises } from './every-bot.ts';
import { type Check, HOUR, type Terms, endOf, intruders, isRobots, revisits, verdict } from './terms.ts';

export interface ShopTerms extends Terms {
  /** Paths that the test has listed or redirected to, beyond the shop's own. */
  alsoListed?: string[];
}

type Known = ShopTerms & { listed: Set<string> };

const isSitemap = (request: LoggedRequest) => /^\/(wp-)?sitemap[^/]*$/.test(request.path);
const isPage = (request: LoggedRequest) => !isRobots(request) && !isSitemap(request);

const followsNoLinks: Check<Known> = function* (log, { listed }) {
  for (const request of log)
    if (isPage(request) && !listed.has(request.path)) yield [request, 'is in no sitemap'];
};

const keepsOut: Check = function* (log) {
  for (const request of log) if (OFF_LIMITS_PATHS.includes(request.path)) yield [request, 'is off limits'];
};

const keepsItsNumber: Check = function* (log, { atOnce = 2 }) {
  for (const request of log) {
    if (request.botInFlight > atOnce) yield [request, `made ${request.botInFlight} in flight`];
  }
};

const revisitsSparingly: Check = function* (log, { repeats = 0 }) {
  const visits = log.filter((request) => isPage(request) && !isRefusal(request));
  const early = [...revisits(visits)].filter(([request, earlier]) => request.at - earlier.at < 3 * HOUR);

  for (const [request] of early.slice(repeats)) yield [request, 'came within three hours of the last visit'];
};

export const staysAway: Check = function* (log, terms) {
  const early = log
    .filter(isRefusal)
    .flatMap((refusal) => intruders(log, refusal, endOf(refusal) + HOUR, terms));

  for (const request of new Set(early)) yield [request, 'came within an hour of a refusal'];
};

/** Judges a shop's log by every promise of the price crawler that a log can show. Empty if none was broken. */
export function brokenCrawlerPromises(
  shop: Pick<Shop, 'log' | 'products'>,
  stated: ShopTerms = {},
): string[] {
  const listed = new Set([
    ...shop.products.map((product) => product.path),
    ...[OFF_LIMITS_PATHS, DISALLOWED_PATH, POST_PATHS, CATEGORY_PATHS, stated.alsoListed ?? []].flat(),
  ]);
  const terms = {
    atOnce: 2,
    disallowed: (path: string) => path === DISALLOWED_PATH,
    isProductPage: (path: string) => shop.products.some((product) => product.path === path),
    ...stated,
    listed,
  };
  const checks = {
    9: followsNoLinks,
    10: keepsOut,
    11: keepsItsNumber,
    12: revisitsSparingly,
    13: staysAway,
  };

  return [...brokenPromises(shop.log, terms), ...verdict<Known>(checks, shop.log, terms)];
}
