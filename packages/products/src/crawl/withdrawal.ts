import { DAY, MINUTE, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { withdrawPages } from '../offers/withdraw.ts';
import type { Store } from '../store/store.ts';
import type { Page } from './pages.ts';

/** This many product pages gone in a row, with none read between them, is an outage rather than a clear-out. */
const OUTAGE_PAGES = 5;
/** A product page read this recently shows that the store itself is up. */
const RECENTLY_MS = 10 * MINUTE;
/** A store that has been gone for this long is not coming back. */
const LONGEST_OUTAGE_MS = 7 * DAY;

export function isOutage(goneInARow: number): boolean {
  return goneInARow >= OUTAGE_PAGES;
}

async function hasOffersOutside(tx: Queryable, store: Store, pageIds: number[]): Promise<boolean> {
  const others = await tx.query(sql`
    SELECT FROM offers WHERE source_id = ${store.id} AND withdrawn_at IS NULL AND page_id <> ALL(${pageIds}) LIMIT 1`);

  return others.length > 0;
}

/**
 * Withdraws the offers of product pages found gone, unless the whole store seems to be. The first few of
 * an outage look like any others, so they are put back once it shows. Answers with the new count in a row.
 */
export async function settleGonePages(
  tx: Queryable,
  store: Store,
  batch: { gone: Page[]; readProduct: boolean; now: Date },
): Promise<number> {
  const { gone, readProduct, now } = batch;
  const ids = (pages: Page[]) => pages.map((page) => page.id);

  if (readProduct) {
    if (isOutage(store.goneInARow)) {
      // It was a clear-out after all, at least for the pages that were missing a moment ago.
      const justNow = await tx.query<Page>(sql`
        SELECT id FROM pages
        WHERE source_id = ${store.id} AND outcome = 'gone' AND visited_at > ${after(now, -RECENTLY_MS)}`);
      await withdrawPages(tx, ids(justNow), now);
    }
    await withdrawPages(tx, ids(gone), now);

    return 0;
  }

  // Gone both before and after the store was last seen up, or for longer than any outage.
  const lastUp = store.lastProductAt ?? now;
  const isCertain = (page: Page) =>
    page.goneSince! <= lastUp || page.goneSince! < after(now, -LONGEST_OUTAGE_MS);
  const doubtful = gone.filter((page) => !isCertain(page));
  await withdrawPages(tx, ids(gone.filter(isCertain)), now);
  if (doubtful.length === 0) return store.goneInARow;

  const inARow = store.goneInARow + doubtful.filter((page) => page.goneSince === page.visitedAt).length;
  const isWholeStore = inARow > 1 && !(await hasOffersOutside(tx, store, ids(doubtful)));

  if (!isOutage(inARow) && !isWholeStore) {
    await withdrawPages(tx, ids(doubtful), now);
    return inARow;
  }

  if (!isOutage(store.goneInARow)) {
    await tx.query(sql`
      UPDATE offers SET withdrawn_at = NULL FROM pages
      WHERE pages.id = page_id AND pages.source_id = ${store.id} AND gone_since > ${lastUp} AND withdrawn_at >= gone_since`);
  }

  return Math.max(inARow, OUTAGE_PAGES);
}
