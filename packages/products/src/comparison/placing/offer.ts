import type { Groupable } from '../../matching/group.ts';
import { matchKeys } from '../../matching/keys.ts';
import { priceOf, profileOf } from '../../matching/profile.ts';
import type { OfferToMatch } from '../../storage/comparison/matching.ts';

export type StoredOffer = OfferToMatch & Groupable;
export type Profiler = (offer: OfferToMatch) => StoredOffer;

/** Shops copy the maker's words, so offers that are described alike are taken apart once. */
export function createProfiler(): Profiler {
  const described = new Map<string, Pick<Groupable, 'profile' | 'keys'>>();
  const stored = new Map<OfferToMatch, StoredOffer>();

  function profiled(offer: OfferToMatch): StoredOffer {
    const { name, brand, mpn, gtin, condition, category } = offer;
    const words = [name, brand, mpn, gtin, condition, category].join('\0');
    const known = described.get(words);
    const profile = known ? { ...known.profile, price: priceOf(offer) } : profileOf(offer);
    const keys = known?.keys ?? matchKeys(profile);
    if (!known) described.set(words, { profile, keys });

    return Object.assign({ profile, keys }, offer);
  }

  return (offer) => stored.get(offer) ?? stored.set(offer, profiled(offer)).get(offer)!;
}
