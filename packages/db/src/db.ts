import type { Log } from '@mannerly/platform';
import type pg from 'pg';
import type { PrismaClient } from './generated/client.ts';
import { migrate, missingMigrations } from './migrate.ts';
import { type DbSettings, connect, inTransaction } from './pool.ts';
import { type Queryable, queryable } from './sql.ts';

export interface Db extends Queryable {
  /** For ordinary queries. It loads on first use, so a process that runs only hot paths never pays for it. */
  prisma(): Promise<PrismaClient>;
  /**
   * Keep it short, and query only through `tx` inside it: the embedded database has one connection,
   * so everyone else waits, and a query on the pool would wait for ever.
   */
  transaction<T>(work: (tx: Queryable) => Promise<T>): Promise<T>;
  /** Goes ahead of the queries that are waiting for a connection. For a rare write that a crash must not lose. */
  urgent: Queryable;
  /** How another client, such as BullMQ, reaches the same database. */
  connection: pg.PoolConfig;
  embedded: boolean;
  close(): Promise<void>;
}

async function loadPrisma(pool: pg.Pool): Promise<PrismaClient> {
  const [{ PrismaClient }, { PrismaPg }] = await Promise.all([
    import('./generated/client.ts'),
    import('@prisma/adapter-pg'),
  ]);

  return new PrismaClient({ adapter: new PrismaPg(pool) });
}

/** Connects and brings the schema up to date. */
export async function openDb(settings: DbSettings, log: Log): Promise<Db> {
  const connected = await connect(settings, log);
  const { pool, reserve } = connected;
  // The embedded database's clients share one session, in which their statements' names would clash.
  const keepsPlans = connected.embedded === null;
  let prisma: Promise<PrismaClient> | undefined;

  try {
    // Most starts have nothing to apply, and those take no lock.
    if ((await missingMigrations(pool)).length > 0) await inTransaction(pool, migrate);
  } catch (error) {
    await connected.close();
    throw error;
  }

  return {
    ...queryable(pool, keepsPlans),
    prisma: () => (prisma ??= loadPrisma(pool)),
    transaction: (work) => inTransaction(pool, (client) => work(queryable(client, keepsPlans))),
    urgent: {
      query: (statement) =>
        queryable(reserve.totalCount > 0 || pool.idleCount === 0 ? reserve : pool).query(statement),
    },
    connection: connected.connection,
    embedded: connected.embedded !== null,
    async close() {
      await (await prisma)?.$disconnect();
      await connected.close();
    },
  };
}
