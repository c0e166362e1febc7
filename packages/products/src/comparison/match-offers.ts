import type { Db } from '@mannerly/db';
import { systemClock } from '@mannerly/platform';
import { bulkSize } from '../storage/bulk.ts';
import { matchBatch } from './placing/batch.ts';
import { besideOtherWorkers, whileGrouping } from './regroup.ts';
import { catchUpIndex, isIndexBehind } from './search/indexing.ts';

/** Batches in flight in one process, so that it works on one while Postgres works on the others. */
const AT_ONCE = 3;
const LOOK_AGAIN_MS = 100;

const placeInLine = (db: Db, id: 'asc' | 'desc') => db.prisma.unmatchedOffer.findFirst({ orderBy: { id } });

/**
 * Groups the offers that are new or newly described, and brings the search index up to date, until nothing waits or the
 * signal fires. The two take turns, so that a large import does not hold back other stores' prices. False if it found
 * nothing to do.
 */
export async function matchWaitingOffers(db: Db, now: Date, signal?: AbortSignal): Promise<boolean> {
  if (!(await placeInLine(db, 'asc')) && !(await isIndexBehind(db, now))) return false;

  const size = bulkSize(db);
  const index = () => besideOtherWorkers(db, (tx) => catchUpIndex(tx, now, size));

  async function takeTurns(): Promise<boolean> {
    const isOfferWaiting = await matchBatch(db, size, now);

    // An offer that moves changes two products.
    return ((await index()) && (await index())) || isOfferWaiting;
  }

  async function drain(): Promise<void> {
    while (!signal?.aborted && (await takeTurns()));
  }

  if (await takeTurns()) {
    const drains = Array.from({ length: db.embedded ? 1 : AT_ONCE }, drain);
    await Promise.allSettled(drains);
    await Promise.all(drains);
    // What one of them passed over while another held it.
    await drain();
  }

  return true;
}

/** For a command that has stored offers. It also waits for those of them that a running worker has taken. */
export async function finishMatching(db: Db, now: Date, signal?: AbortSignal): Promise<void> {
  const last = (await placeInLine(db, 'desc'))?.id ?? 0;
  await matchWaitingOffers(db, now, signal);

  while (!signal?.aborted && ((await placeInLine(db, 'asc'))?.id ?? Infinity) <= last) {
    await systemClock.sleep(LOOK_AGAIN_MS, signal);
    await matchWaitingOffers(db, now, signal);
  }

  await whileGrouping(db, (tx) => catchUpIndex(tx, now, bulkSize(db)));
}
