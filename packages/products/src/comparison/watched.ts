import type { Db } from '@mannerly/db';
import { wakeLanes } from '@mannerly/fetcher';
import { raisePagesOf } from '../storage/comparison/followed.ts';
import { announceUnnoticedDrops } from './followed-prices.ts';
import { followMergedProducts, whileGrouping } from './regroup.ts';

/** The regular chore for followed products: has their pages visited first, and tells of drops that no write announced. */
export function tendFollowedProducts(db: Db, now: Date): Promise<void> {
  return whileGrouping(db, async (tx) => {
    const currentIds = await followMergedProducts(tx);
    const hosts = await raisePagesOf(tx, [...currentIds.values()], now);

    await wakeLanes(
      tx,
      hosts.map((host) => ({ host, kind: 'crawl' })),
      now,
    );
    await announceUnnoticedDrops(tx, currentIds, now);
  });
}
