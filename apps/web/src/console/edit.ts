import { type LicenceForm, addressesIn, licenceOf } from './new-source.ts';
import type { Source } from './source-state.tsx';

/** The addresses that can be replaced, by the role of the feeds that they name. */
const ADDRESSES = {
  catalog: { label: 'Product feed', patch: ([url]: string[]) => ({ catalog: { url } }) },
  'notice-feed': { label: 'Feed', patch: ([feed]: string[]) => ({ feed }) },
  'notice-page': { label: 'Page', patch: ([page]: string[]) => ({ page }) },
  schedule: { label: 'Schedule', patch: ([schedule]: string[]) => ({ schedule }) },
  realtime: { label: 'Realtime feeds, separated by spaces', patch: (realtime: string[]) => ({ realtime }) },
};

type Role = keyof typeof ADDRESSES;

/** What the form holds. An address may hide a key, so it is never filled in, and a blank one stays as it is. */
export interface Edit extends LicenceForm, Partial<Record<Role, string>> {
  name: string;
  selector?: string;
}

export function editOf({ name, licence, restricted }: Source): Edit {
  return { name, licence: licence?.name, licenceUrl: licence?.url ?? undefined, restricted };
}

export function addressesOf({ kind, feeds }: Source) {
  const shownUrls = (role: Role) => feeds.filter((feed) => feed.role === role).map((feed) => feed.url);
  const roles: Role[] =
    kind === 'transit'
      ? ['schedule', 'realtime']
      : (Object.keys(ADDRESSES) as Role[]).filter((role) => shownUrls(role).length > 0);

  return roles.map((role) => ({ role, label: ADDRESSES[role].label, current: shownUrls(role).join(' ') }));
}

/** The edit as the API takes it. */
export function patchOf(source: Source, edit: Edit, nameKey: string): object {
  const licence = licenceOf(edit);
  const addresses = addressesOf(source).map(({ role }) => {
    const urls = addressesIn(edit[role]);

    return urls.length > 0 ? ADDRESSES[role].patch(urls) : {};
  });

  return Object.assign(
    {
      [nameKey]: edit.name,
      licence: licence ? { ...licence, url: licence.url ?? null } : null,
      body: edit.selector?.trim() || undefined,
    },
    ...addresses,
  ) as object;
}
