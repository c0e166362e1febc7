import { randomUUID } from 'node:crypto';
import { HOUR, SECOND, systemClock } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, isDatabaseAway, isDeadlock } from '@mannerly/db';
import pLimit from 'p-limit';
import type { Lease } from './lease.ts';

/** The longest that a turn waits for the database. A refusal that it could not store has expired by then. */
const LONGEST_OUTAGE_MS = HOUR;
const RETRY_MS = SECOND / 5;

const isWorthRepeating = (error: unknown) => isDatabaseAway(error) || isDeadlock(error);

/** Waits for a database that is away. Otherwise what a site has already answered would be lost, and asked for again. */
export async function throughOutages<T>(
  attempt: () => Promise<T>,
  stopping: AbortSignal,
  isPassing: (error: unknown) => boolean = isDatabaseAway,
): Promise<T> {
  const deadline = performance.now() + LONGEST_OUTAGE_MS;

  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isPassing(error) || stopping.aborted || performance.now() > deadline) throw error;
      await systemClock.sleep(RETRY_MS, stopping);
    }
  }
}

/** For reads, and for writes that may safely be made twice. */
export function queriesThroughOutages(db: Db, stopping: AbortSignal): ReturnType<Db['through']> {
  return db.through((query) => throughOutages(query, stopping));
}

/** Single writes under the lease, which may safely be made twice. */
export function writesThroughOutages(lease: Lease, stopping: AbortSignal) {
  return (statement: Sql) => throughOutages(() => lease.write(statement), stopping, isWorthRepeating);
}

/** Transactions that commit only under the lease, and only once however often the connection breaks. */
export function commitsThroughOutages(db: Db, lease: Lease, stopping: AbortSignal) {
  // The lane remembers only its last commit's id, so a second commit must not overtake one that is in doubt.
  const oneAtATime = pLimit(1);

  return function commit<T>(work: (tx: Queryable) => Promise<T>): Promise<T> {
    const commitId = randomUUID();
    let written: { result: T } | undefined;

    async function attempt() {
      // A connection that broke during COMMIT leaves open whether it went through.
      if (written && (await lease.lastCommit()) === commitId) return written.result;

      return db.transaction(async (tx) => {
        const result = await work(tx);
        // Last, because it locks the lane against renewals until the commit.
        await lease.check(tx, commitId);
        written = { result };

        return result;
      });
    }

    return oneAtATime(() => throughOutages(attempt, stopping, isWorthRepeating));
  };
}
