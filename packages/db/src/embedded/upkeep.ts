import type { PGlite } from '@electric-sql/pglite';
import type { Bridge } from './bridge.ts';

/** Postgres's own autovacuum thresholds. */
const TABLE_CHORES = `
  SELECT CASE WHEN aged THEN 'VACUUM (FREEZE) ' WHEN littered THEN 'VACUUM (ANALYZE) ' ELSE 'ANALYZE ' END
         || relid::regclass AS chore
  FROM (
    SELECT relid,
           age(relfrozenxid) > 200000000 AS aged,
           n_dead_tup > 50 + 0.2 * reltuples OR n_ins_since_vacuum > 1000 + 0.2 * reltuples AS littered,
           n_mod_since_analyze > 50 + 0.1 * reltuples AND schemaname IN ('public', 'bullmq') AS changed
    FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid
    WHERE relkind IN ('r', 't')
  ) tables
  WHERE aged OR littered OR changed`;

/** The log since the last checkpoint is what a restart after a kill has to replay. */
const LOG_CHORES = `
  SELECT 'CHECKPOINT' AS chore FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > 32 * 2 ^ 20`;

const UNDEFINED_TABLE = '42P01';

/**
 * Does what a Postgres server's background processes would, since PGlite has none.
 * Each chore queues for the session by itself, so clients get their turns in between.
 */
export async function tidy(pglite: PGlite, bridge: Bridge): Promise<void> {
  for (const question of [TABLE_CHORES, LOG_CHORES]) {
    const { rows } = await bridge.alone(() => pglite.query<{ chore: string }>(question));

    for (const { chore } of rows) {
      // The sockets are read only between turns of the event loop.
      await new Promise(setImmediate);
      await bridge
        .alone(() => pglite.exec(chore))
        .catch((error: unknown) => {
          if ((error as { code?: string }).code !== UNDEFINED_TABLE) throw error;
        });
    }
  }
}
