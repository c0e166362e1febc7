import { latest } from '@mannerly/platform';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import { type Platform, type Source, findSource } from '@mannerly/polling';
import { addSource, parseEntry, saveSources } from '@mannerly/sources';
import { revisitSoon } from '../storage/visit-times.ts';
import type { StoreEntry } from './entry.ts';
import { storeKind } from './kind.ts';
import { crawledStoreAmong, storesAt } from './store.ts';

export async function freeId({ db }: Platform, host: string): Promise<string> {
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

  const stores = await storesAt(db, [host]);
  const stored = crawledStoreAmong(stores) ?? stores.find(({ config }) => config.catalog);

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

    const sourceId = stored.id;
    await tx.prisma.store.updateMany({
      where: { sourceId, problem: { not: null } },
      data: { discoverAt: now },
    });
    for (const { id, notBefore } of await tx.prisma.feed.findMany({
      where: { sourceId, outcome: 'disallowed' },
    }))
      await tx.prisma.feed.update({ where: { id }, data: { dueAt: latest(now, notBefore) } });
    await revisitSoon(tx, [sourceId], 'disallowed', now);
    await wakeLanes(tx, [{ host, kind: 'crawl' }], now);
  });

  return stored;
}
