import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { testDatabase } from '@mannerly/testing';
import { schemaDiff, schemaFiles } from './schema-diff.ts';

let database;

beforeAll(async () => {
  database = await testDatabase();
});

afterAll(() => database.close());

test('the migrations make exactly the Prisma schema (npm run migration shows what is missing)', async () => {
  expect(await schemaDiff(database.db.connection)).toBeNull();
});

test('a model that no migration makes shows as the SQL that would', async () => {
  const added = { path: 'added.prisma', content: 'model Kettle {\n id Int @id\n @@map("kettles")\n}' };

  expect(await schemaDiff(database.db.connection, [...schemaFiles(), added])).toContain(
    'CREATE TABLE "kettles"',
  );
});
