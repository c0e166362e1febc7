import type { LoggedRequest } from '../site/request-log.ts';
import { staysAway } from './crawler.ts';
import { brokenPromises } from './every-bot.ts';
import { type Check, MINUTE, type Terms, isRobots, revisits, verdict } from './terms.ts';

export interface CatalogTerms extends Terms {
  /** Where the product feed is. One that comes in pages has `{page}` for their number. */
  path: string;
  /** The feed is kept on another host than its store, such as a bucket. */
  elsewhere?: boolean;
}

/** Which page of the catalog is asked for, or 0 if something else is. A single file is its own first page. */
function pageOf({ path }: LoggedRequest, catalog: string): number {
  const start = catalog.indexOf('{page}');
  const page = start < 0 ? 1 : Number.parseInt(path.slice(start));

  return path === catalog.replace('{page}', String(page)) ? page : 0;
}

const asksOnlyForTheCatalog: Check<CatalogTerms> = function* (log, { path }) {
  const pages = log.filter((request) => pageOf(request, path) > 0);

  for (const request of log) if (!isRobots(request) && !pageOf(request, path)) yield [request, 'was crawled'];

  for (const [request, earlier] of revisits(pages))
    if (request.at - earlier.at < 15 * MINUTE) yield [request, 'came within 15 minutes of the last'];
};

/** A later page is asked for only once the one before it has been read, and never beside another. */
const readsPagesInTurn: Check<CatalogTerms> = function* (log, { path }) {
  const read = new Set<number>();

  for (const request of log) {
    const page = pageOf(request, path);

    if (page > 1 && (!read.has(page - 1) || request.botInFlight > 1)) yield [request, 'came out of turn'];
    if (request.status === 200 || request.status === 304) read.add(page);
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
    ...verdict({ 9: readsPagesInTurn, 13: heedsRefusals, 14: asksOnlyForTheCatalog }, log, terms),
  ];
}
