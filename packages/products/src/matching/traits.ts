import { ALTERNATIVES, COLOURS, CONDITIONS, PACK_WORDS, UNITS } from './vocabulary.ts';
import { folded, hasDigit } from './words.ts';

/** What a title says about which variant it is. */
export interface Traits {
  colours: string[];
  /** Amounts by dimension, such as `{ volume: [1500] }`. */
  amounts: Record<string, number[]>;
  packs: number[];
  /** Clothing and shoe sizes. */
  sizes: string[];
  alternatives: string[][];
  condition: string | null;
}

/** Finds which entries of a vocabulary a folded text names. */
function finder(vocabulary: Record<string, string>) {
  const entries = Object.entries(vocabulary).map(([name, spellings]) => ({
    name,
    whole: new RegExp(`^(?:${spellings})$`),
  }));
  const pattern = new RegExp(`\\b(?:${Object.values(vocabulary).join('|')})\\b`, 'g');
  const nameOf = (spelling: string) => entries.find(({ whole }) => whole.test(spelling))!.name;

  return {
    in(text: string): string[] {
      const spellings = text.match(pattern);

      return spellings ? [...new Set(spellings.map(nameOf))] : [];
    },
    /** The text with each spelling replaced by its entry's name. */
    translate: (text: string) => text.replace(pattern, nameOf),
  };
}

const colours = finder(COLOURS);
const conditions = finder(CONDITIONS);
const alternatives = ALTERNATIVES.map(finder);

// One quick look spares most titles the several patterns behind each of these.
const MAY_BE_ALTERNATIVE = new RegExp(`\\b(?:${ALTERNATIVES.flatMap(Object.values).join('|')})\\b`);
const MAY_BE_PACK = new RegExp(`\\d[ -]?(?:${PACK_WORDS}|x)|x ?\\d|(?:of|pack) \\d`);

export function conditionInTitle(title: string) {
  return (conditions.in(folded(title))[0] ?? null) as 'used' | 'refurbished' | null;
}

const START = String.raw`(?<![a-z\d]|\d[.,]|[a-z\d]-)`;
const AMOUNT = new RegExp(
  // A title that starts with 3M names the brand.
  String.raw`(?!^3m\b)(?:${START}|(?<=\dx))(\d{1,6}(?:[.,]\d{1,3})?)[ -]?(?:${UNITS.map(([unit]) => `(${unit})`).join('|')})(?![a-wyz\d]|x[a-z])`,
  'g',
);
const PACKS = [
  String.raw`${START}(\d{1,4})[ -]?(?:${PACK_WORDS})\b`,
  String.raw`\b(?:pack|set|box|case) of (\d{1,4})\b`,
  String.raw`\bcase pack (\d{1,4})\b`,
  String.raw`${START}(\d{1,2}) ?x ?(?=\d+(?:[.,]\d+)? ?(?:ml|l|lt|g|gr|kg|gb)\b)`,
  String.raw`(?<=\d ?(?:ml|l|lt|g|gr|kg) ?)x ?(\d{1,2})\b`,
  String.raw`^(\d{1,2}) ?x (?=[a-z])`,
].map((pattern) => new RegExp(pattern, 'g'));

const LETTER_SIZE = String.raw`x{0,3}[sl]|m|[2-6]xl`;
const SIZE_WORDS = 'size|beden|numara|no|rozmiar|rozm|r|grosse|gr|eu';
const SIZES = [
  String.raw`\b(?:${SIZE_WORDS})[.: ]+(${LETTER_SIZE}|\d\d(?:[.,]5)?)\b(?![ -]?(?:ml|cm|mm)\b)`,
  String.raw`\b(${LETTER_SIZE}|\d\d(?:[.,]5)?) (?:beden|numara)\b`,
  String.raw`(?<=[^\d\s][ (]+)(${LETTER_SIZE})(?=\)|$|,| - )`,
  String.raw`\b(small|medium|x?-?large)\b`,
].map((pattern) => new RegExp(pattern, 'g'));

const SIZE_NAMES: Record<string, string> = {
  small: 's',
  medium: 'm',
  large: 'l',
  xlarge: 'xl',
  'x-large': 'xl',
  '2xl': 'xxl',
  '3xl': 'xxxl',
};

/** Adds a title's packs and amounts to `traits`, and gives what remains of it. */
function takeNumbers(title: string, { amounts, packs }: Pick<Traits, 'amounts' | 'packs'>): string {
  // Titles that have lost their punctuation write 1,5 l as `1 5 l`.
  let rest = title.replace(/(?<![a-wyz\d.,])(\d) (\d{1,3} ?(?:l|kg))\b/g, '$1.$2');

  for (const pattern of MAY_BE_PACK.test(rest) ? PACKS : [])
    rest = rest.replace(pattern, (_, count: string) => {
      packs.push(Number(count));

      return ' ';
    });

  return rest.replace(AMOUNT, (whole, digits: string, ...found: unknown[]) => {
    // A mobile network, not a weight.
    if (/^[2-5]g$/.test(whole)) return whole;

    const [, dimension, size] = UNITS[found.findIndex((group) => group !== undefined)]!;
    const isThousands = size <= 1 && /^[1-9]\d*[.,]\d{3}$/.test(digits);
    (amounts[dimension] ??= []).push(Number(digits.replace(/[.,]/, isThousands ? '' : '.')) * size);

    return ' ';
  });
}

function sizesIn(title: string): string[] {
  return SIZES.flatMap((pattern) =>
    title.search(pattern) < 0
      ? []
      : Array.from(title.matchAll(pattern), ([, size]) => SIZE_NAMES[size!] ?? size!.replace(',', '.')),
  );
}

/** Takes the traits out of a folded title. `rest` is what remains, with colours in English. */
export function readTraits(title: string): { traits: Traits; rest: string } {
  const amounts: Traits['amounts'] = {};
  const packs: number[] = [];
  const counted = title.replace(/\b(?:(?:double|twin|dual|duo)[ -]?pack|dwupak|ikili)\b/g, '2 pack');
  const rest = hasDigit(counted) ? takeNumbers(counted, { amounts, packs }) : counted;
  const named = colours.in(rest);

  return {
    traits: {
      colours: named,
      amounts,
      packs,
      sizes: sizesIn(title),
      alternatives: MAY_BE_ALTERNATIVE.test(rest) ? alternatives.map((choices) => choices.in(rest)) : [],
      condition: conditions.in(title)[0] ?? null,
    },
    rest: named.length > 0 ? colours.translate(rest) : rest,
  };
}

/** Shops round, and count a terabyte as 1,000 or 1,024 gigabytes. */
function sameAmount(dimension: string, a: number, b: number): boolean {
  const tolerance = dimension === 'capacity' || dimension === 'inches' ? 0.025 : 0.002;

  return Math.abs(a - b) <= tolerance * Math.max(a, b);
}

/** Each side states something that the other does not. A title that merely says more is no conflict. */
function clash<T>(a: T[], b: T[], same: (x: T, y: T) => boolean = Object.is): boolean {
  const lacks = (these: T[], those: T[]) => these.some((x) => !those.some((y) => same(x, y)));

  return lacks(a, b) && lacks(b, a);
}

/** Names the trait in which two titles contradict each other. */
export function contradiction(a: Traits, b: Traits): string | null {
  if (a.condition !== b.condition) return 'condition';
  if (clash(a.colours, b.colours)) return 'colour';
  if (clash(a.packs, b.packs)) return 'pack count';
  if (clash(a.sizes, b.sizes)) return 'size';
  if (a.alternatives.some((named, index) => clash(named, b.alternatives[index] ?? []))) return 'variant';

  for (const [dimension, amounts] of Object.entries(a.amounts))
    if (clash(amounts, b.amounts[dimension] ?? [], (x, y) => sameAmount(dimension, x, y)))
      return dimension === 'capacity' ? 'capacity' : 'size';

  return null;
}
