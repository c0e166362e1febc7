// What two titles do and do not have in common, with each word weighed by its rarity.
import type { Profile } from './profile.ts';
import { RAREST } from './rarity.ts';
import type { Term } from './terms.ts';
import { sameStem, spells } from './words.ts';

/** The first words of a title are the product's name, and the later ones describe it. */
const WORDS_OF_THE_NAME = 4;

/** As whole words, or run together with the word before or after it. */
function isSpeltIn({ spelling, sequence }: Profile, word: string, before = '', after = ''): boolean {
  return (
    spelling.letters.includes(word) &&
    (spells(spelling, word) || sequence.includes(before + word) || sequence.includes(word + after))
  );
}

function isIn(other: Profile, words: string[], at: number): boolean {
  const word = words[at]!;
  const initial = word.charCodeAt(0);

  for (const theirs of other.words)
    if (theirs.charCodeAt(0) === initial && (theirs === word || sameStem(word, theirs))) return true;

  return (
    other.brand.includes(word) ||
    isSpeltIn(other, word, words[at - 1], words[at + 1]) ||
    (word.length > 2 && other.codes.some((code) => code.includes(word)))
  );
}

/** The words that the other title has too. */
function sharedFigures(shared: Term[], other: Profile) {
  let [weight, rare, inOrder] = [0, 0, 0];

  shared.forEach(({ word, rarity }, at) => {
    weight += rarity;
    if (word.length > 2 && rarity === RAREST) rare++;
    if (at > 0 && other.spelling.letters.includes(shared[at - 1]!.word + word)) inOrder++;
  });

  return { weight, rare, inOrder: inOrder / Math.max(1, shared.length - 1) };
}

/** One title's words, set against the other title. */
export function compareWords(these: Profile, other: Profile) {
  const terms = these.terms();
  const shared: Term[] = [];
  const own: string[] = [];
  /** What each of its own numbers counts, as `port` in `8 port`. */
  const counted: string[] = [];
  /** Its own words that are telling. `extra` ones are in no model number, and `plain` ones of those have no digit. */
  const count = { telling: 0, extra: 0, plain: 0, numbers: 0, inName: 0, generations: 0 };
  const rarity = { ofExtra: 0, ofPlain: 0, greatest: 0 };

  terms.forEach((term, at) => {
    if (isIn(other, these.words, at)) return void shared.push(term);

    own.push(term.word);
    if (term.isTelling) count.telling++;
    // Model numbers are weighed apart.
    if (!term.isTelling || term.isInCode) return;

    count.extra++;
    rarity.ofExtra += term.rarity;

    if (!term.hasDigit) {
      count.plain++;
      rarity.ofPlain += term.rarity;
      rarity.greatest = Math.max(rarity.greatest, term.rarity);
    } else if (term.isNumber) {
      count.numbers++;
      if (at + 1 < terms.length) counted.push(terms[at + 1]!.word);
    }

    if (at > 0 && at < WORDS_OF_THE_NAME && shared.at(-1) === terms[at - 1]) {
      count.inName++;
      if (term.isNumber && term.word.length === 1) count.generations++;
    }
  });

  return { own, counted, count, rarity, shared: sharedFigures(shared, other) };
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
