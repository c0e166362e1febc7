import { isDeepStrictEqual } from 'node:util';
import { passTopicsOn } from '@mannerly/alerts';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import { pollEarly } from '@mannerly/polling';
import type { SourceKind } from '@mannerly/sources';
import { LATER_PAGE, pageAddress } from '../catalog/page-address.ts';
import { catalogStatuses } from '../catalog/status.ts';
import { storeTopic } from '../comparison/topics.ts';
import { matchAgain } from '../storage/store-rows.ts';
import { revisitSoon } from '../storage/visit-times.ts';
import { acceptHeld } from './accept-held.ts';
import { type StoreEntry, storeEntry } from './entry.ts';
import { eraseStore } from './erase.ts';
import { followMove } from './move.ts';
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
  ownWork: 'crawl',
  entry: storeEntry,
  erase: eraseStore,
  acceptHeld,

  describe: (entry) => ({
    name: entry.name ?? hostOf(entry.url),
    url: entry.url,
    feeds: entry.catalog?.url
      ? [{ role: 'catalog', url: pageAddress(entry, 1) ?? entry.catalog.url, kind: 'crawl' }]
      : [],
    roles: entry.catalog ? ['catalog', LATER_PAGE, 'sitemap'] : ['catalog', LATER_PAGE],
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

    const ids = changes.map(({ source }) => source.id);

    await tx.prisma.store.updateMany({ where: { sourceId: { in: ids } }, data: { discoverAt: now } });
    await tx.prisma.store.createMany({
      data: ids.map((sourceId) => ({ sourceId, discoverAt: now })),
      skipDuplicates: true,
    });

    for (const { source, previous } of changes) if (previous) await followMove(tx, source, previous, now);

    // The same bytes may now read differently, so each page is read afresh as soon as the promise allows.
    if (readDifferently.length > 0) {
      await tx.prisma.page.updateMany({
        where: { sourceId: { in: readDifferently } },
        data: { readWith: null },
      });
      await revisitSoon(tx, readDifferently, null, now);
    }

    if (lostCatalog.length > 0) {
      await tx.prisma.offer.updateMany({
        where: { sourceId: { in: lostCatalog }, pageId: null, withdrawnAt: null },
        data: { withdrawnAt: now },
      });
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

  async tryEarly(tx, { id }, isStuck, now) {
    await tx.prisma.store.updateMany({
      where: { sourceId: id, problem: { not: null } },
      data: { discoverAt: now },
    });
    await pollEarly(tx, id, ['sitemap'], now);

    // A working store has many pages that are no products, and they are left to their week.
    for (const outcome of ['failed', 'disallowed', ...(isStuck ? ['not-product', 'consent', 'gone'] : [])])
      await revisitSoon(tx, [id], outcome, now);
  },

  // Who may find a product by a store's words is written into the search index.
  relicensed: matchAgain,

  status: async (db, sources, now) =>
    new Map([...(await storeStatuses(db, sources, now)), ...(await catalogStatuses(db, sources))]),
};
