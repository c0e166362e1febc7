import { CONDUCT, MINUTE, SECOND, after } from '@mannerly/platform';
import { isUnsure } from '@mannerly/page-reader/offer';
import type { Page } from '../storage/pages.ts';
import { nextInterval, nextVisitAfterMiss, nextVisitOfProduct } from './revisit.ts';
import type { PageVisit } from './visit.ts';

export interface Circumstances {
  now: Date;
  /** This visit found another price or availability than the last. */
  changed: boolean;
  /** The change is not believed yet, and the next visit must confirm it. */
  held?: boolean;
  trustsLastmod: boolean;
  /** Some page of this store has been read as a product. */
  storeHasProducts: boolean;
  /** As `readerOf` gives it. */
  reader: string;
}

/**
 * Validators stand for the offers that were read with them. They are dropped whenever those offers may be
 * withdrawn, so that a page which comes back is read in full.
 */
const UNREAD = { etag: null, lastModified: null, bodyHash: null };

function afterProduct(
  { page, finding }: PageVisit,
  visitedAt: Date,
  { changed, held, trustsLastmod }: Circumstances,
): Page {
  const lastmodVouches = trustsLastmod && page.lastmod !== null && !page.lastmodMoved;
  const intervalMs =
    page.rank < 0 || held
      ? CONDUCT.products.revisit.soonest
      : nextInterval(page.intervalS && page.intervalS * SECOND, { changed, lastmodVouches });

  const isSoldOut =
    finding.kind === 'product'
      ? finding.offers.every((offer) => offer.availability === 'out_of_stock')
      : page.soldOutSince !== null;
  const soldOutSince = isSoldOut ? (page.soldOutSince ?? visitedAt) : null;

  return {
    ...page,
    rank: 0,
    outcome: 'product',
    problem: null,
    misses: 0,
    visitedAt,
    intervalS: Math.ceil(intervalMs / SECOND),
    changedAt: changed ? visitedAt : page.changedAt,
    soldOutSince,
    goneSince: null,
    lastmodMoved: false,
    dueAt: nextVisitOfProduct(visitedAt, intervalMs, soldOutSince),
  };
}

function afterFinding(visit: PageVisit, circumstances: Circumstances): Page | null {
  const { page, finding, askedAt } = visit;
  const { now, storeHasProducts } = circumstances;
  const visitedAt = askedAt ?? now;
  const wasProduct = page.intervalS !== null;

  if (finding.kind === 'product') {
    return {
      ...afterProduct(visit, visitedAt, circumstances),
      ...finding.validators,
      // What the store's other pages teach may settle an unsure price, so the same bytes are worth reading again.
      bodyHash: finding.offers.some(isUnsure) ? null : finding.hash,
      fingerprint: finding.fingerprint,
    };
  }
  if (finding.kind === 'same') {
    return {
      ...afterProduct(visit, visitedAt, circumstances),
      ...finding.validators,
      bodyHash: finding.hash ?? page.bodyHash,
    };
  }

  const { kind, problem } = finding;
  const misses = page.misses + 1;
  const missed = (deservesRetry: boolean, closedUntil?: Date) => ({
    ...page,
    outcome: kind === 'deferred' || kind === 'unstored' ? page.outcome : kind,
    problem,
    misses,
    visitedAt,
    dueAt: nextVisitAfterMiss(visitedAt, { misses, deservesRetry, closedUntil }),
  });

  switch (kind) {
    case 'unlisted':
      return { ...page, ...UNREAD, outcome: kind, problem, dueAt: null };

    case 'not-product':
      // A page that was a product keeps its offers and their validators: this may be a challenge or an error page.
      // So may every page of a store that has shown no product yet.
      return wasProduct
        ? missed(true)
        : {
            ...missed(!storeHasProducts && misses === 1 && page.rank < 1),
            ...finding.validators,
            bodyHash: finding.hash,
            rank: 1,
          };

    case 'gone':
      return { ...missed(wasProduct), ...UNREAD, goneSince: page.goneSince ?? visitedAt };

    case 'moved':
    case 'copy':
      return { ...missed(false), ...UNREAD };

    // The page keeps its standing. Only the promised gap is written down.
    case 'unstored':
      return { ...page, problem, visitedAt, dueAt: after(visitedAt, CONDUCT.products.revisit.soonest) };

    case 'disallowed':
      return askedAt
        ? missed(wasProduct)
        : { ...page, outcome: kind, problem, dueAt: after(now, CONDUCT.products.revisit.soonest) };

    default:
      // A dropped kept-alive connection is no answer, and a page that was never read cannot be revisited too soon.
      if (
        finding.kind === 'failed' &&
        finding.cause === 'stale-connection' &&
        !page.visitedAt &&
        misses === 1
      ) {
        return { ...page, problem, misses };
      }
      if (askedAt) return missed(true, finding.kind === 'refused' ? finding.until : undefined);

      // Never asked, it keeps its place, unless the trouble is at its own origin and would hold up the rest.
      return kind === 'failed' ? { ...page, problem, dueAt: after(now, MINUTE) } : null;
  }
}

/** A page's row after a visit, or null if nothing happened to it. */
export function pageAfter(visit: PageVisit, circumstances: Circumstances): Page | null {
  const { finding, askedAt, askedInFull } = visit;
  const page = afterFinding(visit, circumstances);
  if (!page || !askedAt) return page;

  // A former product that gave none now keeps its old validators, and so has not been read by this reader.
  const isRead = 'validators' in finding && (finding.kind !== 'not-product' || page.intervalS === null);

  return {
    ...page,
    readWith: isRead ? circumstances.reader : page.readWith,
    askedInFullAt: askedInFull ? askedAt : page.askedInFullAt,
  };
}
