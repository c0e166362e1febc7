import { type CodeRelation, type RelatedCode, codeRelations } from './model-numbers.ts';
import { type ComparedWords, compareWords, namesBrandOf } from './own-words.ts';
import type { Profile } from './profile.ts';
import type { Traits } from './traits.ts';
import { spells } from './words.ts';

type Both<T> = [T, T];

/** A title that leaves one of these out could be any size in its range. */
const DEFINING_AMOUNTS = ['volume', 'weight', 'capacity'];
const AGREEMENT: Partial<Record<CodeRelation, number>> = { equal: 1, coloured: 0.85, extended: 0.7 };

const flag = Number;
const mostOf = <T>(items: T[], measure: (item: T) => number) =>
  items.reduce((most, item) => Math.max(most, measure(item)), 0);
const shareOf = ({ code, sharedLength }: RelatedCode) => sharedLength / code.length;

function longestCode(codes: RelatedCode[], wanted: CodeRelation): string {
  return codes.reduce(
    (best, { code, relation }) => (relation === wanted && code.length > best.length ? code : best),
    '',
  );
}

function codeFeatures(a: Profile, b: Profile, codes: Both<RelatedCode[]>) {
  const all = codes.flat();
  const equalLength = longestCode(all, 'equal').length;
  const shares = codes.map((its) => mostOf(its, shareOf));
  const sidesWith = (holds: (code: RelatedCode) => boolean) => codes.filter((its) => its.some(holds)).length;
  const mpnsFound = flag(spells(b.spelling, a.mpn ?? '')) + flag(spells(a.spelling, b.mpn ?? ''));

  return {
    codeAgreement: mostOf(all, ({ code, relation }) => Math.min(code.length, 8) * (AGREEMENT[relation] ?? 0)),
    sharedCodeLength: mostOf(all, ({ sharedLength }) => sharedLength),
    betterCodeShare: Math.max(...shares),
    worseCodeShare: Math.min(...shares),
    mpnsFound,
    mpnsMissed: mpnsFound - flag(a.mpn !== null) - flag(b.mpn !== null),
    unsharedCodeLength: -Math.min(9, ...all.map(({ code, sharedLength }) => code.length - sharedLength)),
    nearMiss: -mostOf(all, (code) =>
      code.relation === 'sibling' || code.relation === 'suffixed' ? shareOf(code) : 0,
    ),
    extendedBesideEqual: -flag(equalLength > 0 && longestCode(all, 'extended').length > equalLength),
    siblingCode: -flag(all.some(({ relation }) => relation === 'sibling')),
    // A code of digits alone is often the shop's own number.
    sidesWithOtherModel: -sidesWith(({ relation, code }) => relation === 'absent' && /\D/.test(code)),
    sidesWithUnequalCode: -sidesWith(({ relation }) => relation !== 'equal' && relation !== 'coloured'),
  };
}

function wordFeatures([a, b]: Both<ComparedWords>) {
  const least = (name: keyof ComparedWords['figures']) => Math.min(a.figures[name], b.figures[name]);
  const most = (name: keyof ComparedWords['figures']) => Math.max(a.figures[name], b.figures[name]);

  return {
    sharedWeight: least('sharedWeight'),
    rareSharedWords: least('rareShared'),
    betterShare: most('shareOfTelling'),
    worseShare: least('shareOfAll'),
    inOrder: most('inOrder'),
    fewerOwnWords: -least('own'),
    moreOwnWords: -most('own'),
    extraWords: -most('extra'),
    ownWordsInName: -most('inName'),
    ownGeneration: -most('generations'),
    oneWordSwapped: -flag(least('telling') === 1 && most('telling') === 1),
    lessRareOwnWord: -least('rarestOwn'),
    rarestOwnWord: -most('rarestOwn'),
    fewerOwnNumbers: -least('numbers'),
    moreOwnNumbers: -most('numbers'),
    countsDiffer: -flag(a.counted.some((word) => b.counted.includes(word))),
  };
}

function traitFeatures(a: Traits, b: Traits) {
  const statesSize = ({ amounts }: Traits) => DEFINING_AMOUNTS.some((kind) => amounts[kind]);
  const counts = ({ amounts, packs }: Traits) => [...packs, ...(amounts.washes ?? [])];
  const isCountShared = counts(a).some((count) => count > 1 && counts(b).includes(count));
  const withColour = flag(a.colours.length > 0) + flag(b.colours.length > 0);

  return {
    bothHaveColour: flag(withColour === 2),
    bothStateSize: flag(isCountShared || (statesSize(a) && statesSize(b))),
    oneHasColour: -flag(withColour === 1),
    oneStatesSize: -flag(!isCountShared && statesSize(a) !== statesSize(b)),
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
  const all = codes.flat();
  const model = longestCode(all, 'equal') || longestCode(all, 'coloured') || longestCode(all, 'extended');

  const features = Object.assign(
    codeFeatures(a, b, codes),
    wordFeatures(words),
    traitFeatures(a.traits, b.traits),
    {
      sidesNamingBrand: flag(namesBrandOf(a, b)) + flag(namesBrandOf(b, a)),
      codeNamesWhatItFits: -flag(spells(a.fits, model) || spells(b.fits, model)),
    },
  );

  return { basis: basisOf(model, [a.mpn, b.mpn]), model, own, codes, features };
}

export type Evidence = ReturnType<typeof evidenceFor>;
export type Feature = keyof Evidence['features'];
