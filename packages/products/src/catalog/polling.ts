import { CONDUCT, DAY, MINUTE, after } from '@mannerly/platform';
import { InterruptedError } from '@mannerly/fetcher';
import type { Poll } from '@mannerly/polling';
import type { StoreEntry } from '../shops/entry.ts';
import { bulkSize } from '../storage/bulk.ts';
import { CATALOG_INTERVAL } from './entry.ts';
import { CATALOG_DOWNLOAD } from './limits.ts';
import type { Importing } from './settle.ts';

/** How a catalog is asked for, whole or a page of it. */
export const CATALOG_POLLING = {
  version: 2,
  limits: CATALOG_DOWNLOAD,
  gapMs: CATALOG_INTERVAL.shortest,
  unheardGapMs: CONDUCT.products.closedFor.first,
  backOff: { first: 15 * MINUTE, longest: CATALOG_INTERVAL.usual },
  mayTryEarly: true,
  unconditionalEveryMs: DAY,
};

export function importingFor({ source, turn, now }: Poll<StoreEntry>): Importing {
  return {
    source,
    now,
    perCommit: bulkSize(turn.db),
    commit(work) {
      if (turn.interrupted.aborted) throw new InterruptedError();

      return turn.commit(work);
    },
  };
}

export async function beginImport(poll: Poll<StoreEntry>): Promise<Importing> {
  const importing = importingFor(poll);

  // If this import is cut off, what is stored matches no version of the file, so the next one must be read. Only one
  // request an hour may go without validators, and this may have been it.
  const gapEnd = after(poll.now, CONDUCT.unconditionalEvery);
  const data = { etag: null, lastModified: null, bodyHash: null, notBefore: gapEnd, dueAt: gapEnd };
  await importing.commit((tx) => tx.prisma.feed.updateMany({ where: { id: poll.feed.id }, data }));

  return importing;
}
