import { DAY, after } from '@mannerly/platform';
import type { Db, Prisma, Queryable } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import { type Doubt, type SeenOffer, isImplausible } from '../offers/change.ts';
import { HELD_PER_WRITE, believeHeld } from '../offers/held-offers.ts';
import { compareOffers, storeChanges } from '../offers/save-offers.ts';
import { PATIENCE, DOUBTS, weighSweep } from '../offers/sweeps.ts';
import type { StoreEntry } from '../shops/entry.ts';
import { storesAt } from '../shops/store.ts';
import { withdrawCrawled } from '../storage/store-rows.ts';

// A catalog is stored in pieces, and only its end shows whether it made a sweeping change. So doubtful prices are
// held as they come, and believed afterwards.

export interface Importing {
  source: Source<StoreEntry>;
  /** Runs one short transaction. */
  commit: Db['transaction'];
  /** The most offers that one of them stores. */
  perCommit: number;
  now: Date;
}

/** What some rows of a catalog came to. */
export interface RowsStored {
  offers: number;
  /** Those that were stored before. */
  known: number;
  held: { id: number; doubt: Doubt; implausible: boolean }[];
}

/** What one page came to, in the pass over a catalog's pages that began at `startedAt`. */
export interface PageResult {
  startedAt: number;
  page: number;
  pieces: RowsStored[];
  faults: string[];
  isDamaged: boolean;
}

/** An offer that a damaged catalog has lacked for this long is gone after all. */
const LONGEST_DOUBT_MS = 3 * DAY;

export async function storeRows(
  tx: Queryable,
  { source, now }: Importing,
  offers: SeenOffer[],
): Promise<RowsStored> {
  const changes = await compareOffers(tx, source.id, offers, now);
  await storeChanges(tx, source.id, changes, ({ doubt }) => doubt !== null, now);

  return {
    offers: changes.length,
    known: changes.filter(({ before }) => before).length,
    held: changes.flatMap((change) =>
      change.doubt ? { id: change.before!.id, doubt: change.doubt, implausible: isImplausible(change) } : [],
    ),
  };
}

export const countOf = (pieces: RowsStored[], field: 'offers' | 'known') =>
  pieces.reduce((sum, piece) => sum + piece[field], 0);

/** Answers whether some prices stay held as a sweep. */
export async function settlePrices(
  { source, commit, now }: Importing,
  pieces: RowsStored[],
): Promise<boolean> {
  let isHeld = false;

  for (const sweep of DOUBTS) {
    const held = pieces.flatMap((piece) => piece.held.filter(({ doubt }) => doubt === sweep));
    const observed = {
      sweep,
      count: held.length,
      total: countOf(pieces, 'known'),
      of: 'offers in its catalog',
    };
    const verdict = await commit((tx) => weighSweep(tx, source, observed, now));

    isHeld ||= verdict === 'held';
    if (verdict === 'held') continue;

    const ids = held.filter(({ implausible }) => verdict === 'confirmed' || !implausible).map(({ id }) => id);
    for (let at = 0; at < ids.length; at += HELD_PER_WRITE) {
      const where = { id: { in: ids.slice(at, at + HELD_PER_WRITE) } };
      await commit((tx) => believeHeld(tx, source.id, where, () => true, now));
    }
  }

  return isHeld;
}

function unlistedSince(sourceId: string, time: Date): Prisma.OfferWhereInput {
  const heldBefore = [{ heldAt: null }, { heldAt: { lt: time } }];

  return { sourceId, withdrawnAt: null, pageId: null, seenAt: { lt: time }, OR: heldBefore };
}

/** Takes off sale what the catalog has not listed since that time, and answers with how many. */
export async function withdrawUnlisted(
  tx: Queryable,
  sourceId: string,
  since: Date,
  now: Date,
): Promise<number> {
  const where = unlistedSince(sourceId, since);

  return (await tx.prisma.offer.updateMany({ where, data: { withdrawnAt: now } })).count;
}

/**
 * Ends a read of a catalog. One that `isDamaged` may only seem to lack an offer, so it withdraws nothing yet.
 * A product can slip between two pages while they are read, so it must have been missing since `previousAt` too.
 */
export async function settleCatalog(
  importing: Importing,
  pieces: RowsStored[],
  isDamaged: boolean,
  { startedAt, previousAt } = { startedAt: importing.now, previousAt: importing.now },
) {
  const { source, commit, now } = importing;
  const holdsPrices = await settlePrices(importing, pieces);

  return commit(async (tx) => {
    const count = await tx.prisma.offer.count({ where: unlistedSince(source.id, startedAt) });
    const total = count + countOf(pieces, 'offers');
    const observed = { count, total, of: 'offers that its catalog had', patience: PATIENCE.lists };
    const verdict = await weighSweep(tx, source, { ...observed, sweep: 'unlisted' }, startedAt);

    // What was crawled at this shop, under this id or another, would be listed twice.
    const stores = await storesAt(tx, [source.host]);
    const crawledIds = stores
      .filter(({ id, config }) => id === source.id || !config.catalog)
      .map(({ id }) => id);
    let withdrawn = await withdrawCrawled(tx, crawledIds, now);

    const missingSince = isDamaged ? after(now, -LONGEST_DOUBT_MS) : previousAt;
    const since = verdict === 'ordinary' ? missingSince : startedAt;
    if (verdict !== 'held' && count > 0) withdrawn += await withdrawUnlisted(tx, source.id, since, now);

    const warnings = [
      verdict === 'held' && `it lacks ${count} offers that it had, so it may be cut short`,
      holdsPrices && 'most of its offers have changed at once, and are held until a later read agrees',
    ];

    return { withdrawn, warnings: warnings.filter((warning) => warning !== false) };
  });
}
