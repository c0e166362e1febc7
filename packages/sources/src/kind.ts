import type { WorkKind } from '@mannerly/platform';
import type { Db, Queryable } from '@mannerly/db';
import type { FeedSpec, HeldChange, Source, SourceEntry } from '@mannerly/polling';
import type * as z from 'zod';
import type { StatusDetails } from './status-details.ts';

export interface SavedSource<Entry = SourceEntry> {
  source: Source<Entry>;
  /** Its settings until now. */
  previous?: Entry;
}

/** How a bot's sources are written, stored and reported. */
export interface SourceKind<Entry extends SourceEntry = SourceEntry> {
  kind: Source['kind'];
  /** Its key in sources.yaml. */
  section: string;
  /** Its output is stored as JSON, and must parse again to the same value. */
  entry: z.ZodType<Entry>;
  /** Work that its bot does at the source's own host, apart from polling the feeds that the entry names. */
  ownWork?: WorkKind;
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
  /** Stores a held change as a fact at once, because the operator has accepted it. It asks the site nothing. */
  acceptHeld?(tx: Queryable, source: Source<Entry>, held: HeldChange, now: Date): Promise<void>;
  /** Makes its own work due as soon as the promises allow. `isStuck` says that it yields nothing at present. */
  tryEarly?(tx: Queryable, source: Source<Entry>, isStuck: boolean, now: Date): Promise<void>;
  /** What the bot adds to `status`, by source id. */
  status?(db: Queryable, sources: Source<Entry>[], now: Date): Promise<Map<string, StatusDetails>>;
}

export function kindOf<Kind extends SourceKind>(kinds: Kind[], { kind }: { kind: string }): Kind {
  return kinds.find((each) => each.kind === kind)!;
}
