import { type CodeRelation, type RelatedCode, codeRelations } from './model-numbers.ts';
import { type ComparedWords, compareWords, namesBrandOf } from './own-words.ts';
import type { Profile } from './profile.ts';
import type { Traits } from './traits.ts';
import { spells } from './words.ts';

type Both<T> = [T, T];

/** A title that leaves one of these out could be any size in its range. */
const DEFINING_AMOUNTS = ['volume', 'weight', 'capacity'];
const AGREEMENT: Partial<Record<CodeRelation, number>> = { equal: 1, coloured: 0.85, extended: 0.7 };

const { min, max } = Math;
const flag = (holds: boolean) => (holds ? 1 : 0);
const mostOf = <T>(items: T[], measure: (item: T) => number) =>
  items.reduce((most, item) => max(most, measure(item)), 0);
const shareOf = ({ code, sharedLength }: RelatedCode) => sharedLength / code.length;

function longestCode(codes: RelatedCode[], wanted: CodeRelation): string {
  return codes.reduce(
    (best, { code, relation }) => (relation === wanted && code.length > best.length ? code : best),
    '',
  );
}

const statesSize = ({ amounts }: Traits) => DEFINING_AMOUNTS.some((kind) => amounts[kind]);
const countsIn = ({ amounts, packs }: Traits) => packs.concat(amounts.washes ?? []);

/** How much of a title's weight the other has, if its own words weigh so much. */
const sharedShare = ({ shared }: ComparedWords, own: number) => shared.weight / (shared.weight + own || 1);

/** One literal, because an object that is put together from parts costs more than all that is in it. */
function featuresOf(
  a: Profile,
  b: Profile,
  codes: Both<RelatedCode[]>,
  [ours, theirs]: Both<ComparedWords>,
  model: string,
) {
  const all = codes[0].concat(codes[1]);
  const equalLength = longestCode(all, 'equal').length;
  const shares = codes.map((its) => mostOf(its, shareOf));
  const sidesWith = (holds: (code: RelatedCode) => boolean) =>
    flag(codes[0].some(holds)) + flag(codes[1].some(holds));
  const mpnsFound = flag(spells(b.spelling, a.mpn ?? '')) + flag(spells(a.spelling, b.mpn ?? ''));

  const isCountShared = countsIn(a.traits).some((count) => count > 1 && countsIn(b.traits).includes(count));
  const withSize = flag(statesSize(a.traits)) + flag(statesSize(b.traits));
  const withColour = flag(a.traits.colours.length > 0) + flag(b.traits.colours.length > 0);

  return {
    // Model numbers.
    codeAgreement: mostOf(all, ({ code, relation }) => min(code.length, 8) * (AGREEMENT[relation] ?? 0)),
    sharedCodeLength: mostOf(all, ({ sharedLength }) => sharedLength),
    betterCodeShare: max(...shares),
    worseCodeShare: min(...shares),
    mpnsFound,
    mpnsMissed: mpnsFound - flag(a.mpn !== null) - flag(b.mpn !== null),
    unsharedCodeLength: -all.reduce(
      (least, { code, sharedLength }) => min(least, code.length - sharedLength),
      9,
    ),
    nearMiss: -mostOf(all, (code) =>
      code.relation === 'sibling' || code.relation === 'suffixed' ? shareOf(code) : 0,
    ),
    extendedBesideEqual: -flag(equalLength > 0 && longestCode(all, 'extended').length > equalLength),
    siblingCode: -flag(all.some(({ relation }) => relation === 'sibling')),
    // A code of digits alone is often the shop's own number.
    sidesWithOtherModel: -sidesWith(({ relation, code }) => relation === 'absent' && /\D/.test(code)),
    sidesWithUnequalCode: -sidesWith(({ relation }) => relation !== 'equal' && relation !== 'coloured'),

    // Words.
    sharedWeight: min(ours.shared.weight, theirs.shared.weight),
    rareSharedWords: min(ours.shared.rare, theirs.shared.rare),
    betterShare: max(sharedShare(ours, ours.rarity.ofPlain), sharedShare(theirs, theirs.rarity.ofPlain)),
    worseShare: min(sharedShare(ours, ours.rarity.ofExtra), sharedShare(theirs, theirs.rarity.ofExtra)),
    inOrder: max(ours.shared.inOrder, theirs.shared.inOrder),
    fewerOwnWords: -min(ours.count.telling, theirs.count.telling),
    moreOwnWords: -max(ours.count.telling, theirs.count.telling),
    extraWords: -max(ours.count.extra, theirs.count.extra),
    ownWordsInName: -max(ours.count.inName, theirs.count.inName),
    ownGeneration: -max(ours.count.generations, theirs.count.generations),
    oneWordSwapped: -flag(ours.count.plain === 1 && theirs.count.plain === 1),
    lessRareOwnWord: -min(ours.rarity.greatest, theirs.rarity.greatest),
    rarestOwnWord: -max(ours.rarity.greatest, theirs.rarity.greatest),
    fewerOwnNumbers: -min(ours.count.numbers, theirs.count.numbers),
    moreOwnNumbers: -max(ours.count.numbers, theirs.count.numbers),
    countsDiffer: -flag(ours.counted.some((word) => theirs.counted.includes(word))),

    // Traits, the brand, and what a title is for.
    bothHaveColour: flag(withColour === 2),
    bothStateSize: flag(isCountShared || withSize === 2),
    oneHasColour: -flag(withColour === 1),
    oneStatesSize: -flag(!isCountShared && withSize === 1),
    sidesNamingBrand: flag(namesBrandOf(a, b)) + flag(namesBrandOf(b, a)),
    codeNamesWhatItFits: -flag(spells(a.fits, model) || spells(b.fits, model)),
  };
}

/** A short code, such as `S24`, often names a whole range, so more else must agree. */
function basisOf(code: string, stated: (string | null)[]): 'model' | 'range' | 'title' {
  if (!code) return 'title';

  return code.length >= 6 || stated.includes(code) ? 'model' : 'range';
}

/**
 * What speaks for and against two offers being one product. Every feature is the same with the two swapped. Those that
 * speak against are negative, so that a higher one never lowers the score. After changing any, fit the trees again.
 */
export function evidenceFor(a: Profile, b: Profile) {
  const codes: Both<RelatedCode[]> = [codeRelations(a, b), codeRelations(b, a)];
  const words: Both<ComparedWords> = [compareWords(a, b), compareWords(b, a)];
  const own: Both<string[]> = [words[0].own, words[1].own];
  const all = codes[0].concat(codes[1]);
  const model = longestCode(all, 'equal') || longestCode(all, 'coloured') || longestCode(all, 'extended');
  const features = featuresOf(a, b, codes, words, model);

  return { basis: basisOf(model, [a.mpn, b.mpn]), model, own, codes, features };
}

export type Evidence = ReturnType<typeof evidenceFor>;
export type Feature = keyof Evidence['features'];
