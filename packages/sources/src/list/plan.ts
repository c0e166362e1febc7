import { isDeepStrictEqual } from 'node:util';
import { InputError, groupBy } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import { type Source, type SourceEntry, findSources } from '@mannerly/polling';
import type { SourceKind } from '../kind.ts';

export type SourceChange = 'added' | 'updated' | 'renamed' | 'resumed' | 'paused' | 'unchanged';

export interface Wanted {
  kind: SourceKind;
  entry: SourceEntry;
  origin: Source['origin'];
}

export interface Step extends Wanted {
  change: SourceChange;
  /** The stored source that the entry replaces. Under `renamed` it has another id. */
  previous: Source | undefined;
}

export function hasSettings(stored: Source, entry: SourceEntry): boolean {
  return isDeepStrictEqual(stored.config, JSON.parse(JSON.stringify(entry)));
}

function siteOf(kind: SourceKind | undefined, entry: SourceEntry): string | undefined {
  const site = kind?.describe(entry).site;

  return site && `${kind!.kind} ${site}`;
}

/** Whether an entry would read what a stored source reads. */
export function isSameSource({ kind, entry }: Wanted, stored: Source): boolean {
  const workOf = (each: SourceEntry) => kind.describe(each).site ?? kind.describe(each).url;

  return stored.kind === kind.kind && workOf(stored.config) === workOf(entry);
}

/** The stored sources that these entries could be, and a way to find one that does an entry's work under another id. */
export async function storedAround(tx: Queryable, wanted: Wanted[]) {
  const kinds = new Map(wanted.map(({ kind }) => [kind.kind, kind]));
  const rows = [
    ...(await findSources(tx, { id: { in: wanted.map(({ entry }) => entry.id) } })),
    ...(await findSources(tx, {
      host: { in: wanted.map(({ kind, entry }) => hostOf(kind.describe(entry).url)) },
    })),
  ];
  const byId = new Map(rows.map((source) => [source.id, source]));
  const bySite = groupBy(byId.values(), (source) => siteOf(kinds.get(source.kind), source.config));

  function twinOf({ kind, entry }: Wanted): Source | undefined {
    const site = siteOf(kind, entry);

    return site ? bySite.get(site)?.find(({ id }) => id !== entry.id && byId.has(id)) : undefined;
  }

  return { byId, twinOf };
}

function changeOf({ kind, entry, origin }: Wanted, stored?: Source, twin?: Source): SourceChange {
  if (!stored) return twin ? 'renamed' : 'added';

  if (stored.kind !== kind.kind) {
    throw new InputError(
      `The id "${entry.id}" belongs to a stored ${stored.kind} source. Choose another id.`,
    );
  }
  if (hasSettings(stored, entry) && stored.origin === origin && stored.pausedBy !== 'file')
    return 'unchanged';
  if (twin) {
    throw new InputError(
      `"${entry.id}" would crawl the same site as the stored source "${twin.id}". Use that id for it.`,
    );
  }

  return stored.pausedBy === 'file' ? 'resumed' : 'updated';
}

/** What saving each entry in turn would do. No two of them may share an id or a site. */
export async function planChanges(tx: Queryable, wanted: Wanted[]): Promise<Step[]> {
  const { byId, twinOf } = await storedAround(tx, wanted);

  return wanted.map((each) => {
    const [stored, twin] = [byId.get(each.entry.id), twinOf(each)];
    const previous = stored ?? twin;

    // From here on it is this entry's, so its old id and its old site are free for a later one.
    if (previous) byId.delete(previous.id);

    return { ...each, change: changeOf(each, stored, twin), previous };
  });
}
