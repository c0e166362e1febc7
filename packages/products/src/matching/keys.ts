import type { Profile } from './profile.ts';
import { rarityOf } from './rarity.ts';
import { isTelling } from './terms.ts';
import { hasDigit } from './words.ts';

const MOST_CODES = 3;
const STEM_LETTERS = 4;

/** FNV-1a. A collision only adds a candidate, which the comparison then turns down. */
export function hash(text: string, length = text.length): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);

  return value | 0;
}

/** The same for the same words in any order and with any endings. */
function hashWords(kind: string, words: string[]): number {
  const stemLength = (word: string) => (hasDigit(word) ? word.length : Math.min(word.length, STEM_LETTERS));

  return words.reduce((sum, word) => (sum + hash(word, stemLength(word))) | 0, hash(kind));
}

function twoRarest(words: string[]): string[] {
  const rarities = words.map(rarityOf);

  return [0, 1].flatMap(() => {
    const at = rarities.indexOf(Math.max(...rarities));
    rarities[at] = 0;

    return words[at] ?? [];
  });
}

/** Offers that could be one product share one of these numbers, so an index finds the few worth comparing. A barcode's comes first. */
export function matchKeys({ barcode, codes, words, brand, traits }: Profile): number[] {
  // Without the letters at its end, which often stand for a colour or a region.
  const models = codes.slice(0, MOST_CODES).map((code) => code.replace(/(?<=.{3}\d)[a-z]+$/, ''));
  const variant = Object.values(traits.amounts).reduce((all, amounts) => all.concat(amounts), traits.packs);
  const named = brand.concat(words.filter((word) => !brand.includes(word)));
  const telling = named.filter(
    (word) => isTelling(word) && !(word.length > 3 && codes.some((code) => code.includes(word))),
  );

  return [
    ...new Set([
      ...(barcode ? [hash(`barcode ${barcode}`)] : []),
      ...models.map((model) => hash(`model ${model}`)),
      hashWords('title', named.concat(variant.map((amount) => `=${Math.round(amount)}`))),
      // Shops add and drop words, but seldom the rarest. Without a model number, the opening words are a second chance.
      hashWords('words', twoRarest(telling)),
      ...(models.length > 0 ? [] : [hashWords('words', telling.slice(0, 2))]),
    ]),
  ];
}
