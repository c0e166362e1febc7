import { createHash } from 'node:crypto';
import { DAY, groupBy } from '@mannerly/platform';
import type { Offer } from '@mannerly/page-reader/offer';
import { barcodeKey } from '../matching/barcodes.ts';
import type { Before, SeenOffer } from './change.ts';

// Which stored offer is this one? From visit to visit its key says so. When its page moves, or has copies in other
// languages, the key is new, and `identify` finds the offer by its page's address or by the store's code for it.

/** With or without `www.`, over HTTP or HTTPS, it is one address. */
export const addressOf = (url: string) => url.replace(/^https?:\/\/(www\.)?|#.*/g, '');

/** A page's offers with their keys. `canonical` is the address that the page calls its own, if it may be believed. */
export function offersOfPage(
  page: { id: number; url: string; canonical: string | null },
  offers: Offer[],
): SeenOffer[] {
  const address = addressOf(page.canonical ?? page.url);

  return offers.map((offer) => {
    const url = offer.url ?? page.url;
    const code = offer.gtin ?? offer.sku ?? offer.name;
    // Variants are known by their own address, since a sitemap may list each of them as a page.
    const variantKey = () =>
      createHash('sha1')
        .update(`${url} ${offer.sku ?? offer.gtin ?? offer.name}`)
        .digest('base64url');

    return {
      ...offer,
      url,
      pageId: page.id,
      key: offers.length === 1 ? String(page.id) : variantKey(),
      address,
      code: code && `${address.split('/', 1)[0]} ${code}`,
      isOriginal: address === addressOf(page.url),
    };
  });
}

/** A stored offer that shares a key, an address or a code with one just read. */
export interface Candidate extends Before {
  withdrawnAt: Date | null;
  /** It is withdrawn, or its page is missing, redirects or is no longer listed. */
  hasLeft: boolean;
}

type Goods = Pick<
  SeenOffer,
  'key' | 'pageId' | 'name' | 'gtin' | 'sku' | 'image' | 'price' | 'currency' | 'condition'
>;

export const agree = (a: unknown, b: unknown) => a === null || b === null || a === b;
const isAloneOnPage = ({ key, pageId }: Goods) => key === String(pageId);

/**
 * Shops give a family of products one canonical address or one SKU, and send a discontinued one to its successor,
 * so the goods must agree too. Two that are `bothOnSale` without a barcode must also cost the same.
 */
function isSameGoods(a: Goods, b: Goods, bothOnSale: boolean): boolean {
  if (!agree(a.currency, b.currency) || !agree(a.condition, b.condition)) return false;
  if (a.gtin && b.gtin) return barcodeKey(a.gtin) === barcodeKey(b.gtin);
  if (!agree(a.sku, b.sku) || (bothOnSale && a.price !== b.price)) return false;
  if (a.name === b.name) return true;

  const cannotBeSiblings = (a.sku && b.sku) || (isAloneOnPage(a) && isAloneOnPage(b));

  return Boolean(cannotBeSiblings) && (a.image && b.image ? a.image === b.image : a.price === b.price);
}

/** An offer that has been on sale beside a withdrawn one for longer than this has a history of its own. */
const JOINS_WITHIN_MS = 7 * DAY;

export interface Identities {
  /** Without those that are copies of an offer on another page. */
  offers: SeenOffer[];
  /** Stored offers that carry on under another key. */
  moved: { id: number; key: string; pageId: number | null }[];
  /** Stored offers that have turned out to be another one over again. */
  doubles: number[];
}

/** Of copies that were read together, the original counts, or else the one that is stored already. */
function withoutCopies(seen: SeenOffer[], stored: Map<string, Candidate>): SeenOffer[] {
  const standing = (offer: SeenOffer) => (offer.isOriginal ? 2 : Number(stored.has(offer.key)));
  const copies = new Set<SeenOffer>();

  for (const [address, group] of groupBy(seen, (offer) => offer.address)) {
    if (!address) continue;

    group.sort((a, b) => standing(b) - standing(a));
    group.forEach((offer, at) => {
      const isCopyOf = (other: SeenOffer) => other.pageId !== offer.pageId && isSameGoods(offer, other, true);
      if (group.slice(0, at).some(isCopyOf)) copies.add(offer);
    });
  }

  return seen.filter((offer) => !copies.has(offer));
}

/** Settles which stored offer each one just read is. Where several are one, the oldest carries on. */
export function identify(seen: SeenOffer[], candidates: Candidate[], now: Date): Identities {
  const stored = new Map(candidates.map((candidate) => [candidate.key, candidate]));
  const offers = withoutCopies(seen, stored);
  const keys = new Set(offers.map((offer) => offer.key));
  const pagesRead = new Set(seen.map((offer) => offer.pageId));
  const others = new Set(candidates.filter(({ key, pageId }) => pageId !== null && !keys.has(key)));
  const isOnSale = (other: Candidate) => !other.hasLeft && !pagesRead.has(other.pageId);
  const identities: Identities = { offers: [], moved: [], doubles: [] };

  for (const offer of offers) {
    const own = stored.get(offer.key);
    const same = [...others].filter((other) => {
      const isRelated =
        other.address === offer.address
          ? !own || +now - +(other.withdrawnAt ?? now) < JOINS_WITHIN_MS
          : !own && !isOnSale(other) && offer.code !== null && other.code === offer.code;

      return isRelated && isSameGoods(offer, other, isOnSale(other));
    });

    if (!offer.isOriginal && same.some(isOnSale)) {
      if (own) identities.doubles.push(own.id);
      continue;
    }

    const [oldest, ...doubles] = [...same, ...(own ? [own] : [])].sort((a, b) => a.id - b.id);
    for (const other of same) others.delete(other);

    identities.offers.push(offer);
    identities.doubles.push(...doubles.map(({ id }) => id));
    if (oldest && oldest !== own)
      identities.moved.push({ id: oldest.id, key: offer.key, pageId: offer.pageId });
  }

  return identities;
}
