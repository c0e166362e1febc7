import type { Offer } from '@mannerly/page-reader/offer';
import { barcodeKey } from './barcodes.ts';
import { RAREST, rarityOf } from './rarity.ts';
import { type Subject, subjectOf } from './subject.ts';
import { type Term, termsOf } from './terms.ts';
import { type Traits, readTraits } from './traits.ts';
import { BUNDLE, FILLER, RECIPES, WARRANTY } from './vocabulary.ts';
import { type Spelling, folded, hasDigit, spellingOf, wordsIn } from './words.ts';

export type Matchable = { name: string } & Partial<
  Pick<Offer, 'brand' | 'mpn' | 'gtin' | 'condition' | 'category' | 'price' | 'currency'>
>;

/** An offer, taken apart once for any number of comparisons. */
export interface Profile {
  barcode: string | null;
  brand: string[];
  /** The stated model number without its punctuation. */
  mpn: string | null;
  /** A code that ends the title and is not what it is `for`. */
  closingCode: string | null;
  /** Whatever may be a model number, without its punctuation. */
  codes: string[];
  /** Every word of the title and the model number, in order. */
  sequence: string[];
  spelling: Spelling;
  /** The title's words in order, less the brand. Two shops that copy one title have the same. */
  wording: string;
  /** The title's words, less amounts and filler. */
  words: string[];
  /** The words after `for`. */
  fits: Spelling;
  /** These two are worked out when first asked for, since many offers meet no other that needs them. */
  terms: () => Term[];
  subject: () => Subject;
  isOtherRecipe: boolean;
  isBundle: boolean;
  traits: Traits;
  price: { amount: number; currency: string | null } | null;
}

const LONGEST_TITLE = 300;
const LONGEST_CODE = 40;
const NO_VALUE =
  /^(?:none|null|na|n a|unknown|generic|unbranded|no ?name|markasiz|diger|inny|inna|brak|yok|0+)$/;
/** Shaped like a model number, but a specification that many products share. */
const SPECIFICATION =
  /^(?:\d+(?:p|i|k|x|g|d|hz|[kmg]hz|mp|rpm|dpi|[mg]bps|bit|ms|th|nd|rd|st|in\d*|gen|ports?|way|pin|btu|sheets?|cell|mm|[mg]bs|cuft|channel|digit|line)|\d+x\d+[a-z]*|(?:usb|ddr|cat|mp|hdmi|wifi|sata|pc|lpddr|gddr|ps|rj|win|ral|spf|ffp)\d+[a-z]?|ip[x\d]\d|80211\w*|10100\w*|(?:19|20)\d\d)$/;

/** A range's name with a number in it, such as `allin1`. */
const RANGE_NAME = /^(?!.*[^aeiouy\d]{3})(?:[a-z]{5,}\d{1,2}|[a-z]{6,}\d{3}|\d{1,2}[a-z]{5,})$/;

/** Processors and graphics chips, whose numbers are in the titles of everything built on them. */
const CHIP = /\b(i[3579]|ryzen [3579]|rtx|gtx|rx)[ -]?(\d{3,5}[a-z]{0,3}\d?)\b/g;

function statedWords(text: string | null | undefined): string[] {
  if (!text) return [];

  const words = wordsIn(folded(text.slice(0, LONGEST_TITLE)));

  return NO_VALUE.test(words.join(' ')) ? [] : words;
}

/** A code of letters alone opens with three consonants that open no English, German or Polish word. */
const UNPRONOUNCEABLE = /^(?!.?s[chkpt]|[cpt]h|.?.?[rz]|.?w)[^aeiouy]{3}/;

const unpunctuated = (code: string) => (/[-/.]/.test(code) ? code.replace(/[-/.]/g, '') : code);

function isCode(text: string): boolean {
  if (!hasDigit(text))
    return text.length >= 5 && text.length <= 14 && UNPRONOUNCEABLE.test(text) && rarityOf(text) === RAREST;

  const isLongEnough = text.length >= (/[a-z]/.test(text) ? 3 : 4);

  return isLongEnough && text.length <= LONGEST_CODE && !SPECIFICATION.test(text) && !RANGE_NAME.test(text);
}

export function priceOf({ price, currency = null }: Matchable): Profile['price'] {
  return Number(price) > 0 ? { amount: Number(price), currency } : null;
}

export function profileOf(offer: Matchable): Profile {
  const title = folded(offer.name.slice(0, LONGEST_TITLE))
    .replace(/(?<=[a-z\d])\+(?= |$)/g, ' plus')
    .replace(WARRANTY, ' ');
  const { traits, rest } = readTraits(title);
  const brand = statedWords(offer.brand);
  // Shops pad the model number with the brand and with words of the title.
  const isPadding = (word: string) =>
    brand.includes(word) || (/^[a-z]{5,}$/.test(word) && title.includes(`${word} `));
  const mpnWords = statedWords(offer.mpn).filter((word) => !isPadding(word));
  const mpn = mpnWords.join('');
  const inTitle = (rest.replace(CHIP, ' ').match(/[a-z\d]+(?:[-/.][a-z\d]+)*/g) ?? []).map(unpunctuated);
  const titleWords = wordsIn(title);
  const isStated = hasDigit(mpn) || (mpnWords.length <= 3 && mpn.length >= 4 && mpn.length <= 16);
  const codes = [
    ...new Set([...(isCode(mpn) || (isStated && !hasDigit(mpn)) ? [mpn] : []), ...inTitle.filter(isCode)]),
  ];
  const words = [...new Set(rest === title ? titleWords : wordsIn(rest))].filter((word) => !FILLER.has(word));
  let terms: Term[] | undefined;
  let subject: Subject | undefined;
  const fits = spellingOf(wordsIn(/ (?:for|do|fur) (.*)/.exec(title)?.[1] ?? ''));
  const sequence = [...titleWords, ...mpnWords];

  if (offer.condition && offer.condition !== 'new') traits.condition = offer.condition;

  return {
    barcode: barcodeKey(offer.gtin ?? null),
    brand,
    mpn: isStated ? mpn : null,
    codes,
    closingCode: codes.find((code) => code === inTitle.at(-1) && !fits.letters.includes(code)) ?? null,
    sequence,
    spelling: spellingOf(sequence),
    wording: titleWords.filter((word) => !brand.includes(word)).join(' '),
    words,
    fits,
    terms: () => (terms ??= termsOf(words, codes)),
    subject: () => (subject ??= subjectOf(offer.name, rest, brand, offer.category?.slice(-LONGEST_TITLE))),
    isOtherRecipe: RECIPES.test(title),
    isBundle: BUNDLE.test(title),
    traits,
    price: priceOf(offer),
  };
}
