import type { Evidence } from './evidence.ts';
import { spells } from './model-numbers.ts';
import type { Profile } from './profile.ts';
import { contradiction } from './traits.ts';
import { EDITIONS } from './vocabulary.ts';

const FEWEST_SHARED_WORDS = 3;
/** A title that leaves one of these out could be any size in its range. */
const DEFINING_AMOUNTS = ['volume', 'weight', 'capacity'];

/** One title offers several of a thing, and the other does not mention that number at all. */
function onlyOneIsMultipack(a: Profile, b: Profile): boolean {
  const unechoed = ({ traits }: Profile, other: Profile) =>
    traits.packs.some((count) => count > 1) &&
    !traits.packs.some((count) => count > 1 && other.traits.packs.includes(count)) &&
    !traits.packs.some((count) => count > 6 && other.sequence.includes(String(count)));

  return unechoed(a, b) || unechoed(b, a);
}

/** Differences that rule a match out even under one barcode, because shops reuse barcodes across variants. */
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

/** As `Cable for Sony WH-1000XM5` is for `Sony WH-1000XM5 headphones`. */
function isMadeFor({ fits }: Profile, { sequence }: Profile): boolean {
  return fits.length > 1 && spells(fits, sequence.slice(0, 2).join(''));
}

/** Differences that no likeness of titles makes up for. */
export function titleObjection(a: Profile, b: Profile, evidence: Evidence): string | null {
  const { basis, left, shared, features } = evidence;

  if (onlyOneIsMultipack(a, b)) return 'different pack count';
  if (a.brand.length > 0 && b.brand.length > 0 && features.brandInNeither) return 'different brand';
  if (a.isBundle !== b.isBundle) return 'one is a bundle';
  if (features.mpnsEqual && basis !== 'title') return null;

  if (hasOwnEdition(a, left[0], evidence) || hasOwnEdition(b, left[1], evidence)) return 'different edition';
  if (a.isAccessory !== b.isAccessory || isMadeFor(a, b) || isMadeFor(b, a)) return 'one is an accessory';
  if (left.every((own) => own.length === 1 && /^\d{1,3}[a-z]?$/.test(own[0]!)))
    return 'different size or model';
  if (basis === 'model') return null;
  if (features.brandInNeither) return 'different brand';
  if (basis === 'range') return null;

  if (left.every((own) => own.some((word) => /\d/.test(word)))) return 'different model';

  if (DEFINING_AMOUNTS.some((kind) => !a.traits.amounts[kind] !== !b.traits.amounts[kind]))
    return 'only one states its size';

  return shared < FEWEST_SHARED_WORDS ? 'too little in common' : null;
}
