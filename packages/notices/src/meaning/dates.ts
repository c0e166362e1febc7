import { Temporal } from 'temporal-polyfill';

/** How each month's name begins, in English, Polish, German and Turkish. */
const MONTHS = [
  'jan|sty|ocak?',
  'feb|lut|şub',
  'mar|mär',
  'apr|kwi|nis',
  'may|maj|mai',
  'jun|cze|haz',
  'jul|lip|tem',
  'aug|sie|ağu',
  'sep|wrz|eyl',
  'oct|paź|okt|eki',
  'nov|lis|kas',
  'dec|gru|dez|ara',
].map((beginnings) => new RegExp(`^(${beginnings})`, 'iu'));

/** Hours east of Greenwich. A name that means several things, such as IST, is left to the source's own zone. */
const ZONES: Record<string, number> = Object.fromEntries(
  Object.entries({
    'Z UT UTC GMT WET': 0,
    'CET MET MEZ WEST BST': 1,
    'CEST MEST MESZ EET': 2,
    'EEST MSK TRT': 3,
    EDT: -4,
    'EST CDT': -5,
    'CST MDT': -6,
    'MST PDT': -7,
    PST: -8,
  }).flatMap(([names, hours]) => names.split(' ').map((name) => [name, hours])),
);

const DAYS = [
  /(?<!\d)(?<year>\d{4})[-./](?<month>\d\d?)[-./](?<day>\d\d?)/u,
  /(?<!\d)(?<day>\d\d?)(?<mark>[-./])(?<month>\d\d?)\k<mark>(?<year>\d{4}|\d\d)(?!\d)/u,
  /(?<!\d)(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -]+(?<month>\p{L}{3,12})[.,]?[ -]+(?<year>\d{4}|\d\d)(?![\d:])/u,
  /(?<!\p{L})(?<month>\p{L}{3,12})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/u,
];

const TIME =
  /(?<![\d:+])(?<hour>\d\d?)[:.](?<minute>\d\d)(?::(?<second>\d\d)(?:\.(?<fraction>\d+))?)? ?(?<half>[ap]\.?m\b\.?)? ?(?<zone>[a-z]{1,4}\b)? ?(?<offset>[+-]\d\d?(?::?\d\d)?(?![\d:.]))?/i;

function dayIn(text: string, timeZone: string) {
  for (const pattern of DAYS) {
    const found = pattern.exec(text);
    if (!found?.groups) continue;

    const { year = '', month = '', day, mark } = found.groups;
    const number = Number(month) || MONTHS.findIndex((name) => name.test(month)) + 1;
    const monthFirst =
      mark === '/' && (number > 12 || (Number(day) <= 12 && timeZone.startsWith('America/')));
    if (number === 0) continue;

    return {
      year: Number(year.padStart(4, '20')),
      month: monthFirst ? Number(day) : number,
      day: monthFirst ? number : Number(day),
      rest: `${text.slice(found.index + found[0].length)} | ${text.slice(0, found.index)}`,
    };
  }

  return null;
}

function zoneOf(name: string | undefined, offset: string | undefined): string | undefined {
  const hours = ZONES[name?.toUpperCase() ?? ''];
  const written = offset ?? (hours === undefined ? undefined : `${hours < 0 ? '' : '+'}${hours}`);

  return written?.replace(/^([+-])(\d)(?=(:?\d\d)?$)/, '$10$2');
}

/** The first date in the text, as feeds and people write them. With no zone of its own, it is in `timeZone`. */
export function parseDate(text: string | null | undefined, timeZone: string): Date | null {
  // C's ctime() puts the year last, and "14:05-16:00" is a span rather than an offset.
  const plain = (text ?? '')
    .replace(/\s+/g, ' ')
    .replace(/( \d\d?)( \d\d:\d\d:\d\d(?: [A-Z]+)?)( \d{4})$/, '$1$3$2')
    .replace(/( \d\d?:\d\d) ?- ?\d\d?:\d\d/, '$1');
  const day = dayIn(plain, timeZone);
  if (!day) return null;

  const {
    hour = 0,
    minute = 0,
    second = 0,
    fraction = '',
    half,
    zone,
    offset,
  } = TIME.exec(day.rest)?.groups ?? {};

  try {
    const local = new Temporal.PlainDateTime(
      day.year,
      day.month,
      day.day,
      half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour),
      Number(minute),
      Number(second),
      Number(fraction.padEnd(3, '0').slice(0, 3)),
    );

    return new Date(local.toZonedDateTime(zoneOf(zone, offset) ?? timeZone).epochMilliseconds);
  } catch {
    // No such day or hour. A notice is still worth reading without its date.
    return null;
  }
}
