import type { Body } from '@mannerly/net/body';
import type { Copies, Platform, Source, SourceEntry } from '@mannerly/polling';
import type { Patch, SourceKind, SourceStatus } from '@mannerly/sources';
import * as z from 'zod';
import { settingSchema } from './form.ts';
import type { Preview } from './previews/finding.ts';

/** What the console needs to list, add, edit and remove the sources of one kind. */
export const kindSummarySchema = z.object({
  kind: z.string(),
  label: z.string(),
  data: z.string().describe('What is stored of such a source, and deleted with it.'),
  nameKey: z.string().describe('The key of its entry that holds its name.'),
  addressKey: z.string().describe('The key that holds its main address.'),
  addresses: z
    .array(z.object({ path: z.array(z.string()), label: z.string(), hint: z.string() }))
    .describe('What an address can be for such a source, and the keys that lead to it in the entry.'),
  pages: z
    .array(z.object({ label: z.string(), path: z.string() }))
    .describe('Where its data is shown. `{id}` stands for the source’s id.'),
  settings: z.array(settingSchema).describe('Every key of its entry.'),
});

export type KindSummary = z.output<typeof kindSummarySchema>;

/** A change that would mend what `status` complains of. */
export interface Fix {
  label: string;
  patch: Patch;
}

export interface ListedKind<Entry extends SourceEntry = SourceEntry>
  extends SourceKind<Entry>, Omit<KindSummary, 'settings'> {
  /** Riders' pages credit its sources, and warn when one has gone quiet. */
  forRiders?: boolean;
  /** Reads a source under settings that are not stored, through the fetcher and under every promise. */
  preview?(platform: Platform, entry: Entry, copies: Copies): Promise<Preview>;
  /** Stores what previews have read of a source that has just been saved, where the next read is far off. */
  keepPreviewed?(platform: Platform, source: Source<Entry>, copies: Copies): Promise<void>;
  fixFor?(status: SourceStatus, entry: Entry): Fix | undefined;
  /** For a source whose data comes as a file from the operator. `run` answers with what it brought, in a sentence. */
  upload?: {
    label: string;
    isFor(entry: Entry): boolean;
    maxBytes: number;
    run(platform: Platform, source: Source<Entry>, body: Body): Promise<string>;
  };
}
