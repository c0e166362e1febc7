import { type Env, InputError } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import { type Source, type SourceEntry, findSource } from '@mannerly/polling';
import { entryInFile, noteOverride } from '../file/overrides.ts';
import { parseEntry } from '../file/parse.ts';
import { type SourceKind, kindOf } from '../kind.ts';
import { lockSourceList, pause, refuseSharedFeeds, saveSources } from './save.ts';

export type Patch = Record<string, unknown>;

export function isGroup(value: unknown): value is Patch {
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
      `The stored header ${kept} would be sent to ${newHost}. Give its value again under "headers", or drop it.`,
    );
  }
}

/** A source's settings as a patch would leave them, or else an error that says what is wrong with them. */
export function patchedEntry(kind: SourceKind, source: Source, patch: Patch, env: Env): SourceEntry {
  const entry = parseEntry(kind, patched(source.config, patch), env);
  if (entry.id !== source.id) throw new InputError('A source’s id cannot be changed.');
  refuseStrayKeys(kind, source.config, entry, patch);

  return entry;
}

interface Change {
  kinds: SourceKind[];
  id: string;
  patch: Patch;
  env: Env;
  /** Changes even a source from sources.yaml. Each changed key then stands until the file changes that key. */
  override?: boolean;
}

/** It takes a patch, because the stored entry may hold keys and is never shown whole. */
export function changeSource(db: Db, { kinds, id, patch, env, override }: Change, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const source = await findSource(tx, id);
    if (!source) return;
    if (source.origin === 'file') {
      if (!override)
        throw new InputError(
          'This source comes from sources.yaml. Change it there and apply the file, or in the console.',
        );

      if (source.pausedBy !== 'file') await noteOverride(tx, source);
    }

    const kind = kindOf(kinds, source);
    const entry = patchedEntry(kind, source, patch, env);

    await saveSources(tx, [{ kind, entry, origin: source.origin }], now);
    // Saving takes a source from the file for one that is back in it.
    if (source.pausedBy === 'file') await pause(tx, { ids: [id], by: 'file' }, now);
    await refuseSharedFeeds(tx, [id]);
  });
}

/** Gives a source that was changed or removed in the console the settings that sources.yaml has for it. */
export function dropOverride(db: Db, kinds: SourceKind[], id: string, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const inFile = await entryInFile(tx, id);
    if (!inFile) throw new InputError(`"${id}" does not differ from sources.yaml.`);

    await tx.prisma.fileOverride.delete({ where: { sourceId: id } });
    await saveSources(tx, [{ kind: kindOf(kinds, inFile), entry: inFile.entry, origin: 'file' }], now);
    await refuseSharedFeeds(tx, [id]);
  });
}
