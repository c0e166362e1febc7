// What two titles do and do not have in common, with each word weighed by its rarity.
import type { Profile } from './profile.ts';
import { RAREST, rarityOf } from './rarity.ts';
import { namesWholeThing } from './subject.ts';
import { isGeneric } from './vocabulary.ts';
import { hasDigit, sameStem, spells } from './words.ts';

/** The first words of a title are the product's name, and the later ones describe it. */
const WORDS_OF_THE_NAME = 4;

const isNumber = (word: string) => /^\d{1,4}$/.test(word);
const weightOf = (words: string[]) => words.reduce((sum, word) => sum + rarityOf(word), 0);

/** It can tell two products of one kind apart, as `Zero` and `Animal` can, and `wireless` and `mouse` cannot. */
export const isTelling = (word: string) => !isGeneric(word) && !namesWholeThing(word);

function isIn(other: Profile, word: string, before = '', after = ''): boolean {
  return (
    other.words.includes(word) ||
    other.brand.includes(word) ||
    spells(other.spelling, word) ||
    (word.length > 2 && other.codes.some((code) => code.includes(word))) ||
    other.words.some((theirs) => theirs[0] === word[0] && sameStem(word, theirs)) ||
    other.sequence.includes(before + word) ||
    other.sequence.includes(word + after)
  );
}

/** One title's words, set against the other title. */
export function compareWords({ words, codes }: Profile, other: Profile) {
  const own = words.filter((word, at) => !isIn(other, word, words[at - 1], words[at + 1]));
  const shared = words.filter((word) => !own.includes(word));
  // Model numbers are weighed apart.
  const extra = own.filter((word) => isTelling(word) && !codes.some((code) => code.includes(word)));
  const telling = extra.filter((word) => !hasDigit(word));
  const numbers = extra.filter(isNumber);
  const inName = words
    .slice(0, WORDS_OF_THE_NAME)
    .filter((word, at) => extra.includes(word) && shared.includes(words[at - 1]!));
  const inOrder = shared.filter(
    (word, at) => at > 0 && other.spelling.letters.includes(shared[at - 1] + word),
  );
  const sharedWeight = weightOf(shared);

  return {
    own,
    /** What each of its own numbers counts, as `port` in `8 port`. */
    counted: numbers.flatMap((number) => words[words.indexOf(number) + 1] ?? []),
    figures: {
      own: own.filter(isTelling).length,
      extra: extra.length,
      telling: telling.length,
      numbers: numbers.length,
      inName: inName.length,
      generations: inName.filter((word) => /^\d$/.test(word)).length,
      rarestOwn: Math.max(0, ...telling.map(rarityOf)),
      sharedWeight,
      rareShared: shared.filter((word) => word.length > 2 && rarityOf(word) === RAREST).length,
      shareOfTelling: sharedWeight / (sharedWeight + weightOf(telling) || 1),
      shareOfAll: sharedWeight / (sharedWeight + weightOf(extra) || 1),
      inOrder: inOrder.length / Math.max(1, shared.length - 1),
    },
  };
}

export type ComparedWords = ReturnType<typeof compareWords>;

export function namesBrandOf(these: Profile, other: Profile): boolean {
  const lead = these.brand[0] ?? these.words[0] ?? '';

  return (
    other.brand.includes(lead) ||
    other.brand.join('') === lead ||
    other.words.some((word) => sameStem(word, lead)) ||
    spells(other.spelling, lead) ||
    spells(other.spelling, these.brand.join(''))
  );
}
