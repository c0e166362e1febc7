import { unescape } from 'node:querystring';

const NEEDS_FOLDING = /[%\u0080-\uffff]/;

/** Letters that have no accent to take off. */
const PLAIN_LETTERS: Record<string, string> = { ı: 'i', ł: 'l', ß: 'ss' };

/** Part of a URL, decoded, in lower case and without diacritics: `%C3%96DEME` is `odeme`. */
export function foldUrlText(text: string): string {
  if (!NEEDS_FOLDING.test(text)) return text.toLowerCase();

  return unescape(text)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[ıłß]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
