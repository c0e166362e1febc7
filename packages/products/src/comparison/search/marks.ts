// Besides a product's own words, the index holds marked ones. No typed word begins with a mark.
import { folded, wordsIn } from '../../matching/words.ts';

const LONGEST_KEY = 60;
const MOST_BANDS = 10;

/** A brand or a code, however it was spaced and capitalised. */
export const keyOf = (text: string) =>
  wordsIn(folded(text.slice(0, 2 * LONGEST_KEY)))
    .join('')
    .slice(0, LONGEST_KEY);

/** Each band of prices is a fifth dearer than the last. */
export const bandOf = (price: number) => Math.floor(Math.log(Math.max(price, 1)) / Math.log(1.2));

export const CATEGORY_WORD = '>';

export const MARKED = {
  categoryWord: (word: string) => CATEGORY_WORD + word,
  /** The word by which its own category names the thing: `gitar` in `Klasik Gitar`. */
  kind: (word: string) => `=${word}`,
  shopCode: (code: string) => `#${keyOf(code)}`,
  brand: (name: string) => `_b${keyOf(name)}`,
  store: (id: string) => `_s${id}`,
  category: (id: number) => `_c${id}`,
  sample: (step: number) => `_r${step}`,
  priceBand: (band: number) => `_p${band}`,
  used: '_used',
  accessory: '_accessory',
};

/** One word of a `tsquery`. */
export const quoted = (word: string) => `'${word.replace(/['\\]/g, '\\$&')}'`;

/** A `tsquery` that all prices within the bounds satisfy. Null if they are too far apart for it to spare much reading. */
export function inPriceBands(least = 0, most = Infinity): string | null {
  const [first, last] = [bandOf(least), bandOf(most)];
  if (last < first || last - first >= MOST_BANDS) return null;

  return `(${Array.from({ length: last - first + 1 }, (_, at) => quoted(MARKED.priceBand(first + at))).join('|')})`;
}
