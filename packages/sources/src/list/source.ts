import { type Db, type Queryable, sql } from '@mannerly/db';
import { z } from 'zod';
import type { StatusDetails } from '../status.ts';
import type { FeedSpec } from './feeds.ts';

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
  kind: SourceKind['kind'];
  name: string;
  host: string;
  config: Entry;
  licence: Licence | null;
  restricted: boolean;
  origin: 'file' | 'cli' | 'api' | 'demo';
  pausedBy: 'file' | 'operator' | null;
  blindSince: Date | null;
}

export interface SavedSource<Entry = SourceEntry> {
  source: Source<Entry>;
  /** Its settings until now. */
  previous?: Entry;
}

/** How a bot's sources are written, stored and reported. */
export interface SourceKind<Entry extends SourceEntry = SourceEntry> {
  kind: 'store' | 'notices' | 'transit';
  /** Its key in sources.yaml. */
  section: string;
  /** Its output is stored as JSON, and must parse again to the same value. */
  entry: z.ZodType<Entry>;
  describe(entry: Entry): {
    name: string;
    /** Gives the source its host. */
    url: string;
    /** The feeds that the entry itself names. */
    feeds: FeedSpec[];
    /** The roles of those feeds. A stored feed with such a role that is no longer named is switched off. */
    roles: string[];
    /** Two sources with the same value would do the same work twice, so they are one source. */
    site?: string;
  };
  /** Runs in the transaction that adds, changes or resumes these sources. */
  saved?(tx: Queryable, changes: SavedSource<Entry>[], now: Date): Promise<void>;
  /** Runs in that transaction too, for those whose data may now be passed on and could not before, or the reverse. */
  relicensed?(tx: Queryable, ids: string[], now: Date): Promise<void>;
  /** Runs before a source is deleted, for the data that should not simply go with its row. It may run twice. */
  erase?(db: Db, id: string, now: Date): Promise<void>;
  /** What the bot adds to `status`, by source id. */
  status?(db: Queryable, sources: Source<Entry>[], now: Date): Promise<Map<string, StatusDetails>>;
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
