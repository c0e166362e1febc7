import type { Offer } from '@mannerly/page-reader/offer';
import { fieldsOf } from '@mannerly/text/records';
import { barcodeKey } from '../matching/barcodes.ts';
import { compare } from '../matching/match.ts';
import { profileOf } from '../matching/profile.ts';
import { type PriceKind, offerTerms } from './fields.ts';
import { isStale } from './freshness.ts';

export interface SeenOffer extends Offer {
  /** Tells it from the store's other offers, from one reading to the next. */
  key: string;
  pageId: number | null;
  url: string;
  /** Outright unless given. */
  priceKind?: PriceKind;
  /** By these two an offer is known again on another page: see identity.ts. A catalog's offers have neither. */
  address?: string | null;
  code?: string | null;
  /** Its page is the one at `address`, and no copy of it. */
  isOriginal?: boolean;
}

const TERMS = fieldsOf(offerTerms);
const DESCRIPTION = ['name', 'brand', 'mpn', 'gtin', 'condition'] as const;

/** An offer as it is stored. */
export interface Before extends Pick<
  SeenOffer,
  'key' | 'pageId' | 'address' | 'code' | 'sku' | 'image' | (typeof TERMS | typeof DESCRIPTION)[number]
> {
  id: number;
  productId: number;
  priceKind: PriceKind;
  confidence: number | null;
  seenAt: Date;
  withdrawn: boolean;
  /** The last price that it had which was outright and has not been struck. */
  lastPrice: string | null;
  /** What was last read, if that is not believed yet. */
  held: SeenOffer | null;
}

/** A change of terms that would be sweeping if most of a store made it at once. */
export type Doubt = 'cheaper' | 'dearer' | 'currency' | 'unavailable';

const STEEP_FACTOR = 2;
/** A slipped decimal point is a factor of ten or more, and real sales stop short of this. */
const IMPLAUSIBLE_FACTOR = 8;

const isOutright = (offer: SeenOffer) => (offer.priceKind ?? 'outright') === 'outright';

function differBy(factor: number, from: string | null, to: string | null): boolean {
  if (from === null || to === null) return false;

  return Math.max(Number(from) / Number(to), Number(to) / Number(from)) >= factor;
}

function doubtAboutPrice(before: Before, offer: SeenOffer): Doubt | null {
  if (offer.price === null || !isOutright(offer)) return null;
  if (before.currency && offer.currency && before.currency !== offer.currency) return 'currency';

  // While it was off sale, its price may have gone a long way.
  const factor = before.withdrawn ? IMPLAUSIBLE_FACTOR : STEEP_FACTOR;
  if (offer.price === before.price || !differBy(factor, before.lastPrice, offer.price)) return null;

  return Number(offer.price) < Number(before.lastPrice) ? 'cheaper' : 'dearer';
}

const canBeBought = ({ price, availability }: Before | SeenOffer) =>
  price !== null && availability !== 'out_of_stock';

function doubtAbout(before: Before, offer: SeenOffer): Doubt | null {
  const isLost = !before.withdrawn && canBeBought(before) && !canBeBought(offer);

  return doubtAboutPrice(before, offer) ?? (isLost ? 'unavailable' : null);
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
export interface Change {
  offer: SeenOffer;
  before?: Before;
  repriced: boolean;
  redescribed: boolean;
  /** It was withdrawn or stale until now, so its history has a gap. */
  isBack: boolean;
  /** Its new terms can be set against the old ones: it has not become another product. */
  comparable: boolean;
  doubt: Doubt | null;
  /** The doubt about the reading before this one, if that was held. */
  heldDoubt: Doubt | null;
  /** Its currency is another, or its price too far off for the store's other offers to vouch for. */
  isJump: boolean;
  /** The held reading said the same. */
  isRepeated: boolean;
}

/** Only a second reading of this very offer can show that its price is real. */
export const isImplausible = ({ isJump, isRepeated }: Change) => isJump && !isRepeated;

export function describeChange(before: Before | undefined, offer: SeenOffer, now: Date): Change {
  const terms = offer.priceKind ? offer : { ...offer, priceKind: 'outright' };
  const differs = (field: (typeof TERMS | typeof DESCRIPTION)[number]) => before?.[field] !== terms[field];
  const repriced = TERMS.some(differs);
  const redescribed = DESCRIPTION.some(differs);

  const doubt = before ? doubtAbout(before, offer) : null;
  const heldDoubt = before?.held ? doubtAbout(before, before.held) : null;
  const isJumpFrom = (price: string | null = null) => differBy(IMPLAUSIBLE_FACTOR, price, offer.price);

  return {
    offer,
    before,
    repriced,
    redescribed,
    isBack: before !== undefined && (before.withdrawn || isStale(before, now)),
    comparable:
      before !== undefined &&
      (repriced || before.withdrawn) &&
      !(redescribed && isAnotherProduct(before, offer)),
    doubt,
    heldDoubt,
    isJump:
      doubt === 'currency' || ((doubt === 'cheaper' || doubt === 'dearer') && isJumpFrom(before?.lastPrice)),
    isRepeated: doubt === heldDoubt && !isJumpFrom(before?.held?.price),
  };
}
