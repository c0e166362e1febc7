import { type CodeRelation, codeRelations, spells } from './model-numbers.ts';
import type { Profile } from './profile.ts';
import { EDITIONS } from './vocabulary.ts';
import { sameStem } from './words.ts';

/** The words of one title that the other does not have in any spelling. */
function unmatched(these: Profile, other: Profile): string[] {
  const { words } = these;
  const areJoined = (first?: string, second?: string) =>
    first && second && other.sequence.includes(first + second);

  return words.filter(
    (word, at) =>
      !other.words.includes(word) &&
      !other.brand.includes(word) &&
      !areJoined(words[at - 1], word) &&
      !areJoined(word, words[at + 1]) &&
      !other.words.some((theirs) => sameStem(word, theirs)) &&
      !spells(other.sequence, word),
  );
}

function namesBrandOf(these: Profile, other: Profile): boolean {
  const lead = these.brand[0] ?? these.words[0] ?? '';

  return (
    spells([...other.brand, ...other.sequence], lead) || spells(other.sequence, these.brand.join('') || lead)
  );
}

/** Both titles put a number of their own beside one word, as in `8 port` and `16 port`. */
function countsDiffer(a: Profile, b: Profile, left: [string[], string[]]): boolean {
  const beside = ({ words }: Profile, own: string[]) =>
    words.flatMap((word, at) => (isNumber(word) && own.includes(word) ? (words[at + 1] ?? []) : []));
  const inB = beside(b, left[1]);

  return beside(a, left[0]).some((word) => inB.includes(word));
}

/** A short code, such as `S24`, often names a whole range, so more else must agree. */
function basisOf(code: string, stated: (string | null)[]): 'model' | 'range' | 'title' {
  if (!code) return 'title';

  return code.length >= 6 || stated.includes(code) ? 'model' : 'range';
}

const flag = Number;
const isNumber = (word: string) => /^\d+$/.test(word);
const isPlain = (word: string) => !/\d/.test(word);

/** What speaks for and against two offers being one product. Every figure is the same with the two swapped. */
export function evidenceFor(a: Profile, b: Profile) {
  const both = <T>(read: (these: Profile, other: Profile) => T): [T, T] => [read(a, b), read(b, a)];

  const relations = both(codeRelations);
  const allCodes = [...relations[0], ...relations[1]];
  const codesThat = (relation: CodeRelation) => allCodes.filter((code) => code.relation === relation);
  const longest = (relation: CodeRelation) =>
    codesThat(relation).reduce((best, { code }) => (code.length > best.length ? code : best), '');
  const model = longest('equal') || longest('extended');

  const left = both(unmatched);
  const leftThat = (test: (word: string) => boolean) => left.map((words) => words.filter(test).length);
  const shared = Math.min(a.words.length - left[0].length, b.words.length - left[1].length);
  const plain = leftThat(isPlain);
  const numbers = leftThat(isNumber);
  const branded = both(namesBrandOf);
  const mpnFound = both(({ mpn }, other) => mpn !== null && spells(other.sequence, mpn));

  // What speaks against a match is negative, so no weight is: more likeness never lowers the score.
  const features = {
    bias: 1,
    equalCodeLength: Math.min(longest('equal').length, 9) / 9,
    extendedCodeLength: Math.min(longest('extended').length, 9) / 9,
    oneHasAllCodesFound: flag(
      relations.some((codes) => codes.length > 0 && codes.every(({ relation }) => relation === 'equal')),
    ),
    mpnsEqual: flag(a.mpn !== null && a.mpn === b.mpn),
    mpnFound: flag(mpnFound.includes(true)),
    brandInBoth: flag(!branded.includes(false)),
    sharedWords: Math.log1p(shared),
    sameWords: flag(left.every((own) => own.length === 0)),
    oneContainsOther: flag(Math.min(...plain) === 0),
    bothHaveColour: flag(a.traits.colours.length > 0 && b.traits.colours.length > 0),

    extendedBesideEqual: -flag(
      longest('equal') !== '' && longest('extended').length > longest('equal').length,
    ),
    suffixedCode: -flag(codesThat('suffixed').length > 0),
    siblingCode: -flag(codesThat('sibling').length > 0),
    bothHaveOtherCodes: -flag(
      relations.every((codes) => codes.some(({ relation }) => relation === 'absent')),
    ),
    bothHaveUnequalCodes: -flag(
      relations.every((codes) => codes.some(({ relation }) => relation !== 'equal')),
    ),
    oneHasUnequalCode: -flag(allCodes.some(({ relation }) => relation !== 'equal')),
    codeNamesWhatItFits: -flag(model !== '' && spells(a.fits, model) && spells(b.fits, model)),
    mpnsUnequal: -flag(a.mpn !== null && b.mpn !== null && a.mpn !== b.mpn),
    mpnsDiffer: -flag(a.mpn !== null && b.mpn !== null && !mpnFound.includes(true)),
    brandInNeither: -flag(!branded.includes(true)),
    fewestOwnWords: -Math.log1p(Math.min(...plain)),
    numbersDiffer: -flag(Math.min(...numbers) > 0),
    countsDiffer: -flag(Math.min(...numbers) > 0 && countsDiffer(a, b, left)),
    oneHasEdition: -flag(Math.max(...leftThat((word) => EDITIONS.has(word))) > 0),
  };

  return { basis: basisOf(model, [a.mpn, b.mpn]), model, left, shared, features };
}

export type Evidence = ReturnType<typeof evidenceFor>;
export type Weights = Record<Evidence['basis'], Record<keyof Evidence['features'], number>>;

/** The estimated chance that the two are one product. */
export function likelihood({ basis, features }: Evidence, weights: Weights): number {
  let sum = 0;
  let name: keyof typeof features;
  for (name in features) sum += weights[basis][name] * features[name];

  return 1 / (1 + Math.exp(-sum));
}
