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

/** For a source with no `timeZone` setting. Never the machine's own zone, on which two workers could differ. */
export function likelyTimeZone(url: string | null, language: string | null | undefined): string {
  const domain = URL.parse(url ?? '')?.hostname.match(/\.([a-z]{2})$/)?.[1] ?? '';

  return (
    ZONE_OF[domain] ?? BY_DOMAIN_ONLY[domain] ?? ZONE_OF[language?.slice(0, 2).toLowerCase() ?? ''] ?? 'UTC'
  );
}
