import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { raw } from '@mannerly/db';
import { installPath } from '@mannerly/platform';
import { testDatabase } from '@mannerly/testing';
import { readOwnerRequests } from '../owner-requests.ts';

let database;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

test('the upgrade mends excluded paths that were stored as they were typed', async () => {
  const { db } = database;
  const migration = readFileSync(
    installPath('prisma/migrations/20270103152602_source_state/migration.sql'),
    'utf8',
  );
  const excluded = [
    '/shop.example/sale/',
    '/www.shop.example/old',
    '/promo/, /p/x',
    '/czajnik,p12',
    '*.pdf$',
  ];
  await db.prisma.host.create({ data: { host: 'shop.example', excluded } });

  await db.query(raw(migration.slice(migration.indexOf('UPDATE "hosts"'))));

  expect(new Set((await readOwnerRequests(db, 'shop.example')).excluded)).toEqual(
    new Set(['/sale/', '/old', '/promo/', '/p/x', '/czajnik,p12', '*.pdf$']),
  );
});
