// Besides a product's own words, the index holds marked ones. No typed word begins with a mark.
import { folded, wordsIn } from '../../matching/words.ts';

const LONGEST_KEY = 60;

/** A brand or a code, however it was spaced and capitalised. */
export const keyOf = (text: string) =>
  wordsIn(folded(text.slice(0, 2 * LONGEST_KEY)))
    .join('')
    .slice(0, LONGEST_KEY);

export const CATEGORY_WORD = '>';

export const MARKED = {
  categoryWord: (word: string) => CATEGORY_WORD + word,
  /** The word by which its own category names the thing: `gitar` in `Klasik Gitar`. */
  kind: (word: string) => `=${word}`,
  shopCode: (code: string) => `#${keyOf(code)}`,
  brand: (name: string) => `_b${keyOf(name)}`,
  store: (id: string) => `_s${id}`,
  category: (id: number) => `_c${id}`,
  accessory: '_accessory',
};

/** One word of a `tsquery`. */
export const quoted = (word: string) => `'${word.replace(/['\\]/g, '\\$&')}'`;
