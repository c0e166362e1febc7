import { randomUUID } from 'node:crypto';
import { HOUR, SECOND, systemClock } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, isDatabaseAway, isDeadlock } from '@mannerly/db';
import type { Lease } from './lease.ts';

/** After this long, a first refusal has run its course anyway. */
const LONGEST_OUTAGE_MS = HOUR;
const RETRY_MS = SECOND / 5;

const isWorthRepeating = (error: unknown) => isDatabaseAway(error) || isDeadlock(error);

/** Waits for a database that is away. Otherwise what a site has already answered would be lost, and asked for again. */
export async function patiently<T>(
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
export function patientQueries(db: Db, stopping: AbortSignal): Queryable {
  return db.through((query) => patiently(query, stopping));
}

/** Single writes under the lease, which may safely be made twice. */
export function patientWrites(lease: Lease, stopping: AbortSignal) {
  return (statement: Sql) => patiently(() => lease.write(statement), stopping, isWorthRepeating);
}

/** Transactions that commit only under the lease, and only once however often the connection breaks. */
export function patientCommits(db: Db, lease: Lease, stopping: AbortSignal) {
  let line: Promise<unknown> = Promise.resolve();

  return function commit<T>(work: (tx: Queryable) => Promise<T>): Promise<T> {
    const mark = randomUUID();
    let written: { result: T } | undefined;

    async function attempt() {
      // A connection that broke during COMMIT leaves open whether it went through.
      if (written && (await lease.lastCommit()) === mark) return written.result;

      return db.transaction(async (tx) => {
        const result = await work(tx);
        // Last, because it locks the lane against renewals until the commit.
        await lease.fence(tx, mark);
        written = { result };

        return result;
      });
    }

    // One at a time, so that no other commit's mark can hide this one's.
    const done = line.then(() => patiently(attempt, stopping, isWorthRepeating));
    line = done.catch(() => {});

    return done;
  };
}
