import { createHash } from 'node:crypto';
import { type Queryable, sql } from '@mannerly/db';
import { noteHealth } from '@mannerly/polling';
import { type SeenOffer, saveOffers } from '../offers/save-offers.ts';
import { confirmPages } from '../offers/confirm.ts';
import { withdrawPages } from '../offers/withdraw.ts';
import type { Store } from '../store/store.ts';
import { pageAfter } from './page-after.ts';
import { forgetRedirects, savePages } from './pages.ts';
import { isLastmodHonest } from './revisit.ts';
import { STOPPED_READING, hasStoppedReading, unreadInARow } from './unreadable.ts';
import type { Finding, Visit } from './visit.ts';
import { isOutage, settleGonePages } from './withdrawal.ts';

/** Each new piece of evidence about lastmod makes the earlier ones count this much. */
const LASTMOD_MEMORY = 0.98;

function seenOffers({ page, finding }: Visit): SeenOffer[] {
  if (finding.kind !== 'product') return [];

  return finding.offers.map((offer) => {
    const url = offer.url ?? finding.url;
    // Variants are known by their own address, since a sitemap may list each of them as a page.
    const variant = () =>
      createHash('sha1')
        .update(`${url} ${offer.sku ?? offer.gtin ?? offer.name}`)
        .digest('base64url');

    return { ...offer, url, pageId: page.id, key: finding.offers.length === 1 ? String(page.id) : variant() };
  });
}

function hasStoppedRedirecting({ page, finding }: Visit): boolean {
  return (
    page.finalUrl !== null &&
    (finding.kind === 'unlisted' || (finding.kind === 'product' && finding.url === page.url))
  );
}

/** A visit shows whether the lastmod that moved before it had meant anything. */
function lastmodRecord(store: Store, read: Visit[], changedPages: Set<number | null>) {
  let { lastmodHits, lastmodMisses } = store;

  for (const { page } of read) {
    if (!page.lastmodMoved || page.intervalS === null) continue;

    const wasRight =
      changedPages.has(page.id) || (page.changedAt !== null && page.changedAt >= page.lastmod!);
    lastmodHits = lastmodHits * LASTMOD_MEMORY + Number(wasRight);
    lastmodMisses = lastmodMisses * LASTMOD_MEMORY + Number(!wasRight);
  }

  return { lastmodHits, lastmodMisses };
}

/** Stores what a batch of visits found, in one transaction. Answers with the store as it then stands. */
export async function saveBatch(
  tx: Queryable,
  store: Store,
  { visits, tookMs, now }: { visits: Visit[]; tookMs: number; now: Date },
): Promise<Store> {
  const found = (...kinds: Finding['kind'][]) => visits.filter((visit) => kinds.includes(visit.finding.kind));
  const idsOf = (some: Visit[]) => some.map((visit) => visit.page.id);
  const read = found('product', 'same');

  const seen = visits.flatMap(seenOffers);
  const changes = await saveOffers(tx, store, seen, now);
  const changedPages = new Set(changes.map((change) => change.pageId));
  const heldPages = new Set(changes.filter((change) => change.held).map((change) => change.pageId));

  await withdrawPages(
    tx,
    idsOf(found('product', 'moved', 'unlisted')),
    now,
    seen.map((offer) => offer.key),
  );
  await confirmPages(tx, store, idsOf(found('same')), now);

  const storeHasProducts = store.lastProductAt !== null || read.length > 0;
  const trustsLastmod = isLastmodHonest(store);
  const pages = visits.flatMap(
    (visit) =>
      pageAfter(visit, {
        now,
        changed: changedPages.has(visit.page.id),
        held: heldPages.has(visit.page.id),
        trustsLastmod,
        storeHasProducts,
      }) ?? [],
  );
  await savePages(tx, pages);
  await forgetRedirects(tx, idsOf(visits.filter(hasStoppedRedirecting)));

  const goneIds = new Set(idsOf(found('gone')));
  const gone = pages.filter((page) => goneIds.has(page.id) && page.intervalS !== null);
  const asked = visits.filter((visit) => visit.askedAt).length;
  const msPerPage = tookMs / asked;

  const after: Store = {
    ...store,
    ...lastmodRecord(store, read, changedPages),
    goneInARow: await settleGonePages(tx, store, { gone, readProduct: read.length > 0, now }),
    unreadInARow: unreadInARow(store.unreadInARow, visits),
    lastProductAt: read.length > 0 ? now : store.lastProductAt,
    ...(asked > 0 && {
      visits: store.visits + asked,
      lastVisitAt: now,
      msPerPage: 0.8 * (store.msPerPage ?? msPerPage) + 0.2 * msPerPage,
    }),
  };

  await tx.query(sql`
    UPDATE stores
    SET visits = ${after.visits}, ms_per_page = ${after.msPerPage}, last_visit_at = ${after.lastVisitAt},
        last_product_at = ${after.lastProductAt}, gone_in_a_row = ${after.goneInARow},
        failures_in_a_row = ${after.failuresInARow}, unread_in_a_row = ${after.unreadInARow},
        lastmod_hits = ${after.lastmodHits}, lastmod_misses = ${after.lastmodMisses}
    WHERE source_id = ${store.id}`);

  if (isOutage(after.goneInARow))
    await noteHealth(tx, store.id, 'its product pages are all gone at once', now);
  else if (hasStoppedReading(after.unreadInARow)) await noteHealth(tx, store.id, STOPPED_READING, now);
  else if (store.blindSince && read.length > 0) await noteHealth(tx, store.id, null, now);

  return after;
}
