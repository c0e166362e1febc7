import { InputError, type Log, SECOND, type Settings, messageOf } from '@mannerly/platform';
import pg from 'pg';
import { type EmbeddedDatabase, attachEmbedded } from './embedded/attach.ts';
import { FOR_VISITORS } from './embedded/line.ts';
import { type Server, findServer } from './server.ts';

export type DbSettings = Pick<Settings, 'databaseUrl' | 'databaseConnections' | 'dataDir' | 'env'> & {
  /** People wait for these queries, so the embedded database takes them before the bots'. */
  servesVisitors?: boolean | undefined;
};

/** Longer than the gap between two rounds of polls. A new connection costs a server process, and all its plans. */
const KEPT_IDLE_MS = 90 * SECOND;

export interface Connected extends Server {
  pool: pg.Pool;
  /** One more connection, for what must not wait behind the pool's queue. */
  reserve: pg.Pool;
  embedded: EmbeddedDatabase | null;
  close(): Promise<void>;
}

function unreachable(error: unknown): never {
  throw new InputError(`Cannot reach the database that DATABASE_URL names: ${messageOf(error)}`);
}

/** A pool on the server that DATABASE_URL names, else on the embedded database. */
export async function connect(settings: DbSettings, log: Log): Promise<Connected> {
  const embedded = settings.databaseUrl ? null : await attachEmbedded(settings.dataDir, log);
  const { connection, pooler } = embedded
    ? { connection: embedded.connection, pooler: null }
    : await findServer(settings.databaseUrl!, settings.env).catch(unreachable);
  const named = embedded && settings.servesVisitors && { application_name: FOR_VISITORS };

  function openPool(size: pg.PoolConfig): pg.Pool {
    const opened = new pg.Pool({ ...connection, ...named, ...size });

    opened.on('error', (err) => log.warn({ err }, 'lost an idle database connection'));
    // The query in progress reports the failure; without a listener it would also end the process.
    opened.on('connect', (client) => client.on('error', () => {}));

    return opened;
  }

  const pool = openPool({ max: settings.databaseConnections, idleTimeoutMillis: KEPT_IDLE_MS });
  const reserve = openPool({ max: 1, idleTimeoutMillis: 0 });

  // Connected as soon as queries start to queue, so that it is ready when it is needed.
  pool.on('acquire', () => {
    if (pool.waitingCount > 0 && reserve.totalCount === 0) reserve.query('SELECT 1').catch(() => {});
  });

  async function close() {
    await pool.end();
    await reserve.end();
    await embedded?.detach();
  }

  try {
    (await pool.connect()).release();
  } catch (error) {
    await close();
    if (embedded) throw error;
    unreachable(error);
  }

  return { pool, reserve, connection, pooler, embedded, close };
}

export async function withConnection<T>(
  settings: DbSettings,
  log: Log,
  work: (connected: Connected) => Promise<T>,
): Promise<T> {
  const connected = await connect(settings, log);

  return work(connected).finally(() => connected.close());
}

export async function inTransaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  begin = 'BEGIN',
): Promise<T> {
  const client = await pool.connect();
  let broken = false;

  try {
    await client.query(begin);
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
