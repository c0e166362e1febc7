import { type Queryable, sql } from '@mannerly/db';

/**
 * For the rest of the transaction. These tables go from empty to huge faster than their statistics follow, and the
 * planner then sorts a whole backlog to take its first rows, scans for each foreign key, or spends a second compiling.
 */
export async function keepToIndexes(tx: Queryable): Promise<void> {
  await tx.query(sql`
    SELECT set_config(name, 'off', true) FROM unnest(ARRAY['enable_seqscan', 'enable_sort', 'jit']) AS name`);
}
