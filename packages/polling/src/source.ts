import type { Prisma, Queryable } from '@mannerly/db';
import * as z from 'zod';

/** As it travels with a source's data. */
export const licenceSchema = z.object({ name: z.string(), url: z.string().nullable() }).nullable();

export type Licence = NonNullable<z.output<typeof licenceSchema>>;

/** What every entry of sources.yaml has. */
export interface SourceEntry {
  id: string;
  licence?: { name: string; url?: string; redistribute?: boolean };
  headers?: Record<string, string>;
}

export interface Source<Entry = SourceEntry> {
  id: string;
  /** One of the kinds that `@mannerly/bots` lists. */
  kind: string;
  name: string;
  host: string;
  config: Entry;
  licence: Licence | null;
  restricted: boolean;
  origin: 'file' | 'cli' | 'api' | 'demo';
  pausedBy: 'file' | 'operator' | null;
  blindSince: Date | null;
}

export async function findSource<Entry = SourceEntry>(
  db: Queryable,
  id: string,
): Promise<Source<Entry> | null> {
  return (await db.prisma.source.findUnique({ where: { id } })) as Source<Entry> | null;
}

export async function findSources(db: Queryable, where: Prisma.SourceWhereInput): Promise<Source[]> {
  return (await db.prisma.source.findMany({ where, orderBy: { id: 'asc' } })) as unknown as Source[];
}

/** A row of `sources` as `to_jsonb` gives it, for a query that brings it along with other rows. */
export type SourceJson = Omit<Source, 'pausedBy' | 'blindSince'> & {
  paused_by: Source['pausedBy'];
  blind_since: string | null;
};

export function sourceFromJson({ paused_by: pausedBy, blind_since: since, ...rest }: SourceJson): Source {
  return { ...rest, pausedBy, blindSince: since === null ? null : new Date(since) };
}
