// A form holds what is being typed, which is not yet a valid setting. This file goes from one to the other.
import type { Setting } from '@mannerly/bots';

export type Entry = Record<string, unknown>;
export type Pairs = [name: string, value: string][];

/** A list is one text with an item on each line, a map is pairs, and a group is a draft of its own. */
export interface Draft {
  [key: string]: string | Pairs | Draft | undefined;
}

function isGroup(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(entry: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isGroup(value) ? value[key] : undefined), entry);
}

function typedAs({ type, settings = [] }: Setting, value: unknown): Draft[string] {
  if (type === 'group') return draftOf(settings, value as Entry);
  if (type === 'map')
    return Object.entries(value as Entry).map(([name, text]): Pairs[number] => [name, String(text)]);

  return [value].flat().join('\n');
}

export function draftOf(settings: Setting[], entry: Entry): Draft {
  return Object.fromEntries(
    settings
      .filter(({ key }) => entry[key] !== undefined)
      .map((each) => [each.key, typedAs(each, entry[each.key])]),
  );
}

const unlessEmpty = <T extends object>(value: T) => (Object.keys(value).length > 0 ? value : undefined);

/** Undefined for a setting that is cleared. What is no number goes as it was typed, for the server to explain. */
function valueOf(setting: Setting, typed: NonNullable<Draft[string]>): unknown {
  if (Array.isArray(typed)) {
    const filled = typed.map((pair) => pair.map((text) => text.trim())).filter(([, value]) => value);

    return unlessEmpty(Object.fromEntries(filled) as Entry);
  }
  if (typeof typed !== 'string') {
    const group = entryOf(setting.settings ?? [], typed);

    return setting.switch ? group : unlessEmpty(group);
  }

  const text = typed.trim();
  if (!text) return undefined;
  if (setting.type === 'list') return text.split(/\s*\n\s*/);
  if (setting.type === 'boolean') return text === 'true';

  return setting.type === 'number' && Number.isFinite(Number(text)) ? Number(text) : text;
}

export function entryOf(settings: Setting[], draft: Draft): Entry {
  return Object.fromEntries(
    settings.flatMap((setting) => {
      const typed = draft[setting.key];
      const value = typed === undefined ? undefined : valueOf(setting, typed);

      return value === undefined ? [] : [[setting.key, value]];
    }),
  );
}

/** The JSON Merge Patch from one entry to another. It names only what differs, so it undoes nobody else's change. */
export function patchBetween(before: Entry, after: Entry): Entry {
  const keys = Object.keys({ ...before, ...after });

  return Object.fromEntries(
    keys
      .filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]))
      .map((key) => {
        const [was, is] = [before[key], after[key]];

        return [key, isGroup(was) && isGroup(is) ? patchBetween(was, is) : (is ?? null)];
      }),
  );
}

/** The server's complaints, each starting with a field's label in place of its key. */
export function withLabels(message: string, settings: Setting[]): string {
  return message.replace(/^([\w.]+)(?:\[\d+\])?:?(?= )/gm, (whole, path: string) => {
    let among: Setting[] | undefined = settings;
    const labels = path.split('.').map((key) => {
      const setting = among?.find((each) => each.key === key);
      among = setting?.settings;

      return setting?.label ?? key;
    });

    return labels.join('.') === path ? whole : `“${labels.join(': ')}”`;
  });
}
