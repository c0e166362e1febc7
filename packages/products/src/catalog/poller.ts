import { after } from '@mannerly/platform';
import type { Turn } from '@mannerly/fetcher';
import { type Platform, type Poll, type Poller, type Source, pollDueFeeds } from '@mannerly/polling';
import { duration } from '@mannerly/sources';
import type { StoreEntry } from '../shops/entry.ts';
import { catalogsAt } from '../storage/catalogs.ts';
import { CATALOG_INTERVAL } from './entry.ts';
import { confirmCatalog, importCatalog, warningOf } from './import.ts';
import { LATER_PAGE, pageAddress } from './page-address.ts';
import { pagePoller } from './paged.ts';
import { CATALOG_POLLING, beginImport, importingFor } from './polling.ts';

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

function nextPollAt({ source, now }: Poll<StoreEntry, CatalogState>, changesAt?: number | null): Date {
  return new Date(Math.min(+after(now, everyMs(source)), changesAt ?? Infinity));
}

const wholePoller: Poller<StoreEntry, CatalogState> = {
  ...CATALOG_POLLING,

  async read(poll, { body, contentType }) {
    const importing = await beginImport(poll);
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

const pollerOf = ({ source }: Poll<StoreEntry>): Poller<StoreEntry> =>
  pageAddress(source.config, 1) ? pagePoller : wholePoller;

export const catalogPoller: Poller<StoreEntry> = {
  ...CATALOG_POLLING,
  everyMs,
  read: (poll, fetched) => pollerOf(poll).read(poll, fetched),
  unchanged: (poll) => pollerOf(poll).unchanged!(poll),
};

/** Polls the catalogs that are served from this turn's host, and answers when the next is due. */
export async function pollCatalogs(platform: Platform, turn: Turn): Promise<Date | null> {
  const catalogs = await catalogsAt(platform.db, turn.host, platform.clock.now());

  return catalogs > 0
    ? pollDueFeeds(platform, turn, { catalog: catalogPoller, [LATER_PAGE]: pagePoller }, 1)
    : null;
}
