import { isDeepStrictEqual } from 'node:util';
import { passTopicsOn } from '@mannerly/alerts';
import { sql } from '@mannerly/db';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import type { SourceKind } from '@mannerly/sources';
import { catalogStatuses } from '../catalog/status.ts';
import { storeTopic } from '../comparison/topics.ts';
import { soonestVisit } from '../crawl/revisit.ts';
import { type StoreEntry, storeEntry } from './entry.ts';
import { eraseStore } from './erase.ts';
import { storeStatuses } from './status.ts';

const howToRead = ({ selectors, currency, catalog }: StoreEntry) => [selectors, currency, !catalog];

/** A host is crawled as one store, but may supply several catalogs. Each is a store of its own. */
function siteOf({ url, catalog }: StoreEntry): string | undefined {
  if (!catalog) return hostOf(url);

  return catalog.url && `${hostOf(url)} ${catalog.url}`;
}

export const storeKind: SourceKind<StoreEntry> = {
  kind: 'store',
  section: 'stores',
  entry: storeEntry,
  erase: eraseStore,

  describe: (entry) => ({
    name: entry.name ?? hostOf(entry.url),
    url: entry.url,
    feeds: entry.catalog?.url ? [{ role: 'catalog', url: entry.catalog.url, kind: 'crawl' }] : [],
    roles: entry.catalog ? ['catalog', 'sitemap'] : ['catalog'],
    site: siteOf(entry),
  }),

  async saved(tx, changes, now) {
    const idsWhere = (holds: (config: StoreEntry, previous: StoreEntry) => unknown) =>
      changes.flatMap(({ source, previous }) =>
        previous && holds(source.config, previous) ? source.id : [],
      );
    const readDifferently = idsWhere(
      (config, previous) => !isDeepStrictEqual(howToRead(previous), howToRead(config)),
    );
    const lostCatalog = idsWhere((config, previous) => previous.catalog && !config.catalog);

    await tx.query(sql`
      INSERT INTO stores (source_id, discover_at) SELECT unnest(${changes.map(({ source }) => source.id)}::text[]), ${now}
      ON CONFLICT (source_id) DO UPDATE SET discover_at = excluded.discover_at`);

    // The same bytes may now read differently, so each page is read afresh as soon as the promise allows.
    if (readDifferently.length > 0) {
      await tx.query(sql`
        UPDATE pages SET etag = NULL, last_modified = NULL, body_hash = NULL, due_at = least(due_at, ${soonestVisit(now)})
        WHERE source_id = ANY(${readDifferently}) AND due_at IS NOT NULL AND visited_at IS NOT NULL`);
    }

    if (lostCatalog.length > 0) {
      await tx.query(sql`
        UPDATE offers SET withdrawn_at = ${now}
        WHERE source_id = ANY(${lostCatalog}) AND page_id IS NULL AND withdrawn_at IS NULL`);
    }

    await passTopicsOn(
      tx,
      changes
        .filter(({ source, previous }) => previous?.id !== source.id)
        .map(({ source, previous }) => ({
          from: previous && storeTopic(previous.id),
          to: storeTopic(source.id),
        })),
    );

    // The shop that one has left may be one that was not crawled for the sake of its catalog.
    const hosts = changes.flatMap(({ source, previous }) => [
      source.host,
      ...(previous ? [hostOf(previous.url)] : []),
    ]);
    await wakeLanes(
      tx,
      hosts.map((host) => ({ host, kind: 'crawl' })),
      now,
    );
  },

  // Who may find a product by a store's words is written into the search index.
  async relicensed(tx, ids) {
    await tx.query(
      sql`INSERT INTO unmatched_offers (offer_id) SELECT id FROM offers WHERE source_id = ANY(${ids})`,
    );
  },

  status: async (db, sources, now) =>
    new Map([...(await storeStatuses(db, sources, now)), ...(await catalogStatuses(db, sources))]),
};
