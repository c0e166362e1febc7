import type { Platform, SourceEntry } from '@mannerly/polling';
import type { SourceKind } from '@mannerly/sources';
import { z } from 'zod';
import type { Preview } from './previews/finding.ts';

/** What the console needs to list, add, edit and remove the sources of one kind. */
export const kindSummarySchema = z.object({
  kind: z.string(),
  label: z.string(),
  data: z.string().describe('What is stored of such a source, and deleted with it.'),
  nameKey: z.string().describe('The key of its entry that holds its name.'),
  addressKey: z.string().describe('The key that holds its main address.'),
});

export type KindSummary = z.output<typeof kindSummarySchema>;

export interface ListedKind<Entry extends SourceEntry = SourceEntry> extends SourceKind<Entry>, KindSummary {
  /** Riders' pages credit its sources, and warn when one has gone quiet. */
  forRiders?: boolean;
  /** Reads a source that is not stored yet, through the fetcher and under every promise, and keeps none of its data. */
  preview?(platform: Platform, entry: Entry): Promise<Preview>;
}
