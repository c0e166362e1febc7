import type { Log } from '@mannerly/platform';
import pLimit from 'p-limit';
import type pg from 'pg';
import { migrate, missingMigrations } from './migrate.ts';
import { type DbSettings, connect, inTransaction } from './pool.ts';
import { type OpenPrisma, loadPrisma } from './prisma.ts';
import { schemaPool } from './schema-pool.ts';
import { type Queryable, type SqlRunner, sqlRunner } from './sql.ts';

export interface Db extends Queryable {
  /**
   * Keep it short, and query only through `tx` inside it: the embedded database has one connection,
   * so everyone else waits, and a query on the pool would wait for ever.
   */
  transaction<T>(work: (tx: Queryable) => Promise<T>): Promise<T>;
  /**
   * For work that keeps this process busy. On the embedded database it takes turns with the process's transactions,
   * because one that waits for the process keeps every other client waiting too. Never call it inside one.
   */
  betweenTransactions: <T>(work: () => T | Promise<T>) => Promise<T>;
  /** The same database with every query passed through `run`, which may repeat it. */
  through(run: <T>(query: () => Promise<T>) => Promise<T>): Queryable & Pick<Db, 'embedded'>;
  /** Goes ahead of the queries that are waiting for a connection. For a rare write that a crash must not lose. */
  urgent: SqlRunner;
  /** How another client, such as BullMQ, reaches the same database. */
  connection: pg.PoolConfig;
  /** Set behind a pooler, where such a client needs this pool to keep to its own schema. */
  poolInSchema: ((schema: string, config: pg.PoolConfig) => pg.Pool) | null;
  embedded: boolean;
  close(): Promise<void>;
}

/** Connects and brings the schema up to date. */
export async function openDb(settings: DbSettings, log: Log): Promise<Db> {
  // Prisma loads while the embedded database starts.
  const [connected, openPrisma] = await Promise.all([connect(settings, log), loadPrisma()]);
  const { pool, reserve, pooler } = connected;
  const embedded = connected.embedded !== null;
  // The embedded database's clients share one session, and a pooler's several, in which their statements' names would clash.
  const keepsPlans = !embedded && !pooler;

  try {
    // Most starts have nothing to apply, and those take no lock.
    if ((await missingMigrations(pool)).length > 0) await inTransaction(pool, migrate);
  } catch (error) {
    await connected.close();
    throw error;
  }

  const prisma = openPrisma(pool, pooler?.eachTransaction);
  const onPool = sqlRunner(pool, keepsPlans);
  const inTurn = pLimit(embedded ? 1 : Infinity);

  return {
    ...onPool,
    prisma: prisma.models,
    transaction: (work) =>
      inTurn(() =>
        prisma.transaction((models, connection) =>
          work({
            prisma: models,
            query: async (statement) => sqlRunner(await connection(), keepsPlans).query(statement),
          }),
        ),
      ),
    betweenTransactions: inTurn,
    through(run) {
      let models: OpenPrisma['models'] | undefined;

      return {
        embedded,
        query: (statement) => run(() => onPool.query(statement)),
        // Extending the client has a cost, and many callers only run SQL.
        get prisma() {
          return (models ??= prisma.through(run));
        },
      };
    },
    urgent: {
      query: (statement) =>
        sqlRunner(reserve.totalCount > 0 || pool.idleCount === 0 ? reserve : pool).query(statement),
    },
    connection: connected.connection,
    poolInSchema: pooler && ((schema, config) => schemaPool(pooler, schema, config)),
    embedded,
    async close() {
      await prisma.close();
      await connected.close();
    },
  };
}
