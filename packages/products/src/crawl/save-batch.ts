import type { Queryable } from '@mannerly/db';
import { addHabits } from '@mannerly/page-reader';
import { noteHealth } from '@mannerly/polling';
import type { Store } from '../shops/store.ts';
import { forgetRedirects, savePages } from '../storage/pages.ts';
import { saveFoundOffers } from './found-offers.ts';
import { pageAfter } from './page-after.ts';
import { isLastmodHonest } from './revisit.ts';
import { hasStoppedReading, unreadInARow, whyUnread } from './unreadable.ts';
import { type PageVisit, readerOf } from './visit.ts';

const COPY = { kind: 'copy', problem: 'it is a copy of another page' } as const;

/** Each new piece of evidence about lastmod makes the earlier ones count this much. */
const LASTMOD_MEMORY = 0.98;

function hasStoppedRedirecting({ page, finding }: PageVisit): boolean {
  return (
    page.finalUrl !== null &&
    (finding.kind === 'unlisted' || (finding.kind === 'product' && finding.url === page.url))
  );
}

/** A visit shows whether the lastmod that moved before it had meant anything. */
function lastmodRecord(store: Store, read: PageVisit[], changedPages: Set<number | null>) {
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
  { visits, tookMs, now }: { visits: PageVisit[]; tookMs: number; now: Date },
): Promise<Store> {
  const read = visits.filter(({ finding }) => finding.kind === 'product' || finding.kind === 'same');
  const { changedPages, heldPages, copies, tallies } = await saveFoundOffers(tx, store, visits, now);

  const circumstances = {
    now,
    trustsLastmod: isLastmodHonest(store),
    storeHasProducts: store.lastProductAt !== null || read.length > 0,
    reader: readerOf(store),
  };
  const pages = visits.flatMap((visit) => {
    const { id } = visit.page;
    const news = { changed: changedPages.has(id), held: heldPages.has(id) };

    return (
      pageAfter(copies.has(id) ? { ...visit, finding: COPY } : visit, { ...circumstances, ...news }) ?? []
    );
  });
  await savePages(tx, pages);
  await forgetRedirects(
    tx,
    visits.filter(hasStoppedRedirecting).map((visit) => visit.page.id),
  );

  const asked = visits.filter((visit) => visit.askedAt).length;
  const msPerPage = tookMs / asked;
  const habits = visits.flatMap(({ finding }) => (finding.kind === 'product' ? [finding.habits] : []));
  const learned = {
    ...lastmodRecord(store, read, changedPages),
    habits: addHabits(store.habits, habits),
    failuresInARow: store.failuresInARow,
    unreadInARow: unreadInARow(store.unreadInARow, visits),
    lastProductAt: read.length > 0 ? now : store.lastProductAt,
    ...(tallies && { tallies }),
    ...(asked > 0 && {
      visits: store.visits + asked,
      lastVisitAt: now,
      msPerPage: 0.8 * (store.msPerPage ?? msPerPage) + 0.2 * msPerPage,
    }),
  };
  await tx.prisma.store.updateMany({ where: { sourceId: store.id }, data: learned });

  if (hasStoppedReading(learned.unreadInARow))
    await noteHealth(tx, store.id, whyUnread(visits.some(({ finding }) => finding.kind === 'consent')), now);
  else if (store.blindSince && read.length > 0) await noteHealth(tx, store.id, null, now);

  return { ...store, ...learned };
}
