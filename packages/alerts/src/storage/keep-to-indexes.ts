import { type Queryable, sql } from '@mannerly/db';

const TURN_OFF = sql`
  set_config('enable_seqscan', 'off', true), set_config('enable_sort', 'off', true), set_config('jit', 'off', true)`;

/**
 * For the rest of the transaction. These tables go from empty to huge faster than their statistics follow, and the
 * planner then sorts a whole backlog to take its first rows, scans for each foreign key, or spends a second compiling.
 */
export async function keepToIndexes(tx: Queryable): Promise<void> {
  await tx.query(sql`SELECT ${TURN_OFF}`);
}

/** Waits for any other worker that is claiming for this receiver. It does `keepToIndexes` in the same round trip. */
export async function lockReceiver(tx: Queryable, receiver: string): Promise<void> {
  await tx.query(
    sql`SELECT pg_advisory_xact_lock(hashtext(${`mannerly receiver ${receiver}`})), ${TURN_OFF}`,
  );
}
