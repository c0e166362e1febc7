import { fold } from '@mannerly/text';
import type { Offer } from '@mannerly/page-reader/offer';
import { barcodeKey } from './barcodes.ts';
import { type Traits, finder, readTraits } from './traits.ts';
import { ACCESSORIES, BUNDLE, FILLER } from './vocabulary.ts';
import { wordsIn } from './words.ts';

export type Matchable = { name: string } & Partial<Pick<Offer, 'brand' | 'mpn' | 'gtin' | 'condition'>>;

/** An offer, taken apart once for any number of comparisons. */
export interface Profile {
  barcode: string | null;
  brand: string[];
  /** The stated model number without its punctuation. */
  mpn: string | null;
  /** Whatever may be a model number, without its punctuation. */
  codes: string[];
  /** Every word of the title and the model number, in order. */
  sequence: string[];
  /** The title's words, less amounts and filler. */
  words: string[];
  /** The words after `for`. */
  fits: string[];
  isAccessory: boolean;
  isBundle: boolean;
  traits: Traits;
}

const LONGEST_TITLE = 300;
const LONGEST_CODE = 40;
const NO_VALUE =
  /^(?:none|null|na|n a|unknown|generic|unbranded|no ?name|markasiz|diger|inny|inna|brak|yok|0+)$/;
/** Shaped like a model number, but a specification that many products share. */
const SPECIFICATION =
  /^(?:\d+(?:p|i|k|x|g|d|hz|[kmg]hz|mp|rpm|dpi|[mg]bps|bit|ms|th|nd|rd|st|in\d*|gen|ports?|way|pin|btu|sheets?|cell|mm|[mg]bs|cuft|channel|digit|line)|\d+x\d+[a-z]*|(?:usb|ddr|cat|mp|hdmi|wifi|sata|pc|lpddr|gddr|ps|rj|win|ral|spf)\d+[a-z]?|ip[x\d]\d|80211\w*|10100\w*|(?:19|20)\d\d)$/;

/** A range's name with a number in it, such as `allin1`. */
const RANGE_NAME = /^(?!.*[^aeiouy\d]{3})(?:[a-z]{5,}\d{1,2}|[a-z]{6,}\d{3}|\d{1,2}[a-z]{5,})$/;

/** Processors and graphics chips, whose numbers are in the titles of everything built on them. */
const CHIP = /\b(i[3579]|ryzen [3579]|rtx|gtx|rx)[ -]?(\d{3,5}[a-z]{0,3}\d?)\b/g;

const accessories = finder(ACCESSORIES);

function statedWords(text: string | null | undefined): string[] {
  const words = wordsIn(fold((text ?? '').slice(0, LONGEST_TITLE)));

  return NO_VALUE.test(words.join(' ')) ? [] : words;
}

function isCode(text: string): boolean {
  const isLongEnough = text.length >= (/[a-z]/.test(text) ? 3 : 4);

  return (
    isLongEnough &&
    text.length <= LONGEST_CODE &&
    /\d/.test(text) &&
    !SPECIFICATION.test(text) &&
    !RANGE_NAME.test(text)
  );
}

export function profileOf(offer: Matchable): Profile {
  const title = fold(offer.name.slice(0, LONGEST_TITLE)).replace(/(?<=[a-z\d])\+(?= |$)/g, ' plus');
  const { traits, rest } = readTraits(title);
  const brand = statedWords(offer.brand);
  // Shops pad the model number with the brand and with words of the title.
  const isPadding = (word: string) =>
    brand.includes(word) || (/^[a-z]{5,}$/.test(word) && title.includes(`${word} `));
  const mpnWords = statedWords(offer.mpn).filter((word) => !isPadding(word));
  const mpn = mpnWords.join('');
  const inTitle = (rest.replace(CHIP, ' ').match(/[a-z\d]+(?:[-/.][a-z\d]+)*/g) ?? []).map((code) =>
    code.replace(/[-/.]/g, ''),
  );

  // What comes with a product does not say what it is.
  const subject = wordsIn(rest.split(/ (?:with|w|z|ze|mit) /, 1)[0]!);

  if (offer.condition && offer.condition !== 'new') traits.condition = offer.condition;

  return {
    barcode: barcodeKey(offer.gtin ?? null),
    brand,
    mpn: /\d/.test(mpn) || (mpnWords.length === 1 && mpn.length >= 6) ? mpn : null,
    codes: [...new Set([mpn, ...inTitle].filter(isCode))],
    sequence: [...wordsIn(title), ...mpnWords],
    words: [...new Set(wordsIn(rest))].filter((word) => !FILLER.has(word)),
    fits: wordsIn(/ (?:for|do|fur) (.*)/.exec(title)?.[1] ?? ''),
    isAccessory: accessories.in(subject.filter((word) => !brand.includes(word)).join(' ')).length > 0,
    isBundle: BUNDLE.test(title),
    traits,
  };
}
