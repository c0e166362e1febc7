import { sql } from '@mannerly/db';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import { type Platform, type Source, findSource } from '@mannerly/polling';
import { addSource, parseEntry, saveSources } from '@mannerly/sources';
import { soonestVisit } from '../crawl/revisit.ts';
import type { StoreEntry } from './entry.ts';
import { storeKind } from './kind.ts';
import { crawledStoreAt } from './store.ts';

async function freeId({ db }: Platform, host: string): Promise<string> {
  const base = host
    .replace(/[^\w.]+/g, '-')
    .replace(/^\W+/, '')
    .slice(0, 90);

  for (let n = 1; ; n++) {
    const id = n === 1 ? base : `${base}-${n}`;
    if (!(await findSource(db, id))) return id;
  }
}

/**
 * The store at this address, added if it is new. Whatever was put off without troubling the site is made
 * due again, since the person asking may have just mended the cause.
 */
export async function storeToCrawl(
  platform: Platform,
  url: URL,
  concurrency?: number,
): Promise<Source<StoreEntry>> {
  const { db, clock, settings } = platform;
  const host = hostOf(url);
  const now = clock.now();

  const [withCatalog] = await db.query<Source<StoreEntry>>(sql`
    SELECT * FROM sources WHERE host = ${host} AND kind = 'store' AND config -> 'catalog' IS NOT NULL LIMIT 1`);
  const stored = (await crawledStoreAt(db, host)) ?? withCatalog;

  if (!stored) {
    const entry = parseEntry(
      storeKind,
      { id: await freeId(platform, host), url: url.origin, concurrency },
      settings.env,
    );

    return (await addSource(db, { kind: storeKind, entry, origin: 'cli' }, now)) as Source<StoreEntry>;
  }

  await db.transaction(async (tx) => {
    // A store from sources.yaml keeps the settings it has there.
    if (stored.origin === 'cli') {
      const entry = {
        ...stored.config,
        url: url.origin,
        concurrency: concurrency ?? stored.config.concurrency,
      };
      await saveSources(tx, [{ kind: storeKind, entry, origin: 'cli' }], now);
    }

    await tx.query(
      sql`UPDATE stores SET discover_at = ${now} WHERE source_id = ${stored.id} AND problem IS NOT NULL`,
    );
    await tx.query(sql`
      UPDATE feeds SET due_at = greatest(not_before, ${now}) WHERE source_id = ${stored.id} AND outcome = 'disallowed'`);
    await tx.query(sql`
      UPDATE pages SET due_at = ${soonestVisit(now)} WHERE source_id = ${stored.id} AND outcome = 'disallowed'`);
    await wakeLanes(tx, [{ host, kind: 'crawl' }], now);
  });

  return stored;
}

export interface CrawlProgress {
  id: string;
  host: string;
  visits: number;
  /** Pages that are due, counted no further than the limit. */
  pagesDue: number;
  /** Pages or sitemaps are due, so an idle store is only waiting out its Crawl-delay. */
  workDue: boolean;
  /** Null while a worker has the store. */
  idleUntil: Date | null;
  closed: boolean;
}

export function crawlProgress(
  { db, clock }: Platform,
  ids: string[],
  limit: number,
): Promise<CrawlProgress[]> {
  const now = clock.now();

  return db.query<CrawlProgress>(sql`
    SELECT id, host, visits, due AS pages_due, coalesce(closed_until > ${now}, false) AS closed,
           problem IS NULL AND (due > 0 OR EXISTS (
             SELECT FROM feeds WHERE source_id = sources.id AND active AND (due_at <= ${now} OR polled_at IS NULL)
           )) AS work_due,
           CASE WHEN lease_token IS NULL THEN coalesce(due_at, '9999-01-01') END AS idle_until
    FROM sources JOIN stores ON source_id = id JOIN lanes USING (host), LATERAL (
      SELECT count(*) AS due FROM (
        SELECT FROM pages WHERE source_id = sources.id AND rank IN (-1, 0, 1) AND due_at <= ${now} LIMIT ${limit}) AS some_pages
    ) AS counted
    WHERE id = ANY(${ids}) AND lanes.kind = 'crawl'`);
}
