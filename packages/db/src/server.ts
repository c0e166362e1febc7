import { type Env, InputError, allowSlowConnections, messageOf } from '@mannerly/platform';
import pg from 'pg';
import { waysToConnect } from './address.ts';
import { CONNECT_TIMEOUT_MS, IDLE_IN_TRANSACTION_MS } from './limits.ts';
import { isDatabaseAway } from './outage.ts';

/** What stands between us and Postgres, if a connection of ours may be given another session for each transaction. */
export interface Pooler {
  /** To run first in each transaction, since its session may never have had our settings. */
  eachTransaction: string;
}

export interface Server {
  connection: pg.PoolConfig;
  pooler: Pooler | null;
}

/** Set after connecting, because poolers refuse them as start-up parameters. */
const SESSION_SETTINGS = {
  // Prisma writes and reads times without their zone, whatever the server's own is. Poolers carry this one over.
  timezone: `'UTC'`,
  idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
  // A client that freezes or vanishes while it is being sent rows is not idle, so these cover it.
  tcp_user_timeout: IDLE_IN_TRANSACTION_MS,
  tcp_keepalives_idle: 60,
  // Compiling a query takes longer than any of ours runs, and bulk statements look costly enough to set it off.
  jit: 'off',
};

const settingsFor = (scope: 'SESSION' | 'LOCAL') =>
  Object.entries(SESSION_SETTINGS)
    .map(([name, value]) => `SET ${scope} ${name} = ${value}`)
    .join('; ');

/** Given to the pool, the time-out would also fail queries that only wait their turn for a connection. */
class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    // The pool hides the password from a spread.
    super({ ...config, password: config?.password, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  }
}

/** A pooler greets us with a process id of its own making. */
async function isPooler(way: pg.ClientConfig): Promise<boolean> {
  const client = new PromptClient(way).on('error', () => {});

  try {
    await client.connect();
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');

    return rows[0]!.pid !== (client as unknown as { processID: number }).processID;
  } finally {
    await client.end();
  }
}

async function firstThatConnects(ways: pg.ClientConfig[]) {
  const problems = new Set<string>();

  for (const way of ways) {
    try {
      return { way, isPooled: await isPooler(way) };
    } catch (error) {
      problems.add(messageOf(error));
      if (isDatabaseAway(error)) break;
    }
  }

  // Where plain text was tried too, this one is no reason.
  if (problems.size > 1) problems.delete('The server does not support SSL connections');
  throw new InputError([...problems].join('; '));
}

/** Finds how the server at this address can be reached, and whether through a pooler such as PgBouncer. */
export async function findServer(address: string, env: Env): Promise<Server> {
  allowSlowConnections();
  const { way, isPooled } = await firstThatConnects(waysToConnect(address, env));

  return {
    connection: {
      ...way,
      fallback_application_name: 'mannerly',
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
      Client: PromptClient,
      // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, though its types do not say so
      onConnect: (client) => client.query(settingsFor('SESSION')),
    },
    pooler: isPooled ? { eachTransaction: settingsFor('LOCAL') } : null,
  };
}
