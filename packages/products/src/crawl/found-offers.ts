import type { Queryable } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import { type Change, type SeenOffer, isImplausible } from '../offers/change.ts';
import { addressOf, offersOfPage } from '../offers/identity.ts';
import { compareOffers, storeChanges } from '../offers/save-offers.ts';
import { type Store, pageFilter } from '../shops/store.ts';
import { forwardOffers } from '../storage/offer-keys.ts';
import { seeAgain, withdrawPages } from '../storage/offers.ts';
import { rereadSoon } from '../storage/visit-times.ts';
import { type PageNews, type Verdict, weighPages } from './page-sweeps.ts';
import type { Finding, PageVisit } from './visit.ts';

function offersRead(store: Store, visits: PageVisit[]): SeenOffer[] {
  const { mayEnter } = pageFilter(store);

  return visits.flatMap(({ page, finding }) => {
    if (finding.kind !== 'product') return [];

    // Some shops name their home page, or another site, as the canonical address of every page.
    const named = URL.parse(finding.canonical ?? '');
    const canonical = named && mayEnter(named) ? named.href : null;

    return offersOfPage({ id: page.id, url: finding.url, canonical }, finding.offers);
  });
}

/** Those that most of a page's offers show. One size selling out says nothing about the store. */
function commonDoubts(changes: Change[], which: 'doubt' | 'heldDoubt') {
  return [...groupBy(changes, (change) => change[which])]
    .filter(([, some]) => 2 * some.length > changes.length)
    .map(([doubt]) => doubt);
}

function newsOf(visits: PageVisit[], changes: Change[]): PageNews[] {
  const changesOf = groupBy(changes, (change) => change.offer.pageId);

  return visits
    .filter(({ page, finding }) => page.onSale && ['product', 'same', 'gone'].includes(finding.kind))
    .map(({ page, finding }) => {
      const own = changesOf.get(page.id) ?? [];

      return {
        pageId: page.id,
        shows: new Set(finding.kind === 'gone' ? ['gone' as const] : commonDoubts(own, 'doubt')),
        showed: new Set([page.goneSince && ('gone' as const), ...commonDoubts(own, 'heldDoubt')]),
      };
    });
}

function isBelieved(verdict: Verdict | undefined, isRepeated: boolean, isPlausible: boolean): boolean {
  return (
    verdict === 'all' || (verdict === 'plausible' && isPlausible) || (verdict === 'repeated' && isRepeated)
  );
}

/** The offer of a page that now leads to another listed page is known again when that one is next read. */
async function followMoves(tx: Queryable, store: Store, visits: PageVisit[], now: Date): Promise<void> {
  const moves = visits.flatMap(({ page, finding }) =>
    finding.kind === 'moved' && page.onSale
      ? { pageId: page.id, url: finding.to, to: addressOf(finding.to) }
      : [],
  );
  if (moves.length === 0) return;

  await forwardOffers(tx, moves);
  await rereadSoon(
    tx,
    store.id,
    moves.map(({ url }) => url),
    now,
  );
}

/** Stores, holds or withdraws the offers of a batch's pages. */
export async function saveFoundOffers(tx: Queryable, store: Store, visits: PageVisit[], now: Date) {
  const idsOf = (...kinds: Finding['kind'][]) =>
    visits.filter(({ finding }) => kinds.includes(finding.kind)).map(({ page }) => page.id);

  const read = offersRead(store, visits);
  const readAgain = await seeAgain(tx, { pageIds: idsOf('same') }, now);
  const changes = await compareOffers(tx, store.id, [...read, ...readAgain], now);

  const pages = newsOf(visits, changes);
  const visitedIds = visits.map(({ page }) => page.id);
  const { verdicts, tallies } = await weighPages({ tx, store, pages, visitedIds, now });

  const isHeld = (change: Change) =>
    change.doubt !== null &&
    !isBelieved(verdicts[change.doubt] ?? 'plausible', change.isRepeated, !isImplausible(change));
  const gone = pages
    .filter(({ shows, showed }) => shows.has('gone') && isBelieved(verdicts.gone, showed.has('gone'), true))
    .map(({ pageId }) => pageId);
  const keys = new Set(changes.map(({ offer }) => offer.key));

  await storeChanges(tx, store.id, changes, isHeld, now);
  await withdrawPages(tx, [...idsOf('product', 'moved', 'unlisted'), ...gone], now, [...keys]);
  await followMoves(tx, store, visits, now);

  const pagesOf = (some: Change[]) => new Set(some.map(({ offer }) => offer.pageId));
  const withOffers = new Set(read.filter(({ key }) => keys.has(key)).map(({ pageId }) => pageId));

  return {
    changedPages: pagesOf(changes.filter((change) => change.repriced)),
    heldPages: pagesOf(changes.filter(isHeld)),
    copies: new Set(idsOf('product').filter((id) => !withOffers.has(id))),
    tallies,
  };
}
