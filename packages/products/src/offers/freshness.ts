import { CONDUCT } from '@mannerly/platform';

const MISSED_VISITS = 3;
const { latest, rarely } = CONDUCT.products.revisit;

/** An offer is stale once it has missed this many of its slowest visits. Its history then has a gap. */
export const STALE_AFTER_MS = { onSale: MISSED_VISITS * latest, soldOut: MISSED_VISITS * rarely };

export function isStale(offer: { availability: string; seenAt: Date }, now: Date): boolean {
  const limitMs = STALE_AFTER_MS[offer.availability === 'out_of_stock' ? 'soldOut' : 'onSale'];

  return now.getTime() - offer.seenAt.getTime() > limitMs;
}
