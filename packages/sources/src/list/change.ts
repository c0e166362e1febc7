import { type Env, InputError } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import { type SourceEntry, findSource } from '@mannerly/polling';
import { parseEntry } from '../file/parse.ts';
import { type SourceKind, kindOf } from '../kind.ts';
import { lockSourceList, refuseSharedFeeds, saveSources } from './save.ts';

type Patch = Record<string, unknown>;

function isGroup(value: unknown): value is Patch {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON Merge Patch, RFC 7386. */
function patched(stored: unknown, patch: unknown): unknown {
  if (!isGroup(patch)) return patch;

  const before = isGroup(stored) ? stored : {};

  return Object.fromEntries(
    Object.entries({ ...before, ...patch })
      .filter(([, value]) => value !== null)
      .map(([key, value]) => [key, key in patch ? patched(before[key], value) : value]),
  );
}

function hostsAskedBy(kind: SourceKind, entry: SourceEntry): string[] {
  const { url, feeds } = kind.describe(entry);

  return (feeds.length > 0 ? feeds : [{ url }]).map((feed) => hostOf(feed.url));
}

/** Whoever sends a patch cannot see the stored keys, and so may not know that a new host would be sent them. */
function refuseStrayKeys(kind: SourceKind, stored: SourceEntry, entry: SourceEntry, patch: Patch): void {
  const known = hostsAskedBy(kind, stored);
  const newHost = hostsAskedBy(kind, entry).find((host) => !known.includes(host));
  const restated = isGroup(patch.headers) ? patch.headers : {};
  const kept = Object.keys(entry.headers ?? {}).find((name) => !(name in restated));

  if (newHost && kept) {
    throw new InputError(
      `The stored header ${kept} would be sent to ${newHost}. Give it again under "headers", or null to drop it.`,
    );
  }
}

/**
 * Changes a source that is not in sources.yaml. It takes a patch, because the stored entry may hold keys and is
 * never shown.
 */
export function changeSource(
  db: Db,
  { kinds, id, patch, env }: { kinds: SourceKind[]; id: string; patch: Patch; env: Env },
  now: Date,
): Promise<void> {
  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const source = await findSource(tx, id);
    if (!source) return;
    if (source.origin === 'file')
      throw new InputError('This source comes from sources.yaml. Change it there and apply the file.');

    const kind = kindOf(kinds, source);
    const entry = parseEntry(kind, patched(source.config, patch), env);
    if (entry.id !== id) throw new InputError('A source’s id cannot be changed.');
    refuseStrayKeys(kind, source.config, entry, patch);

    await saveSources(tx, [{ kind, entry, origin: source.origin }], now);
    await refuseSharedFeeds(tx, [id]);
  });
}
