export const READINGS = { shop: 'Shop', catalog: 'Product feed', notices: 'Notices', transit: 'GTFS' };
export type Reading = keyof typeof READINGS;

export interface LicenceDraft {
  licence?: string;
  licenceUrl?: string;
  restricted?: boolean;
}

/** What the form holds. Whatever is left blank is worked out from the address. */
export interface Draft extends LicenceDraft {
  url: string;
  reading?: Reading;
  name?: string;
  id?: string;
  /** A catalog's store, or the other GTFS addresses. */
  also?: string;
  selector?: string;
}

const REALTIME = /\.pb\b|gtfs[-_]?r(t|ealtime)|vehicle|trip[-_]?updates/i;
const GUESSES: [RegExp, Reading][] = [
  [/sitemap/i, 'shop'],
  [/\.zip\b|gtfs/i, 'transit'],
  [REALTIME, 'transit'],
  [/\.(csv|tsv)\b|merchant|google|ceneo|catalog|(product|urun).*\.xml/i, 'catalog'],
  [/rss|atom|\/feed\b(?!\.xml)|notice|disruption|utrudnieni|komunikat|zakloceni|duyuru/i, 'notices'],
  [/\.xml\b/i, 'catalog'],
];
const FEED = /rss|atom|feed|\.xml\b/i;

function whole(address: string): string {
  return address.includes('://') ? address.trim() : `https://${address.trim()}`;
}

function parsed(address: string): URL | null {
  return URL.canParse(whole(address)) ? new URL(whole(address)) : null;
}

export function readingOf({ url, reading }: Draft): Reading {
  const path = whole(url).replace(/^.*?:\/\/[^/]*/, '');

  return reading ?? GUESSES.find(([pattern]) => pattern.test(path))?.[1] ?? 'shop';
}

export function namesOf(draft: Draft): { name: string; id: string } {
  const name = draft.name?.trim() || (parsed(draft.url)?.host.replace(/^www\./, '') ?? '');
  const slug = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.]+/gu, '-')
    .replace(/^[.-]+|-$/g, '');
  // An operator's notices and timetable share a name, but not an id.
  const suffix = readingOf(draft) === 'notices' ? '-notices' : '';

  return { name, id: draft.id?.trim() || (slug && slug + suffix) };
}

export function addressesIn(typed = ''): string[] {
  return typed.split(/\s+/).filter(Boolean).map(whole);
}

export function licenceOf({ licence, licenceUrl, restricted }: LicenceDraft) {
  const name = licence?.trim() || (restricted ? 'Not to be passed on' : '');

  return name ? { name, url: licenceUrl?.trim() || undefined, redistribute: !restricted } : undefined;
}

/** The source as the API takes it. `listKind` is what a preview found at a notice address. */
export function sourceOf(draft: Draft, listKind?: 'feed' | 'page') {
  const url = whole(draft.url);
  const { name, id } = namesOf(draft);
  const also = addressesIn(draft.also);
  const licence = licenceOf(draft);
  const site = parsed(url)?.origin ?? url;

  switch (readingOf(draft)) {
    case 'shop':
      return { kind: 'store', entry: { id, name, licence, url: site } };
    case 'catalog':
      return { kind: 'store', entry: { id, name, licence, url: also[0] ?? site, catalog: url } };
    case 'notices': {
      const key = listKind ?? (FEED.test(url) ? 'feed' : 'page');

      return {
        kind: 'notices',
        entry: { id, operator: name, licence, [key]: url, body: draft.selector?.trim() || undefined },
      };
    }
    case 'transit': {
      const all = [url, ...also];
      const schedule = all.find((each) => /\.zip\b/i.test(each)) ?? all.find((each) => !REALTIME.test(each));

      return {
        kind: 'transit',
        entry: { id, operator: name, licence, schedule, realtime: all.filter((each) => each !== schedule) },
      };
    }
  }
}
