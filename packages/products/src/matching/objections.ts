// Differences that no likeness of titles makes up for.
import type { Evidence } from './evidence.ts';
import { PRICE_RATIO, oneIsPart, priceRatio } from './parts.ts';
import type { Profile } from './profile.ts';
import { contradiction } from './traits.ts';
import { EDITIONS } from './vocabulary.ts';

export const PART_OR_ACCESSORY = 'one is a part or accessory';
export const ONE_SIZE_MISSING = 'only one states its size';

/** One title offers several of a thing, and the other does not mention that number at all. */
function onlyOneIsMultipack(a: Profile, b: Profile): boolean {
  const unechoed = ({ traits }: Profile, other: Profile) =>
    traits.packs.some((count) => count > 1) &&
    !traits.packs.some((count) => count > 1 && other.traits.packs.includes(count)) &&
    !traits.packs.some((count) => count > 6 && other.sequence.includes(String(count)));

  return unechoed(a, b) || unechoed(b, a);
}

/** These hold even under one barcode, because shops reuse barcodes across variants. */
export function variantObjection(a: Profile, b: Profile): string | null {
  const trait = contradiction(a.traits, b.traits);
  if (trait) return `different ${trait}`;

  const bothMeasured = ['volume', 'weight'].some((kind) => a.traits.amounts[kind] && b.traits.amounts[kind]);

  return bothMeasured && onlyOneIsMultipack(a, b) ? 'different pack count' : null;
}

/** An edition counts where it follows the range's name, which both titles have, or else the full model number. */
function hasOwnEdition({ words }: Profile, own: string[], { basis, model }: Evidence): boolean {
  const isRange = (word: string) => (basis === 'model' ? model.endsWith(word) : !own.includes(word));

  return words.some(
    (word, at) => at > 0 && EDITIONS.has(word) && own.includes(word) && isRange(words[at - 1]!),
  );
}

function priceObjection(a: Profile, b: Profile, { basis, own, features }: Evidence): string | null {
  const ratio = priceRatio(a, b);

  // One of two equal titles may have a wrong price, which the ranking then sets aside.
  if ((ratio ?? 1) >= PRICE_RATIO.far && own.some((its) => its.length > 0)) return 'prices too far apart';

  // A title with no size may be any of its range, so where a price is at stake the prices must vouch for it.
  const isVouchedFor = ratio === null ? !a.price && !b.price : ratio <= PRICE_RATIO.close;

  return features.oneStatesSize && basis !== 'model' && !isVouchedFor ? ONE_SIZE_MISSING : null;
}

/** Brands are renamed and resold, so a shared code and mostly the same words outweigh one. */
function isOtherBrand({ model, features }: Evidence): boolean {
  return (
    features.sidesNamingBrand === 0 && !(model && features.betterShare >= 0.6 && features.sharedWeight >= 15)
  );
}

/** Without a full model number, a single word or digit can be all that tells two products apart. */
function nameObjection(a: Profile, b: Profile, evidence: Evidence): string | null {
  const { basis, features } = evidence;

  if (isOtherBrand(evidence)) return 'different brand';
  if (features.ownGeneration && !features.fewerOwnNumbers && features.extraWords >= -3)
    return 'different generation';
  if (basis === 'range') return features.oneWordSwapped || features.siblingCode ? 'different model' : null;

  return !a.traits.amounts.capacity === !b.traits.amounts.capacity ? null : ONE_SIZE_MISSING;
}

/** These hold unless the offers share a barcode. */
export function titleObjection(a: Profile, b: Profile, evidence: Evidence): string | null {
  const { basis, own, features } = evidence;

  if (oneIsPart(a, b, evidence)) return PART_OR_ACCESSORY;
  const byPrice = priceObjection(a, b, evidence);
  if (byPrice) return byPrice;

  if (a.brand.length > 0 && b.brand.length > 0 && isOtherBrand(evidence)) return 'different brand';
  if (a.isBundle !== b.isBundle) return 'one is a bundle';
  if (features.mpnsFound === 2) return null;

  if (onlyOneIsMultipack(a, b)) return 'different pack count';
  if (a.isOtherRecipe !== b.isOtherRecipe) return 'different variant';
  if (hasOwnEdition(a, own[0], evidence) || hasOwnEdition(b, own[1], evidence)) return 'different edition';
  if (own.every((its) => its.length === 1 && /^\d{1,3}[a-z]?$/.test(its[0]!)))
    return 'different size or model';

  return basis === 'model' ? null : nameObjection(a, b, evidence);
}
