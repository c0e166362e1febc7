import { gtinKey } from '@mannerly/page-reader/offer';
import { folded, hasDigit, wordsIn } from '../../matching/words.ts';

const LONGEST_WORD = 40;
const LONGEST_TEXT = 300;
const SHORTEST_WITH_TYPO = 4;
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'абвгдежзиклмнопрстуфхцчшщъыьэюяі'];

/** Splits where letters meet digits too, so `128GB` and `128 GB`, or `WH-1000XM5` and `wh1000xm5`, find each other. */
export function searchWords(text: string): string[] {
  const plain = folded(text.slice(0, LONGEST_TEXT));
  const words = wordsIn(hasDigit(plain) ? plain.replace(/\d+/g, ' $& ') : plain);

  return [...new Set(words)].filter((word) => word.length <= LONGEST_WORD);
}

/** Everything that finds these offers. `Coca-Cola` is also one word, and a barcode is found in any of its lengths. */
export function indexedWords(offers: Record<'name' | 'brand' | 'mpn' | 'gtin', string | null>[]): string[] {
  const texts = [...new Set(offers.flatMap(({ name, brand, mpn }) => [name ?? '', brand ?? '', mpn ?? '']))];
  const joined = texts
    .filter((text) => /[-'’]/.test(text))
    .flatMap((text) => text.slice(0, LONGEST_TEXT).match(/\p{L}+(?:[-'’]\p{L}+)+/gu) ?? []);
  const barcodes = new Set(offers.map(({ gtin }) => gtinKey(gtin) ?? ''));

  const all = [...barcodes, ...texts, ...joined.map((word) => word.replace(/[-'’]/g, ''))];

  return ([] as string[]).concat(...all.filter(Boolean).map(searchWords));
}

/** Every spelling one slip away: a letter missing, added or wrong, or two swapped. Numbers are never corrected. */
export function oneTypoAway(word: string): string[] {
  if (word.length < SHORTEST_WITH_TYPO || word.length > 24) return [];

  const letters = ALPHABETS.find((alphabet) => alphabet.includes(word[0]!))?.split('');
  const spellings: string[] = [];

  for (let at = 0; letters && at <= word.length; at++) {
    const [before, rest] = [word.slice(0, at), word.slice(at)];

    spellings.push(before + rest.slice(1), before + rest.slice(1, 2) + rest.slice(0, 1) + rest.slice(2));
    for (const letter of letters) spellings.push(before + letter + rest, before + letter + rest.slice(1));
  }

  return [...new Set(spellings)];
}
