import pg from 'pg';
import { inTransaction } from './pool.ts';
import type { Pooler } from './server.ts';

/** For a library that keeps its tables in a schema of its own. A pooler keeps no search path, so each query sets it. */
export function schemaPool({ eachTransaction }: Pooler, schema: string, config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool(config);
  const begin = `BEGIN; ${eachTransaction}; SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`;

  // The query in progress reports the failure; without a listener it would also end the process.
  pool.on('connect', (client) => client.on('error', () => {}));

  return Object.assign(pool, {
    query: (text: string, values?: unknown[]) =>
      inTransaction(pool, (client) => client.query(text, values), begin),
  });
}
