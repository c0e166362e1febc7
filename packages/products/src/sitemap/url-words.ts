import { unescape } from 'node:querystring';
import { fold } from '@mannerly/text';

const NEEDS_FOLDING = /[%\u0080-\uffff]/;

/** Part of a URL, decoded, in lower case and without diacritics: `%C3%96DEME` is `odeme`. */
export function foldUrlText(text: string): string {
  return NEEDS_FOLDING.test(text) ? fold(unescape(text)) : text.toLowerCase();
}
