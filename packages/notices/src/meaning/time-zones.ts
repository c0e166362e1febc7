import { parseDate } from './dates.ts';

/** Countries that keep one time, by their top-level domain and by their language. */
const ZONE_OF: Record<string, string> = {
  pl: 'Europe/Warsaw',
  tr: 'Europe/Istanbul',
  de: 'Europe/Berlin',
  at: 'Europe/Vienna',
  ch: 'Europe/Zurich',
  cz: 'Europe/Prague',
  sk: 'Europe/Bratislava',
  hu: 'Europe/Budapest',
  lt: 'Europe/Vilnius',
  nl: 'Europe/Amsterdam',
  it: 'Europe/Rome',
};

const BY_DOMAIN_ONLY: Record<string, string> = {
  uk: 'Europe/London',
  ie: 'Europe/Dublin',
  fr: 'Europe/Paris',
};

/** Never the machine's own zone, on which two workers could differ. */
function likelyTimeZone(url: string | null, language: string | null | undefined): string | undefined {
  const domain = URL.parse(url ?? '')?.hostname.match(/\.([a-z]{2})$/)?.[1] ?? '';

  return ZONE_OF[domain] ?? BY_DOMAIN_ONLY[domain] ?? ZONE_OF[language?.slice(0, 2).toLowerCase() ?? ''];
}

export interface DateReader {
  read: (text: string | null | undefined) => Date | null;
  /** A date named no zone, and nothing else says which is meant, so it was read as UTC. */
  lacksTimeZone: boolean;
}

/** Reads a document's dates in the given zone, or else in that of the site's country or language. */
export function dateReader(
  given: string | undefined,
  url: string | null,
  language: string | null | undefined,
) {
  const timeZone = given ?? likelyTimeZone(url, language);
  const reader: DateReader = {
    lacksTimeZone: false,

    read(text) {
      const date = parseDate(text, timeZone ?? 'UTC');
      if (date && !timeZone) reader.lacksTimeZone ||= date.getTime() !== parseDate(text, '+01:00')?.getTime();

      return date;
    },
  };

  return reader;
}
