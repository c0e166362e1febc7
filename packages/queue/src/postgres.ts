import { setTimeout as delay } from 'node:timers/promises';
import type * as BullMQ from 'bullmq';
import type { Pool, PoolClient, PoolConfig } from 'pg';

/** How the database is reached. */
export interface Postgres {
  connection: PoolConfig;
  /** Set behind a pooler, such as PgBouncer. */
  poolInSchema: ((schema: string, config: PoolConfig) => Pool) | null;
}

const CONNECTIONS = 3;
const LOOK_EVERY_MS = 250;

/**
 * BullMQ's Postgres back end counts on a session: it sets its search path when it connects, and hears of jobs by LISTEN.
 * A pooler may give each transaction another session. So there it is given one pool that sets the path, and workers
 * look for jobs.
 */
export function onPostgres(
  { createPostgresBackend, runMigrations, DEFAULT_SCHEMA }: typeof BullMQ,
  { connection, poolInSchema }: Postgres,
) {
  const config = { ...connection, max: CONNECTIONS };
  if (!poolInSchema) return { connection: { ...config, migrate: true }, backend: createPostgresBackend };

  const pool = poolInSchema(DEFAULT_SCHEMA, {
    ...config,
    // BullMQ does not migrate through a pool that it is given.
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, though its types do not say so
    onConnect: (client) => runMigrations(client as PoolClient),
  });
  // Every queue and worker listens for its errors.
  pool.setMaxListeners(0);

  const backend: typeof createPostgresBackend = (name, options) =>
    Object.assign(createPostgresBackend(name, options), {
      waitForJob: (seconds: number) => delay(Math.min(seconds * 1000, LOOK_EVERY_MS), null),
    });

  return { connection: pool, backend, pool };
}
