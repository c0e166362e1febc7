import { CONDUCT, DAY, MINUTE, after } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { InterruptedError, type Turn } from '@mannerly/fetcher';
import { type Platform, type Poll, type Poller, type Source, pollDueFeeds } from '@mannerly/polling';
import { duration } from '@mannerly/sources';
import type { StoreEntry } from '../store/entry.ts';
import { CATALOG_INTERVAL } from './entry.ts';
import { type Importing, confirmCatalog, importOffers, settleImport } from './import.ts';
import { CATALOG_DOWNLOAD } from './limits.ts';

interface CatalogState {
  /** When a dated sale next starts or ends, in milliseconds. */
  changesAt: number | null;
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
    await importing.commit((tx) =>
      tx.query(sql`
        UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, not_before = ${gapEnd}, due_at = ${gapEnd}
        WHERE id = ${poll.feed.id}`),
    );

    const report = await importOffers(importing, body, contentType);
    const { warning } = await importing.commit((tx) => settleImport(tx, importing, report));
    const changesAt = report.changesAt && +report.changesAt;

    return { state: { changesAt }, warning, nextPollAt: nextPollAt(poll, changesAt) };
  },

  async unchanged(poll) {
    await confirmCatalog(importingFor(poll), poll.feed.succeededAt ?? poll.now);

    return { nextPollAt: nextPollAt(poll, poll.feed.state?.changesAt) };
  },
};

/** Polls the catalogs that are served from this turn's host, and answers when the next is due. */
export async function pollCatalogs(platform: Platform, turn: Turn): Promise<Date | null> {
  const now = platform.clock.now().getTime();

  // Once a dated sale starts or ends, the same file gives other prices, so it is asked for afresh.
  const [catalogs] = await platform.db.query<{ count: number }>(sql`
    WITH here AS (
      SELECT id FROM feeds WHERE host = ${turn.host} AND kind = 'crawl' AND role = 'catalog' AND active
    ), outdated AS (
      UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL
      WHERE id IN (SELECT id FROM here) AND (state ->> 'changesAt')::bigint <= ${now}
        AND (probe ->> 'unconditionalAt')::bigint <= ${now - CONDUCT.unconditionalEvery}
    )
    SELECT count(*) FROM here`);

  return catalogs!.count > 0 ? pollDueFeeds(platform, turn, { catalog: catalogPoller }, 1) : null;
}
