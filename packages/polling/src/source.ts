import { type Queryable, sql } from '@mannerly/db';
import { z } from 'zod';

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
  kind: 'store' | 'notices' | 'transit';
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
  const [source] = await db.query<Source<Entry>>(sql`SELECT * FROM sources WHERE id = ${id}`);

  return source ?? null;
}

/** A row of `sources` as `to_jsonb` gives it, for a query that brings it along with other rows. */
export type SourceJson = Omit<Source, 'pausedBy' | 'blindSince'> & {
  paused_by: Source['pausedBy'];
  blind_since: string | null;
};

export function sourceFromJson({ paused_by: pausedBy, blind_since: since, ...rest }: SourceJson): Source {
  return { ...rest, pausedBy, blindSince: since === null ? null : new Date(since) };
}
