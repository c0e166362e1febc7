// What is known of each word of a title before any comparison.
import { rarityOf } from './rarity.ts';
import { namesWholeThing } from './subject.ts';
import { isGeneric } from './vocabulary.ts';
import { hasDigit } from './words.ts';

export interface Term {
  word: string;
  rarity: number;
  isTelling: boolean;
  /** Part of one of the title's model numbers. */
  isInCode: boolean;
  hasDigit: boolean;
  isNumber: boolean;
}

/** It can tell two products of one kind apart, as `Zero` and `Animal` can, and `wireless` and `mouse` cannot. */
export const isTelling = (word: string) => !isGeneric(word) && !namesWholeThing(word);

export function termsOf(words: string[], codes: string[]): Term[] {
  return words.map((word) => ({
    word,
    rarity: rarityOf(word),
    isTelling: isTelling(word),
    isInCode: codes.some((code) => code.includes(word)),
    hasDigit: hasDigit(word),
    isNumber: word.length <= 4 && /^\d+$/.test(word),
  }));
}
