import { InputError, type Log, type Settings, messageOf } from '@mannerly/config';
import pg from 'pg';
import type { PrismaClient } from './generated/client.ts';
import { migrate } from './migrate.ts';
import { type Queryable, queryable } from './sql.ts';

export interface Db extends Queryable {
  /** For ordinary queries. It loads on first use, so a process that runs only hot paths never pays for it. */
  prisma(): Promise<PrismaClient>;
  /**
   * Keep it short, and query only through `tx` inside it: the embedded database has one connection,
   * so everyone else waits, and a query on the pool would wait for ever.
   */
  transaction<T>(work: (tx: Queryable) => Promise<T>): Promise<T>;
  /** How another client, such as BullMQ, reaches the same database. */
  connection: pg.PoolConfig;
  embedded: boolean;
  close(): Promise<void>;
}

async function inTransaction<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  let broken = false;

  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');

    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => (broken = true));
    throw error;
  } finally {
    client.release(broken);
  }
}

async function loadPrisma(pool: pg.Pool): Promise<PrismaClient> {
  const [{ PrismaClient }, { PrismaPg }] = await Promise.all([
    import('./generated/client.ts'),
    import('@prisma/adapter-pg'),
  ]);

  return new PrismaClient({ adapter: new PrismaPg(pool) });
}

/** Connects and brings the schema up to date. */
export async function openDb(settings: Pick<Settings, 'databaseUrl' | 'dataDir'>, log: Log): Promise<Db> {
  if (!settings.databaseUrl) throw new InputError('Set DATABASE_URL.');

  const connection = { connectionString: settings.databaseUrl };
  const pool = new pg.Pool({ ...connection, max: 10 });
  let prisma: Promise<PrismaClient> | undefined;

  pool.on('error', (err) => log.warn({ err }, 'lost an idle database connection'));
  // The query in progress reports the failure; without a listener it would also end the process.
  pool.on('connect', (client) => client.on('error', () => {}));

  try {
    await pool.query('SELECT 1').catch((error: unknown) => {
      throw new InputError(`Cannot reach the database that DATABASE_URL names: ${messageOf(error)}`);
    });
    await inTransaction(pool, migrate);
  } catch (error) {
    await pool.end();
    throw error;
  }

  return {
    ...queryable(pool),
    prisma: () => (prisma ??= loadPrisma(pool)),
    transaction: (work) => inTransaction(pool, (client) => work(queryable(client))),
    connection,
    embedded: false,
    async close() {
      await (await prisma)?.$disconnect();
      await pool.end();
    },
  };
}
