import type { Queryable } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import { PATIENCE, weighSweep } from '../offers/sweeps.ts';
import type { StoreEntry } from '../shops/entry.ts';
import { pageFilter } from '../shops/store.ts';
import { type DroppedPage, droppedPages, unlistPages } from '../storage/listings.ts';
import { countPagesOnSale } from '../storage/store-rows.ts';

/** The pages whose offers would go. One that the operator has excluded is no loss. */
function lossesAmong(dropped: DroppedPage[], store: Source<StoreEntry>): number[] {
  const { mayVisit } = pageFilter(store);

  return [
    ...new Set(dropped.filter(({ isLoss, url }) => isLoss && mayVisit(new URL(url))).map(({ id }) => id)),
  ];
}

async function forgetDropped(tx: Queryable, sourceId: string): Promise<void> {
  await tx.prisma.listing.deleteMany({ where: { dropped: true, feed: { sourceId } } });
}

/** Takes every page that the sitemaps have dropped off sale. */
export async function believeDroppedPages(
  tx: Queryable,
  store: Source<StoreEntry>,
  now: Date,
): Promise<void> {
  await unlistPages(tx, lossesAmong(await droppedPages(tx, store.id), store), now);
  await forgetDropped(tx, store.id);
}

/**
 * Once all of a store's sitemaps have been read, since pages move from one to another. While the loss of most of
 * them is held, they count as listed.
 */
export async function weighDroppedPages(tx: Queryable, store: Source<StoreEntry>, now: Date): Promise<void> {
  const dropped = await droppedPages(tx, store.id);
  if (dropped.some((page) => page.isUnheard)) return;

  const count = lossesAmong(dropped, store).length;
  const total = count > 0 ? await countPagesOnSale(tx, store.id) : 0;
  const observed = { count, total, of: 'product pages that its sitemaps had', patience: PATIENCE.lists };
  const verdict = await weighSweep(tx, store, { ...observed, sweep: 'unlisted' }, now);

  // An ordinary loss takes effect when the page is next due, by when its offer may have turned up at a new address.
  if (verdict === 'confirmed') await believeDroppedPages(tx, store, now);
  else if (verdict === 'ordinary' && dropped.length > 0) await forgetDropped(tx, store.id);
}
