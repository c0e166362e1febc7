import { InputError, type Log, SECOND, type Settings, messageOf } from '@mannerly/platform';
import pg from 'pg';
import { type EmbeddedDatabase, attachEmbedded } from './embedded/attach.ts';
import { CONNECT_TIMEOUT_MS, IDLE_IN_TRANSACTION_MS } from './limits.ts';

export type DbSettings = Pick<Settings, 'databaseUrl' | 'databaseConnections' | 'dataDir'>;

/** Longer than the gap between two rounds of polls. A new connection costs a server process, and all its plans. */
const KEPT_IDLE_MS = 90 * SECOND;

export interface Connected {
  pool: pg.Pool;
  /** One more connection, for what must not wait behind the pool's queue. */
  reserve: pg.Pool;
  connection: pg.PoolConfig;
  embedded: EmbeddedDatabase | null;
  close(): Promise<void>;
}

function serverConnection(connectionString: string): pg.PoolConfig {
  return {
    connectionString,
    fallback_application_name: 'mannerly',
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
    // A client that freezes or vanishes while it is being sent rows is not idle, so this covers it.
    // Compiling a query takes longer than any of ours runs, and bulk statements look costly enough to set it off.
    options: `-c tcp_user_timeout=${IDLE_IN_TRANSACTION_MS} -c tcp_keepalives_idle=60 -c jit=off`,
  };
}

/** Given to the pool, the time-out would also fail queries that only wait their turn for a connection. */
class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  }
}

/** A pool on the server that DATABASE_URL names, else on the embedded database. */
export async function connect(settings: DbSettings, log: Log): Promise<Connected> {
  const embedded = settings.databaseUrl ? null : await attachEmbedded(settings.dataDir, log);
  const connection = embedded?.connection ?? serverConnection(settings.databaseUrl ?? '');

  function openPool(size: pg.PoolConfig): pg.Pool {
    const opened = new pg.Pool({
      ...connection,
      ...size,
      Client: embedded ? pg.Client : PromptClient,
      // Prisma writes and reads times without their zone, whatever the server's own is.
      // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, though its types do not say so
      onConnect: (client) => client.query(`SET TIME ZONE 'UTC'`),
    });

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
    throw new InputError(`Cannot reach the database that DATABASE_URL names: ${messageOf(error)}`);
  }

  return { pool, reserve, connection, embedded, close };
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
): Promise<T> {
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
