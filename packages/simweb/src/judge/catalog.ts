import type { LoggedRequest } from '../site/request-log.ts';
import { staysAway } from './crawler.ts';
import { brokenPromises } from './every-bot.ts';
import { type Check, MINUTE, type Terms, isRobots, verdict } from './terms.ts';

export interface CatalogTerms extends Terms {
  /** Where the product feed is. */
  path: string;
  /** The feed is kept on another host than its store, such as a bucket. */
  elsewhere?: boolean;
}

const asksOnlyForTheCatalog: Check<CatalogTerms> = function* (log, { path }) {
  const asked = log.filter((request) => !isRobots(request));

  for (const [index, request] of asked.entries()) {
    if (request.path !== path) yield [request, 'was crawled'];
    else if (request.at - (asked[index - 1]?.at ?? -Infinity) < 15 * MINUTE)
      yield [request, 'came within 15 minutes of the last'];
  }
};

/** A bucket answers 403 for a robots.txt that it does not have. That means no rules, and is no refusal. */
const heedsRefusals: Check<CatalogTerms> = (log, terms) =>
  staysAway(
    log.filter((request) => !(terms.elsewhere && isRobots(request) && request.status === 403)),
    terms,
  );

/** Judges the log of a host that serves a product feed. Empty if no promise was broken. */
export function brokenCatalogPromises(log: LoggedRequest[], terms: CatalogTerms): string[] {
  return [
    ...brokenPromises(log, terms),
    ...verdict({ 13: heedsRefusals, 14: asksOnlyForTheCatalog }, log, terms),
  ];
}
