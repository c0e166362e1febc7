import { COMMON_WORDS } from './common-words.ts';

/** The rarity of a word that is in no list. Each step down is a word about three times as frequent. */
export const RAREST = COMMON_WORDS.length + 1;

/** Enough of a word to tell it from others, and little enough to lose its ending. */
export const stemOf = (word: string) => word.slice(0, 6);

const rarities = new Map(
  COMMON_WORDS.flatMap((stems, at) => stems.split(/\s+/).map((stem) => [stem, at + 1])),
);

/** How much a word says about which product is meant, from 1 to `RAREST`. */
export function rarityOf(word: string): number {
  return rarities.get(stemOf(word)) ?? RAREST;
}
