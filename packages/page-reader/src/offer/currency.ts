const CODES = new Set(Intl.supportedValuesOf('currency'));

const DOLLARS = 'USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD UYU';

/** Each currency's signs and names, in lower case. Where currencies share a sign, the likeliest is first. */
const SIGNS: Record<string, string> = {
  EUR: '€|euro|euros|avro',
  GBP: '£|￡',
  TRY: '₺|tl|ytl|trl|türk lirası',
  PLN: 'zł|zl|złotych',
  USD: 'us$|us $|u$s|$us',
  CAD: 'c$|ca$|ca $|cad$|can$|cdn$',
  AUD: 'a$|au$|au $|aud$',
  NZD: 'nz$|nz $',
  SGD: 's$|sg$',
  HKD: 'hk$',
  TWD: 'nt$',
  MXN: 'mx$',
  BRL: 'r$',
  CHF: 'fr.|sfr|sfr.',
  CZK: 'kč',
  HUF: 'ft',
  RON: 'lei',
  BGN: 'лв|лв.',
  RSD: 'дин|din',
  HRK: 'kn',
  MKD: 'ден',
  BYN: 'б.р.|бел. руб.',
  UZS: 'сум',
  AMD: '֏',
  IRR: 'ریال',
  KWD: 'د.ك|kd',
  QAR: 'ر.ق',
  MAD: 'د.م.|dh',
  GHS: 'gh₵',
  CRC: '₡',
  DOP: 'rd$',
  RUB: '₽|руб|руб.|р.|р|рублей|рубля|pуб.|rur',
  UAH: '₴|грн|грн.|гривен',
  KZT: '₸|тг|тенге',
  GEL: '₾',
  AZN: '₼',
  ILS: '₪|ש״ח|ש"ח',
  INR: '₹',
  BDT: '৳|tk|tk.',
  TND: 'د.ت|dt',
  BHD: 'د.ب|bd',
  OMR: 'ر.ع.',
  DZD: 'د.ج',
  JOD: 'د.أ|jd',
  XOF: 'fcfa',
  PYG: '₲|gs.',
  KRW: '₩|원',
  JPY: '円',
  CNY: 'rmb',
  'CNY TWD': '元',
  VND: '₫|đ|vnđ',
  THB: '฿|บาท',
  IDR: 'rp|rp.',
  MYR: 'rm',
  PHP: '₱',
  NGN: '₦',
  KES: 'ksh',
  ZAR: 'r',
  PEN: 's/|s/.',
  AED: 'د.إ|درهم|dhs',
  SAR: 'ر.س|ريال|sr',
  EGP: 'ج.م|جنيه|e£',
  [DOLLARS]: '$',
  'SEK NOK DKK ISK': 'kr|kr.|:-',
  'JPY CNY': '¥|￥',
  'INR PKR LKR NPR': 'rs|rs.|₨',
};

const BY_SIGN = new Map(
  Object.entries(SIGNS).flatMap(([codes, signs]) => signs.split('|').map((sign) => [sign, codes.split(' ')])),
);

/** The currency that a country's own domain suggests, for a sign that several share. */
const BY_DOMAIN = new Map(
  'ca:CAD au:AUD nz:NZD sg:SGD hk:HKD mx:MXN ar:ARS cl:CLP co:COP tw:TWD uy:UYU no:NOK dk:DKK is:ISK cn:CNY pk:PKR lk:LKR np:NPR'
    .split(' ')
    .map((pair) => [pair.slice(0, 2), pair.slice(3)]),
);

/** How many decimals a currency's prices have in shops. */
export function decimalsOf(currency: string | null): 0 | 2 | 3 {
  if (/^(?:CLP|COP|IDR|VND|KRW|JPY|HUF|ISK|PYG|IRR|UZS|XOF)$/.test(currency ?? '')) return 0;

  return /^(?:KWD|BHD|OMR|JOD|TND|LYD)$/.test(currency ?? '') ? 3 : 2;
}

/** Whether a currency's users write a thousand as 1.000. */
export const groupsWithDots = (currency: string | null) =>
  decimalsOf(currency) === 0 ||
  /^(?:TRY|EUR|PLN|BRL|ARS|RON|DKK|NOK|SEK|CZK|RSD|UYU|MKD)$/.test(currency ?? '');

export function currencyOfHost(host: string): string | null {
  // A bare .co is sold worldwide.
  return /(?<!\.com)\.co$/.test(host) ? null : (BY_DOMAIN.get(host.slice(host.lastIndexOf('.') + 1)) ?? null);
}

/** The ISO 4217 code for a code, sign or name. `likely` settles a shared sign such as `$` or `kr`. */
export function parseCurrency(value: unknown, likely?: string | null): string | null {
  if (typeof value !== 'string') return null;

  const sign = value.trim();
  const codes = BY_SIGN.get(sign.toLowerCase());
  if (codes) return likely && codes.includes(likely) ? likely : (codes[0] ?? null);

  return CODES.has(sign.toUpperCase()) ? sign.toUpperCase() : null;
}

// Codes that are also English words would turn "TOP 10" into a price.
const WORDS = new Set(['ALL', 'TOP', 'CUP', 'MOP', 'SOS', 'BOB', 'XXX']);

function signPattern(sign: string): string {
  const escaped = sign.replace(/[$./]/g, String.raw`\$&`);

  return `${escaped}|${escaped.toUpperCase()}|${escaped.charAt(0).toUpperCase()}${escaped.slice(1)}`;
}

/** A pattern that matches any currency sign or code, longest first. It has no boundaries of its own. */
export const CURRENCY_PATTERN = [
  ...new Set([
    ...[...CODES].filter((code) => !WORDS.has(code)),
    ...[...BY_SIGN.keys()].flatMap((sign) => (sign === 'r' ? ['R'] : signPattern(sign).split('|'))),
  ]),
]
  .filter((sign) => !['ft', 'FT', 'DIN', 'Din'].includes(sign))
  .sort((a, b) => b.length - a.length)
  .join('|');

/** The letters that make a sign part of a word, for a character class. */
export const LETTER = 'A-Za-zÀ-žА-я';
const BESIDE_NUMBER = new RegExp(
  String.raw`(?<![${LETTER}])(${CURRENCY_PATTERN})\s?\.?\d|[\d–-]\s?(${CURRENCY_PATTERN})(?![${LETTER}])`,
);

/** The currency written beside the number in a price text such as `1.299,90 TL`. */
export function currencyIn(text: string, likely?: string | null): string | null {
  const [, before, after] = BESIDE_NUMBER.exec(text.slice(0, 500)) ?? [];

  return parseCurrency(before ?? after, likely);
}
