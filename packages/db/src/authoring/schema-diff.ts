import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { installPath } from '@mannerly/platform';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type { SchemaEngine } from '@prisma/schema-engine-wasm';
import pg from 'pg';

const SCHEMA = installPath('prisma/schema');

/** The part of the standard API that is used here; Node's types leave it out. */
declare const WebAssembly: {
  instantiate(
    bytes: Buffer,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

/** Prisma's CLI downloads its schema engine. This build of it comes as a package, and so works offline. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const bindings = (await import('@prisma/schema-engine-wasm/schema_engine_bg')) as unknown as {
    SchemaEngine: typeof SchemaEngine;
    __wbg_set_wasm(exports: object): void;
  };
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, 'schema_engine_bg.wasm')), {
    './schema_engine_bg.js': bindings,
  });

  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();

  return bindings.SchemaEngine;
}

const Engine = await loadEngine();

/** Two things in Postgres's catalog that the engine cannot read through Prisma's adapter. */
function mendCatalogQueries(pool: pg.Pool): void {
  const { CHAR, TEXT } = pg.types.builtins;
  const query = pool.query.bind(pool) as (config: pg.QueryConfig, values: unknown) => Promise<pg.QueryResult>;

  pool.query = (async (config: pg.QueryConfig, values: unknown) => {
    const result = await query(config, values);

    for (const field of result.fields) if (field.dataTypeID === Number(CHAR)) field.dataTypeID = TEXT;
    // CHECK and, from Postgres 18, NOT NULL constraints. A diff uses neither list; columns say if they are nullable.
    if (config.text.includes("contype NOT IN ('p', 'u', 'f')")) result.rows = [];

    return result;
  }) as typeof pool.query;
}

export function schemaFiles(): { path: string; content: string }[] {
  return readdirSync(SCHEMA).map((path) => ({ path, content: readFileSync(join(SCHEMA, path), 'utf8') }));
}

/** The SQL that would bring a database in line with the Prisma schema, or null if it is. */
export async function schemaDiff(connection: pg.PoolConfig, files = schemaFiles()): Promise<string | null> {
  const pool = new pg.Pool(connection);
  mendCatalogQueries(pool);

  try {
    const engine = await Engine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: SCHEMA },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });

    return exitCode === 0 ? null : stdout;
  } finally {
    await pool.end();
  }
}
