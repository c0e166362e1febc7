import { leaveWasmUnoptimised } from '@mannerly/platform';
import type { SqlDriverAdapterFactory, SqlQuery, SqlQueryable } from '@prisma/driver-adapter-utils';
import type pg from 'pg';
import type { Prisma, PrismaClient } from './generated/client.ts';
import { storable, storableJson } from './storable.ts';

/** Prisma's models, without its raw queries: SQL has one way in, `Queryable.query`. */
export type Models = Omit<Prisma.TransactionClient, `$${string}`>;

export interface OpenPrisma {
  models: Models;
  /** One of Prisma's transactions. `connection` gives the connection that it runs on, for SQL that belongs in it. */
  transaction<T>(work: (models: Models, connection: () => Promise<pg.PoolClient>) => Promise<T>): Promise<T>;
  /** The same models, with each query passed through `run`. */
  through(run: <T>(query: () => Promise<T>) => Promise<T>): Models;
  close(): Promise<void>;
}

/** The database itself ends a transaction that falls silent, so Prisma's five-second limits are set out of reach. */
const NO_LIMIT_MS = 2 ** 31 - 1;

/** Prisma does not say which connection a transaction has. This statement asks our adapter, and is never sent. */
const WHICH_CONNECTION = '-- which connection?';

function withStorableText(query: SqlQuery): SqlQuery {
  const args = query.args.map((arg, index) => {
    const clean = query.argTypes[index]?.scalarType === 'json' ? storableJson : storable;
    const cleaned = (value: unknown) => (typeof value === 'string' ? clean(value) : value);

    return Array.isArray(arg) ? arg.map(cleaned) : cleaned(arg);
  });

  return { ...query, args };
}

function cleanParameters(target: SqlQueryable): void {
  const [queryRaw, executeRaw] = [target.queryRaw.bind(target), target.executeRaw.bind(target)];

  target.queryRaw = (query) => queryRaw(withStorableText(query));
  target.executeRaw = (query) => executeRaw(withStorableText(query));
}

/** Prisma's adapter for `pg`, which also makes outside text storable and answers `WHICH_CONNECTION` into `answers`. */
function extendAdapter(
  factory: SqlDriverAdapterFactory,
  answers: Map<unknown, pg.PoolClient>,
  eachTransaction?: string,
): SqlDriverAdapterFactory {
  return {
    provider: factory.provider,
    adapterName: factory.adapterName,

    async connect() {
      const adapter = await factory.connect();
      const startTransaction = adapter.startTransaction.bind(adapter);
      cleanParameters(adapter);

      adapter.startTransaction = async (isolation) => {
        const transaction = await startTransaction(isolation);
        cleanParameters(transaction);
        const executeRaw = transaction.executeRaw.bind(transaction);

        transaction.executeRaw = async (query) => {
          if (query.sql !== WHICH_CONNECTION) return executeRaw(query);
          // The field is not public, so the adapter's version is pinned and a test depends on it.
          answers.set(query.args[0], (transaction as unknown as { client: pg.PoolClient }).client);

          return 0;
        };

        if (eachTransaction) {
          await executeRaw({ sql: eachTransaction, args: [], argTypes: [] }).catch(async (error: unknown) => {
            // The adapter's `rollback` only gives the connection back.
            await executeRaw({ sql: 'ROLLBACK', args: [], argTypes: [] }).catch(() => {});
            await transaction.rollback();
            throw error;
          });
        }

        return transaction;
      };

      return adapter;
    },
  };
}

/** Loads Prisma, which commands that open no database never pay for. */
export async function loadPrisma(): Promise<(pool: pg.Pool, eachTransaction?: string) => OpenPrisma> {
  // Prisma's query compiler runs once for each shape of query. The embedded database has a process of its own.
  leaveWasmUnoptimised();

  const [generated, { PrismaPg }] = await Promise.all([
    import('./generated/client.ts'),
    import('@prisma/adapter-pg'),
  ]);

  return (pool, eachTransaction) => {
    const answers = new Map<unknown, pg.PoolClient>();
    const client: PrismaClient = new generated.PrismaClient({
      adapter: extendAdapter(new PrismaPg(pool), answers, eachTransaction),
      errorFormat: 'minimal',
      transactionOptions: { maxWait: NO_LIMIT_MS, timeout: NO_LIMIT_MS },
    });
    let questions = 0;

    async function connectionOf(tx: Prisma.TransactionClient): Promise<pg.PoolClient> {
      const question = String(++questions);
      await tx.$executeRawUnsafe(WHICH_CONNECTION, question);
      const connection = answers.get(question)!;
      answers.delete(question);

      return connection;
    }

    return {
      models: client,
      transaction: (work) =>
        client.$transaction((tx) => {
          let connection: Promise<pg.PoolClient> | undefined;

          return work(tx, () => (connection ??= connectionOf(tx)));
        }),
      through: (run) =>
        client.$extends({
          query: { $allOperations: ({ args, query }) => run<unknown>(() => query(args)) },
        }) as unknown as Models,
      close: () => client.$disconnect(),
    };
  };
}
