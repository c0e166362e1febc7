// Whether one offer is a part or an accessory of the other: by what the titles name, their categories and their prices.
import type { Evidence } from './evidence.ts';
import type { RelatedCode } from './model-numbers.ts';
import type { Profile } from './profile.ts';
import type { Subject } from './subject.ts';
import { spells } from './words.ts';

/** Dearer over cheaper. Up to `close` the prices vouch for one product, and from `far` they speak for two. */
export const PRICE_RATIO = { close: 1.4, suspect: 2, far: 3 };

/** More words of its own than this are a description, not the name of another thing. */
const MOST_WORDS_OF_A_NAME = 5;

/** Null unless both have a price in one currency. */
export function priceRatio({ price: a }: Profile, { price: b }: Profile): number | null {
  return a && b && a.currency === b.currency ? Math.max(a.amount / b.amount, b.amount / a.amount) : null;
}

/** `surely` by the title's own words or its category, and `perhaps` by where a word stands. `own` are words that only `part` has. */
function signsOfPart(part: Subject, whole: Subject, own: string[]): 'surely' | 'perhaps' | null {
  const { noun, displacedBy } = part;
  const isWhole = whole.noun !== null && whole.noun.role !== 'part' && !whole.isMadeFor;
  const ownRole = noun && own.includes(noun.word) && !whole.families.includes(noun.family) ? noun.role : null;
  const hasOwnName =
    own.length <= MOST_WORDS_OF_A_NAME &&
    (noun ? [displacedBy] : part.ends).some((word) => own.includes(word!));
  const isFiledAsPart = part.category === 'parts' && whole.category !== 'parts';

  if (part.isMadeFor && !whole.isMadeFor && whole.noun?.role !== 'part') return 'surely';
  if (
    isFiledAsPart &&
    (hasOwnName || ownRole === 'part' || (!noun && isWhole)) &&
    (isWhole || whole.category)
  )
    return 'surely';
  if (ownRole === 'part') return isWhole && !whole.displacedBy ? 'surely' : 'perhaps';
  if (ownRole === 'either' && isWhole) return 'perhaps';

  return hasOwnName && (noun || isWhole) ? 'perhaps' : null;
}

/** As `Cable for Sony WH-1000XM5` is for `Sony WH-1000XM5 headphones`. */
function isMadeFor({ fits }: Profile, other: Profile): boolean {
  return !other.fits.letters && spells(fits, other.sequence.slice(0, 2).join(''));
}

/**
 * A part has a number of its own, so an offer that gives the shared code as its own is not naming what it fits. It
 * does so in its `mpn`, or by the English form "brand, name, number".
 */
function claimsSharedCode(these: Profile, other: Profile, codes: RelatedCode[]): boolean {
  const { mayBeEnglish, ends } = these.subject();
  const hasThatForm =
    mayBeEnglish && other.subject().mayBeEnglish && other.sequence.includes(these.sequence[0]!);
  const closing = hasThatForm && ends[0] !== ends[1] ? these.closingCode : null;

  return codes.some(
    ({ code, relation }) =>
      relation !== 'absent' && relation !== 'sibling' && (code === these.mpn || code === closing),
  );
}

function isPartOf(part: Profile, whole: Profile, { own, codes }: Evidence, side: 0 | 1): boolean {
  const signs = signsOfPart(part.subject(), whole.subject(), own[side]);
  if (signs === 'surely') return true;

  const isSuspect = signs !== null || isMadeFor(part, whole);
  const ratio = priceRatio(part, whole);

  if (ratio === null) {
    const wholeClaims = whole.mpn === null && claimsSharedCode(whole, part, codes[side === 0 ? 1 : 0]);

    return isSuspect && !wholeClaims && !claimsSharedCode(part, whole, codes[side]);
  }

  // Where no noun is known, much cheaper and with a name of its own is enough.
  const namesCheaperThing =
    part.price!.amount < whole.price!.amount && part.subject().ends.some((word) => own[side].includes(word));

  return isSuspect ? ratio > PRICE_RATIO.close : namesCheaperThing && ratio >= PRICE_RATIO.suspect;
}

export function oneIsPart(a: Profile, b: Profile, evidence: Evidence): boolean {
  return isPartOf(a, b, evidence, 0) || isPartOf(b, a, evidence, 1);
}
