import type { KindSummary } from '@mannerly/bots';
import { type Draft, type Entry, entryOf, valueAt } from './draft.ts';

/** One thing that an address can be: a kind of source, and the place in its entry. */
export type Role = KindSummary['addresses'][number] & { id: string; kind: KindSummary };

export function rolesOf(kinds: KindSummary[]): Role[] {
  return kinds.flatMap((kind) =>
    kind.addresses.map((each) => ({ ...each, kind, id: [kind.kind, ...each.path].join('.') })),
  );
}

/** Only a first guess, which the operator or a preview corrects. */
const GUESSES: [RegExp, Role['id']][] = [
  [/sitemap/i, 'store.url'],
  [/\.zip\b/i, 'transit.schedule'],
  [/\.pb\b|gtfs[-_]?r(t|ealtime)|vehicle|trip[-_]?updates/i, 'transit.realtime'],
  [/gtfs/i, 'transit.schedule'],
  [/\.(csv|tsv)\b|merchant|google|ceneo|catalog|(product|urun).*\.(xml|json)/i, 'store.catalog.url'],
  [/rss|atom|\/feed\b(?!\.xml)/i, 'notices.feed'],
  [/notice|disruption|utrudnieni|komunikat|zakloceni|duyuru/i, 'notices.page'],
  [/\.xml\b/i, 'store.catalog.url'],
];

function whole(address: string): string {
  return address.includes('://') ? address.trim() : `https://${address.trim()}`;
}

export function guessedRole(address: string): Role['id'] {
  const path = whole(address).replace(/^.*?:\/\/[^/]*/, '');

  return GUESSES.find(([pattern]) => pattern.test(path))?.[1] ?? 'store.url';
}

/** What is worked out from the address for the fields that are left blank. */
export function defaultsOf(address: string, { kind }: Role, draft: Draft): Record<string, string> {
  const url = URL.canParse(whole(address)) ? new URL(whole(address)) : null;
  const name = (draft[kind.nameKey] as string | undefined)?.trim() || (url?.host.replace(/^www\./, '') ?? '');
  const slug = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.]+/gu, '-')
    .replace(/^[.-]+|-$/g, '');

  return {
    // An operator's notices and timetable share a name, but not an id.
    id: slug && kind.kind === 'notices' ? `${slug}-notices` : slug,
    [kind.nameKey]: name,
    ...(kind.kind === 'store' && { url: url?.origin ?? whole(address) }),
  };
}

function withValueAt(entry: Entry, [key, ...rest]: string[], value: unknown): Entry {
  return {
    ...entry,
    [key!]: rest.length > 0 ? withValueAt((entry[key!] ?? {}) as Entry, rest, value) : value,
  };
}

/** The source as the API takes it. */
export function sourceOf(address: string, role: Role, draft: Draft) {
  const { kind, path, id } = role;
  const defaults = defaultsOf(address, role, draft);
  const entry = { ...defaults, ...entryOf(settingsBeside(role), draft) };
  const others = valueAt(entry, path);
  const url = id === 'store.url' ? defaults.url : whole(address);

  return {
    kind: kind.kind,
    entry: withValueAt(entry, path, Array.isArray(others) ? [url, ...(others as string[])] : url),
  };
}

function without(settings: KindSummary['settings'], [key, ...rest]: string[]): KindSummary['settings'] {
  return settings.flatMap((setting) => {
    if (setting.key !== key || setting.type === 'list') return setting;

    return setting.settings
      ? { ...setting, switch: undefined, settings: without(setting.settings, rest) }
      : [];
  });
}

/** The settings that the address does not fill. A list may take more. */
export function settingsBeside({ kind, path }: Role) {
  return without(kind.settings, path);
}
