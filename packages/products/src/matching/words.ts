import { fold } from '@mannerly/text';

const BEYOND_ASCII = /[^ -~]/;

/** Most titles are plain ASCII, which spares the Unicode tables here and in `wordsIn`. */
export function folded(text: string): string {
  return BEYOND_ASCII.test(text) ? fold(text) : text.toLowerCase();
}

/** The runs of letters and digits in folded text. */
export function wordsIn(text: string): string[] {
  return text.match(BEYOND_ASCII.test(text) ? /[\p{L}\p{N}]+/gu : /[a-z\d]+/g) ?? [];
}

export function wordSet(list: string): Set<string> {
  return new Set(list.match(/\S+/g));
}

export const hasDigit = (word: string) => /\d/.test(word);

export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;

  return length;
}

/** What a word of three letters may gain and stay the same word: `çay`, `çayı`; `sok`, `soku`. */
const SHORT_ENDING = /^(?:[aeiuy]|s[iu]?|l[ae]r[i]?|ow|em)?$/;
/** More than this is another noun, as in a German compound. */
const LONGEST_ENDING = 5;
/** Turkish for "without". */
const WITHOUT = /s[iu]z$/;

/** Turkish and Polish inflect at the end of a word: `cytryna`, `cytrynowy`; `kulaklık`, `kulaklığı`. */
export function sameStem(a: string, b: string): boolean {
  const shared = sharedStart(a, b);
  if (shared < 3 || hasDigit(a + b) || WITHOUT.test(a) !== WITHOUT.test(b)) return a === b;
  if (shared === 3) return SHORT_ENDING.test(a.slice(3)) && SHORT_ENDING.test(b.slice(3));

  const shorter = Math.min(a.length, b.length);
  if (Math.max(a.length, b.length) - shared > LONGEST_ENDING) return false;

  return shared >= 6 ? shared >= shorter * 0.65 : shared >= shorter - 2 && shared >= shorter * 0.7;
}

/** Words run together, to find a code in them however it was punctuated. */
export interface Spelling {
  letters: string;
  /** Where each word starts, and where the last one ends. */
  breaks: number[];
}

export function spellingOf(words: string[]): Spelling {
  const breaks = [0];
  for (const word of words) breaks.push(breaks.at(-1)! + word.length);

  return { letters: words.join(''), breaks };
}

/** Whether some run of whole words spells the code. */
export function spells({ letters, breaks }: Spelling, code: string): boolean {
  for (let at = code ? letters.indexOf(code) : -1; at >= 0; at = letters.indexOf(code, at + 1))
    if (breaks.includes(at) && breaks.includes(at + code.length)) return true;

  return false;
}
