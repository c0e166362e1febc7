const SPANS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

type Time = string | number | Date;

function unitOf(seconds: number) {
  return SPANS.find(([, size]) => Math.abs(seconds) >= size) ?? SPANS[3];
}

/** Making a format takes far longer than using one. */
function remembering<Options, Made>(make: (options: Options) => Made): (options: Options) => Made {
  const made = new Map<string, Made>();

  return (options) => {
    const key = JSON.stringify(options);
    if (!made.has(key)) made.set(key, make(options));

    return made.get(key)!;
  };
}

const isServer = typeof document === 'undefined';

/** The server does not know the visitor's time zone, so it names its own. */
const CLOCK: Intl.DateTimeFormatOptions = isServer
  ? { hour: 'numeric', minute: '2-digit', timeZoneName: 'short' }
  : { timeStyle: 'short' };
const CALENDAR: Intl.DateTimeFormatOptions = isServer
  ? { year: 'numeric', month: 'short', day: 'numeric' }
  : { dateStyle: 'medium' };

export const formatsFor = remembering((locale: string) => {
  const numbers = remembering((options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options));
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });

  function dates(options: Intl.DateTimeFormatOptions) {
    const format = new Intl.DateTimeFormat(locale, options);

    return (time: Time) => format.format(new Date(time));
  }

  function inUnit(value: number, unit: string, options: Intl.NumberFormatOptions = {}) {
    return numbers({ style: 'unit', unit, maximumFractionDigits: 1, ...options }).format(value);
  }

  return {
    locale,
    number: (value: number) => value.toLocaleString(locale),
    percent: (share: number) => numbers({ style: 'percent' }).format(share),
    minutes: (seconds: number) => inUnit(seconds / 60, 'minute'),
    delay: (seconds: number) => inUnit(seconds / 60, 'minute', { signDisplay: 'exceptZero' }),
    bytes: (bytes: number) =>
      bytes < 1e6 ? inUnit(bytes / 1e3, 'kilobyte') : inUnit(bytes / 1e6, 'megabyte'),

    money(amount: string | number, currency: string | null, { short = false } = {}) {
      return numbers({
        ...(currency ? { style: 'currency', currency } : { minimumFractionDigits: 2 }),
        trailingZeroDisplay: short ? 'stripIfInteger' : 'auto',
      }).format(Number(amount));
    },

    span(seconds: number) {
      const [unit, size] = unitOf(seconds);

      return inUnit(seconds / size, unit);
    },

    fromNow(time: Time) {
      const seconds = (new Date(time).getTime() - Date.now()) / 1000;
      const [unit, size] = unitOf(seconds);

      return relative.format(Math.trunc(seconds / size), unit);
    },

    time: dates(CLOCK),
    day: dates({ day: 'numeric', month: 'short' }),
    moment: dates({ ...CALENDAR, ...CLOCK }),
  };
});

export type Formats = ReturnType<typeof formatsFor>;

/** `count(5, { one: '# sklep', few: '# sklepy', other: '# sklepów' })` */
export function counter(language: string) {
  const rules = new Intl.PluralRules(language);

  return (count: number, forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }) =>
    (forms[rules.select(count)] ?? forms.other).replace('#', count.toLocaleString(language));
}
