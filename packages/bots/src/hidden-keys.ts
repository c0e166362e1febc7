// The admin sees a source's settings without the keys typed into them, and can still correct the text around a key.
import { InputError } from '@mannerly/platform';
import { hostOf } from '@mannerly/fetcher';
import { type SourceEntry, withKeysReplaced } from '@mannerly/polling';
import { type Patch, isGroup } from '@mannerly/sources';
import type { ListedKind } from './listing.ts';

const HIDDEN_HEADER = '[hidden]';
const MARK = /\[hidden-(\d+)\]/g;
const ONLY_A_REFERENCE = /^(\w+ )?\$\{\w+\}$/;

/** A copy of `value` with each text at this path changed. */
function mapTexts(value: unknown, [key, ...rest]: string[], change: (text: string) => string): unknown {
  if (key !== undefined)
    return isGroup(value) && key in value ? { ...value, [key]: mapTexts(value[key], rest, change) } : value;

  return Array.isArray(value)
    ? value.map((item) => mapTexts(item, [], change))
    : typeof value === 'string'
      ? change(value)
      : value;
}

function mapAddresses({ addresses }: ListedKind, entry: object, change: (address: string) => string): Patch {
  return addresses.reduce<unknown>((mapped, { path }) => mapTexts(mapped, path, change), entry) as Patch;
}

function hide(kind: ListedKind, entry: SourceEntry) {
  const keys: { host: string; text: string }[] = [];
  const shown = mapAddresses(kind, entry, (address) =>
    withKeysReplaced(address, (text) => `[hidden-${keys.push({ host: hostOf(address), text })}]`),
  );

  if (entry.headers) {
    shown.headers = Object.fromEntries(
      Object.entries(entry.headers).map(([name, value]) => [
        name,
        ONLY_A_REFERENCE.test(value) ? value : HIDDEN_HEADER,
      ]),
    );
  }

  return { shown, keys };
}

/** The entry with a mark, such as `[hidden-1]`, in place of whatever may be a key. */
export function withKeysHidden(kind: ListedKind, entry: SourceEntry): Patch {
  return hide(kind, entry).shown;
}

/** A patch to `stored` with each mark standing for its key again, which it does only in an address at the same host. */
export function withKeysRestored(kind: ListedKind, stored: SourceEntry, patch: Patch): Patch {
  const { keys } = hide(kind, stored);

  const restored = mapAddresses(kind, patch, (address) =>
    address.replace(MARK, (mark, number: string) => {
      const key = keys[Number(number) - 1];
      const plain = address.replace(MARK, 'x');
      if (key && URL.canParse(plain) && hostOf(plain) === key.host) return key.text;

      throw new InputError(
        `${mark} stands for a key of another host, and is not sent to this one. Type it in full.`,
      );
    }),
  );

  if (isGroup(patch.headers)) {
    const typed = Object.entries(patch.headers).filter(([name, value]) => {
      if (value === HIDDEN_HEADER && !(name in (stored.headers ?? {})))
        throw new InputError(`headers.${name} is new, so type its value in full`);

      return value !== HIDDEN_HEADER;
    });
    restored.headers = Object.fromEntries(typed);
  }

  return restored;
}
