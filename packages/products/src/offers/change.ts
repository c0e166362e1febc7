import { barcodeKey } from '../matching/barcodes.ts';
import { compare } from '../matching/match.ts';
import { profileOf } from '../matching/profile.ts';
import type { Offer } from '@mannerly/page-reader/offer';

export interface SeenOffer extends Offer {
  /** Tells it from the store's other offers, from one reading to the next. */
  key: string;
  pageId: number | null;
  url: string;
}

const TERMS = ['price', 'listPrice', 'currency', 'availability'] as const;
const DESCRIPTION = ['name', 'brand', 'mpn', 'gtin', 'condition'] as const;

/** An offer as it is stored. */
export interface Before extends Pick<SeenOffer, 'key' | (typeof TERMS | typeof DESCRIPTION)[number]> {
  id: number;
  productId: number;
  withdrawn: boolean;
  /** Its price, or the last it had if it shows none now. */
  lastPrice: string | null;
  heldPrice: string | null;
}

/** A slipped decimal point is a factor of ten or more, and real sales stop short of this. */
const IMPLAUSIBLE_FACTOR = 8;

function isJump(from: string | null, to: string | null): boolean {
  if (from === null || to === null) return false;

  return Math.max(Number(from) / Number(to), Number(to) / Number(from)) >= IMPLAUSIBLE_FACTOR;
}

function isAnotherProduct(before: Before, offer: SeenOffer): boolean {
  const [old, current] = [before, offer].map((each) => profileOf({ ...each, name: each.name ?? '' }));

  return compare(old!, current!).ruledOut;
}

/** A new barcode alone may be a correction, and a new name alone a translation. */
export function isReplaced(before: Before, offer: SeenOffer): boolean {
  if (before.gtin === offer.gtin || before.name === offer.name) return false;

  const [old, current] = [barcodeKey(before.gtin), barcodeKey(offer.gtin)];

  return old !== null && current !== null && old !== current;
}

/** What has happened to an offer since it was stored. */
export function describeChange(before: Before | undefined, offer: SeenOffer) {
  const differs = (field: (typeof TERMS | typeof DESCRIPTION)[number]) => before?.[field] !== offer[field];
  const repriced = TERMS.some(differs);
  const redescribed = DESCRIPTION.some(differs);
  if (!before) return { implausible: false, repriced, redescribed, comparable: false };

  const isConfirmed = before.heldPrice !== null && !isJump(before.heldPrice, offer.price);
  const otherCurrency = before.currency !== null && offer.currency !== null && differs('currency');
  const implausible = !otherCurrency && isJump(before.lastPrice, offer.price) && !isConfirmed;

  return {
    implausible,
    repriced,
    redescribed,
    /** Its new terms can be set against the old ones: it has not become another product. */
    comparable:
      !implausible && (repriced || before.withdrawn) && !(redescribed && isAnotherProduct(before, offer)),
  };
}
