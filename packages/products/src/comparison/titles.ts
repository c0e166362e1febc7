// What a product's title tells a shopper: whether it is an accessory, how much it holds, and what it is a variant of.
import { subjectOf } from '../matching/subject.ts';
import { readTraits } from '../matching/traits.ts';
import { COLOURS } from '../matching/vocabulary.ts';
import { folded, wordSet, wordsIn } from '../matching/words.ts';
import type { ComparedOffer } from './answers.ts';

const LONGEST_TITLE = 300;

export type Title = ReturnType<typeof readTitle>;

export function readTitle(name: string, brand: string | null, category = '') {
  const written = name.slice(0, LONGEST_TITLE);
  const brandWords = wordsIn(folded(brand?.slice(0, LONGEST_TITLE) ?? ''));
  const { traits, rest } = readTraits(folded(written));

  return { traits, rest, brandWords, subject: subjectOf(written, rest, brandWords, category) };
}

export function isAccessory({ subject }: Title): boolean {
  return subject.isMadeFor || subject.noun?.role === 'part' || subject.category === 'parts';
}

const SIZE_WORDS = wordSet('size beden numara rozmiar grosse small medium large xlarge');

/** What it shares with its other sizes and colours. Null if it names neither. */
export function familyOf({ traits, rest, brandWords }: Title): string | null {
  const { colours, packs, sizes, amounts } = traits;
  if (colours.length + packs.length + sizes.length + Object.keys(amounts).length === 0) return null;

  const words = wordsIn(rest).filter(
    (word) => !Object.hasOwn(COLOURS, word) && !SIZE_WORDS.has(word) && !sizes.includes(word),
  );

  return words.length > 0 ? [...new Set([...brandWords, ...words])].sort().join(' ') : null;
}

/** Their kilograms and litres say what they hold or carry, and not how much is bought. */
const HOLDERS =
  /\b(?:kapasite|capacity|pojemnos|udzwig|backpack|sirt canta|plecak|valiz|walizk|suitcase|termos|thermos|matara|bidon|kupa\b|kubek|mug\b|bardak|bardag|tencere|garnek|akvaryum|akwarium|aquarium)/;

/** For goods sold by weight or volume, whose title gives just one such amount. */
export function unitPriceOf(
  { traits, subject, rest }: Title,
  price: string | null,
): ComparedOffer['unitPrice'] {
  const { weight = [], volume = [] } = traits.amounts;
  const [amount, ...others] = new Set([...weight, ...volume]);
  const [count = 1, ...otherCounts] = new Set(traits.packs);
  const isDevice = subject.noun !== null && subject.noun.role !== 'part';
  if (price === null || !amount || !count || others.length + otherCounts.length > 0) return null;
  if (isDevice || HOLDERS.test(rest)) return null;

  return {
    price: ((Number(price) * 1000) / (amount * count)).toFixed(2),
    unit: weight.length > 0 ? 'kg' : 'l',
  };
}
