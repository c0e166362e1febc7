// What the operator changes in the console must outlast a restart, which applies sources.yaml again.
import { isDeepStrictEqual } from 'node:util';
import type { Prisma, Queryable } from '@mannerly/db';
import { type Source, type SourceEntry, findSources } from '@mannerly/polling';
import { check } from './explain.ts';
import type { SourcesFile } from './parse.ts';

type Listed = SourcesFile['sources'][number];

/** The keys under which two groups of settings differ. */
export function differingKeys(a: object, b: object): string[] {
  const valueIn = (group: object, key: string) => (group as Record<string, unknown>)[key];

  return Object.keys({ ...a, ...b }).filter((key) => !isDeepStrictEqual(valueIn(a, key), valueIn(b, key)));
}

/** The stored settings, with each key that the file has changed since it was last applied taken from the file. */
export function withFileChanges<T extends object>(stored: T, lastInFile: T, inFile: T): T {
  const changed = differingKeys(lastInFile, inFile);

  return Object.fromEntries([
    ...Object.entries(stored).filter(([key]) => !changed.includes(key)),
    ...Object.entries(inFile).filter(([key]) => changed.includes(key)),
  ]) as T;
}

/** Call it before a source from the file is changed or removed. */
export async function noteOverride(tx: Queryable, { id, kind, config }: Source): Promise<void> {
  const data = { sourceId: id, kind, entry: config as unknown as Prisma.InputJsonObject };

  await tx.prisma.fileOverride.createMany({ data, skipDuplicates: true });
}

/** What the file says of a source that has been changed or removed in the console. */
export async function entryInFile(db: Queryable, sourceId: string) {
  const row = await db.prisma.fileOverride.findUnique({ where: { sourceId } });

  return row && { kind: row.kind, entry: row.entry as unknown as SourceEntry };
}

/** Sources that were removed in the console and are still in the file. */
export async function removedFromConsole(db: Queryable): Promise<string[]> {
  const ids = (await db.prisma.fileOverride.findMany({ select: { sourceId: true } })).map(
    (row) => row.sourceId,
  );
  const stored = await findSources(db, { id: { in: ids } });

  return ids.filter((id) => !stored.some((source) => source.id === id)).toSorted();
}

/** Null for a source that stays removed. A mix that makes no sense gives way to the file. */
function entryToStore({ kind, entry }: Listed, lastInFile: SourceEntry, stored?: Source): SourceEntry | null {
  if (!stored) return differingKeys(lastInFile, entry).length === 0 ? null : entry;

  const mixed = check(kind.entry, withFileChanges(stored.config, lastInFile, entry));

  return 'data' in mixed ? mixed.data : entry;
}

/** The file's sources with the console's changes laid over them. An override that no longer differs is forgotten. */
export async function withOverrides(tx: Queryable, listed: Listed[]) {
  const rows = new Map((await tx.prisma.fileOverride.findMany()).map((row) => [row.sourceId, row]));
  const stored = await findSources(tx, { id: { in: [...rows.keys()] } });
  const standing: Prisma.FileOverrideCreateManyInput[] = [];

  const sources = listed.flatMap(({ kind, entry: written }) => {
    const row = rows.get(written.id);
    if (row?.kind !== kind.kind) return { kind, entry: written };

    const inFile = JSON.parse(JSON.stringify(written)) as SourceEntry & Prisma.InputJsonObject;
    const source = stored.find(({ id }) => id === row.sourceId);
    const entry = entryToStore({ kind, entry: inFile }, row.entry as unknown as SourceEntry, source);
    if (!entry || differingKeys(entry, inFile).length > 0) standing.push({ ...row, entry: inFile });

    return entry ? { kind, entry } : [];
  });

  await tx.prisma.fileOverride.deleteMany();
  await tx.prisma.fileOverride.createMany({ data: standing });

  return { sources, overridden: standing.map(({ sourceId, kind }) => ({ kind, id: sourceId })) };
}
