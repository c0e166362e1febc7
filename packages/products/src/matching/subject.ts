// What a title says that the thing is. A part carries its machine's name and model number, so only this tells them apart.
import { MACHINES, MADE_FOR, type Nouns, PARTS, PARTS_CATEGORY, UNITS_OR_PARTS } from './things.ts';
import { FILLER, isDescriptive } from './vocabulary.ts';
import { folded, hasDigit, wordSet, wordsIn } from './words.ts';

interface Noun {
  word: string;
  role: 'machine' | 'either' | 'part';
  /** Nouns of one family may name the same thing. */
  family: string;
  comesFirst: boolean;
}

export interface Subject {
  /** The known noun that stands where the title's language names the thing. */
  noun: Noun | null;
  /** An unknown word that stands there in its place, as `tamper` does in `blender tamper`. */
  displacedBy: string | null;
  /** The first and the last of the words that may name the thing. */
  ends: string[];
  /** Of all its known nouns. */
  families: string[];
  /** It says that it is made for something else. */
  isMadeFor: boolean;
  mayBeEnglish: boolean;
  category: 'parts' | 'other' | null;
}

function entries(role: Noun['role'], families: Record<string, Nouns>) {
  return Object.entries(families).flatMap(([family, { first, last }]) =>
    [last, first].flatMap((list) =>
      [...wordSet(list)].map((word) => [word, { word, role, family, comesFirst: list === first }] as const),
    ),
  );
}

const NOUNS = new Map<string, Noun>([
  ...entries('machine', { machine: MACHINES }),
  ...entries('either', UNITS_OR_PARTS),
  ...entries('part', PARTS),
]);

/** What follows one of these comes with the thing, is what it is for, or is the shop's own addition. */
const AFTERTHOUGHT =
  / (?:with|without|w|z|ze|bez|mit|ohne|for|do|fur|incl|including|plus) | w\/| \| |\S"[ @,]/;
/** A name ends at one of these. */
const PAUSE = /[,;(|]| [-–/] | (?:in|and|ve|by) /;
const TURKISH_LETTERS = /[ğışİĞŞ]/;
/** In a Turkish compound the noun that names the thing ends so, as in `kulaklık süngeri`. */
const POSSESSED = /[iu]$/;

export const namesWholeThing = (word: string) => (NOUNS.get(word)?.role ?? 'part') !== 'part';

const mayNameThing = (word: string) =>
  NOUNS.has(word) || (word.length > 2 && !hasDigit(word) && !FILLER.has(word) && !isDescriptive(word));

function displacer(noun: Noun, phrase: string, words: string[], isTurkish: boolean): string | null {
  if (noun.comesFirst) return words[0] !== noun.word && phrase.startsWith(words[0]!) ? words[0]! : null;

  const rest = wordsIn(phrase.slice(phrase.lastIndexOf(noun.word) + noun.word.length).split(PAUSE, 1)[0]!);
  const last = rest.some(hasDigit) ? undefined : rest.findLast(mayNameThing);

  return last && (!isTurkish || POSSESSED.test(last)) ? last : null;
}

function categoryKind(path: string): Subject['category'] {
  const narrowest = path.split(/[>/|»]/).at(-1)!;
  if (PARTS_CATEGORY.test(narrowest)) return 'parts';

  return narrowest.trim() ? 'other' : null;
}

/** `name` is the title as written. `title` is folded, and has lost its amounts. */
export function subjectOf(name: string, title: string, brand: string[], category = ''): Subject {
  const phrase = title.split(AFTERTHOUGHT, 1)[0]!;
  // A word of the brand that comes again names the thing, as in `Case Logic camera case`.
  const words = wordsIn(phrase).filter(
    (word, at, all) => !(brand.includes(word) && all.indexOf(word) === at) && mayNameThing(word),
  );
  const nouns = words.flatMap((word) => NOUNS.get(word) ?? []);
  const noun = nouns.find(({ word, comesFirst }) => comesFirst && word === words[0]) ?? nouns.at(-1) ?? null;

  return {
    noun,
    displacedBy:
      noun && noun.role !== 'part' ? displacer(noun, phrase, words, TURKISH_LETTERS.test(name)) : null,
    ends: [...words.slice(0, 1), ...words.slice(-1)],
    families: nouns.map(({ family }) => family),
    mayBeEnglish: !noun?.comesFirst && !/[À-ž]/.test(name),
    isMadeFor: MADE_FOR.test(title),
    category: category ? categoryKind(folded(category)) : null,
  };
}
