import { type Db, type Queryable, sql } from '@mannerly/db';

/** Offers or products for one transaction. On the embedded database every visitor waits for it, so there it is short. */
export const bulkSize = ({ embedded }: Pick<Db, 'embedded'>) => (embedded ? 100 : 500);

/**
 * Holds a lock that others may share until the transaction ends. It also keeps the planner to indexes, since an import
 * fills these tables faster than their statistics follow, and each batch would then scan them whole.
 */
export async function shareLock(tx: Queryable, name: string): Promise<void> {
  await tx.query(sql`
    SELECT pg_advisory_xact_lock_shared(hashtext(${`mannerly ${name}`})), set_config('enable_seqscan', 'off', true)`);
}
