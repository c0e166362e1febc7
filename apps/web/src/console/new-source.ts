import type { KindSummary } from '@mannerly/bots';

/** The kinds that the form knows well enough to guess from an address. Any other takes a name and one address. */
const PRESETS = {
  shop: { kind: 'store', label: 'Shop', hint: 'Its sitemaps, then the product pages that they list.' },
  catalog: {
    kind: 'store',
    label: 'Product feed',
    hint: 'An XML or CSV file of products. The store is then not crawled.',
  },
  notices: {
    kind: 'notices',
    label: 'Notices',
    hint: 'An RSS or Atom feed, or a page that lists disruptions.',
  },
  transit: { kind: 'transit', label: 'GTFS', hint: 'A GTFS schedule, GTFS Realtime feeds, or both.' },
};

/** A key of `presetsFor`. */
export type Preset = string;

export function presetsFor(
  kinds: KindSummary[],
): Record<Preset, { kind: string; label: string; hint?: string }> {
  const others = kinds.filter(({ kind }) => !Object.values(PRESETS).some((preset) => preset.kind === kind));

  return { ...PRESETS, ...Object.fromEntries(others.map((other) => [other.kind, other])) };
}

export interface LicenceForm {
  licence?: string;
  licenceUrl?: string;
  restricted?: boolean;
}

/** What the form holds. Whatever is left blank is worked out from the address. */
export interface SourceForm extends LicenceForm {
  url: string;
  preset?: Preset;
  name?: string;
  id?: string;
  /** A catalog's store, or the other GTFS addresses. */
  also?: string;
  selector?: string;
}

const REALTIME = /\.pb\b|gtfs[-_]?r(t|ealtime)|vehicle|trip[-_]?updates/i;
const GUESSES: [RegExp, Preset][] = [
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

export function presetOf({ url, preset }: SourceForm): Preset {
  const path = whole(url).replace(/^.*?:\/\/[^/]*/, '');

  return preset ?? GUESSES.find(([pattern]) => pattern.test(path))?.[1] ?? 'shop';
}

export function namesOf(form: SourceForm): { name: string; id: string } {
  const name = form.name?.trim() || (parsed(form.url)?.host.replace(/^www\./, '') ?? '');
  const slug = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.]+/gu, '-')
    .replace(/^[.-]+|-$/g, '');
  // An operator's notices and timetable share a name, but not an id.
  const suffix = presetOf(form) === 'notices' ? '-notices' : '';

  return { name, id: form.id?.trim() || (slug && slug + suffix) };
}

export function addressesIn(typed = ''): string[] {
  return typed.split(/\s+/).filter(Boolean).map(whole);
}

export function licenceOf({ licence, licenceUrl, restricted }: LicenceForm) {
  const name = licence?.trim() || (restricted ? 'Not to be passed on' : '');

  return name ? { name, url: licenceUrl?.trim() || undefined, redistribute: !restricted } : undefined;
}

/** The source as the API takes it. `listKind` is what a preview found at a notice address. */
export function sourceOf(form: SourceForm, kinds: KindSummary[] = [], listKind?: 'feed' | 'page') {
  const url = whole(form.url);
  const { name, id } = namesOf(form);
  const also = addressesIn(form.also);
  const licence = licenceOf(form);
  const site = parsed(url)?.origin ?? url;

  switch (presetOf(form)) {
    case 'shop':
      return { kind: 'store', entry: { id, name, licence, url: site } };
    case 'catalog':
      return { kind: 'store', entry: { id, name, licence, url: also[0] ?? site, catalog: url } };
    case 'notices': {
      const key = listKind ?? (FEED.test(url) ? 'feed' : 'page');

      return {
        kind: 'notices',
        entry: { id, operator: name, licence, [key]: url, body: form.selector?.trim() || undefined },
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
    default: {
      const { kind, nameKey, addressKey } = kinds.find((each) => each.kind === form.preset)!;

      return { kind, entry: { id, licence, [nameKey]: name, [addressKey]: url } };
    }
  }
}
