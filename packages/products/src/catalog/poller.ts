import { CONDUCT, DAY, MINUTE, after } from '@mannerly/platform';
import { InterruptedError, type Turn } from '@mannerly/fetcher';
import { type Platform, type Poll, type Poller, type Source, pollDueFeeds } from '@mannerly/polling';
import { duration } from '@mannerly/sources';
import type { StoreEntry } from '../shops/entry.ts';
import { catalogsAt } from '../storage/catalogs.ts';
import { CATALOG_INTERVAL } from './entry.ts';
import { confirmCatalog, importCatalog, warningOf } from './import.ts';
import { CATALOG_DOWNLOAD } from './limits.ts';
import type { Importing } from './settle.ts';

interface CatalogState {
  /** When a dated sale next starts or ends, in milliseconds. */
  changesAt: number | null;
  /** What is wrong with the file, and whether any row of it was lost. */
  faults: string[];
  isDamaged: boolean;
}

function everyMs({ config }: Source<StoreEntry>): number {
  return duration(config.catalog?.every ?? '') ?? CATALOG_INTERVAL.usual;
}

function importingFor({ source, turn, now }: Poll<StoreEntry, CatalogState>): Importing {
  return {
    source,
    now,
    commit(work) {
      if (turn.interrupted.aborted) throw new InterruptedError();

      return turn.commit(work);
    },
  };
}

function nextPollAt({ source, now }: Poll<StoreEntry, CatalogState>, changesAt?: number | null): Date {
  return new Date(Math.min(+after(now, everyMs(source)), changesAt ?? Infinity));
}

const catalogPoller: Poller<StoreEntry, CatalogState> = {
  version: 1,
  limits: CATALOG_DOWNLOAD,
  gapMs: CATALOG_INTERVAL.shortest,
  unheardGapMs: CONDUCT.products.closedFor.first,
  everyMs,
  backOff: { first: 15 * MINUTE, longest: CATALOG_INTERVAL.usual },
  unconditionalEveryMs: DAY,

  async read(poll, { body, contentType }) {
    const importing = importingFor(poll);

    // If this import is cut off, what is stored matches no version of the file, so the next one must be read.
    // The answer was no refusal, so that may be after the usual gap.
    const gapEnd = after(poll.now, CATALOG_INTERVAL.shortest);
    const data = { etag: null, lastModified: null, bodyHash: null, notBefore: gapEnd, dueAt: gapEnd };
    await importing.commit((tx) => tx.prisma.feed.updateMany({ where: { id: poll.feed.id }, data }));

    const { offers, badRows, changesAt, faults, warnings } = await importCatalog(
      importing,
      body,
      contentType,
    );
    poll.turn.report.count('offers', offers);

    return {
      state: { changesAt, faults, isDamaged: badRows > 0 },
      warning: warningOf(faults, warnings),
      nextPollAt: nextPollAt(poll, changesAt),
    };
  },

  async unchanged(poll) {
    const { changesAt, faults = [], isDamaged = false } = poll.feed.state ?? {};
    const { warnings } = await confirmCatalog(
      importingFor(poll),
      poll.feed.succeededAt ?? poll.now,
      isDamaged,
    );

    return { warning: warningOf(faults, warnings), nextPollAt: nextPollAt(poll, changesAt) };
  },
};

/** Polls the catalogs that are served from this turn's host, and answers when the next is due. */
export async function pollCatalogs(platform: Platform, turn: Turn): Promise<Date | null> {
  const catalogs = await catalogsAt(platform.db, turn.host, platform.clock.now());

  return catalogs > 0 ? pollDueFeeds(platform, turn, { catalog: catalogPoller }, 1) : null;
}
