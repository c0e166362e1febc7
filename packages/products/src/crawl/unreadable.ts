import { CONSENT_PROBLEM } from './consent.ts';
import type { PageVisit } from './visit.ts';

/** This many product pages in a row that no longer give a price point to a new template or a bot challenge. */
const UNREADABLE_PAGES = 5;

export function whyUnread(asksForConsent: boolean): string {
  return asksForConsent
    ? CONSENT_PROBLEM
    : 'its product pages have stopped giving a price; preview one to see why (`mannerly inspect page URL`)';
}

export function hasStoppedReading(unreadInARow: number): boolean {
  return unreadInARow >= UNREADABLE_PAGES;
}

/** Counts on through a batch. Only pages that were products before count, and only a price starts it again. */
export function unreadInARow(before: number, visits: PageVisit[]): number {
  return visits.reduce((count, { page, finding }) => {
    const offers = finding.kind === 'product' ? finding.offers : [];
    if (offers.some((offer) => offer.price !== null)) return 0;
    // A page that had stopped reading is back as it was.
    if (finding.kind === 'same' && page.misses > 0) return 0;

    const isUnread =
      ['not-product', 'consent'].includes(finding.kind) ||
      offers.some((offer) => offer.availability !== 'out_of_stock');

    return count + Number(isUnread && page.intervalS !== null);
  }, before);
}
