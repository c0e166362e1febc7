import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import fastify from 'fastify';
import { API, product, sells, server, sim, useProductsWorld } from '../../test/products-world.ts';
import { shareAnswers } from './shared-answers.ts';

useProductsWorld();

// Time stands still, and each test begins in a second of its own.
let now = 1e9;
beforeEach(() => {
  now += 10_000;
  jest.spyOn(performance, 'now').mockImplementation(() => now);
});
afterEach(() => void jest.restoreAllMocks());

const namesFor = async (caller) => (await caller.get(API)).body.products.map(({ name }) => name).sort();

const crowd = (caller) => Promise.all(Array.from({ length: 8 }, () => namesFor(caller)));

test('one who asks again and again, however fast, is always answered afresh', async () => {
  await sells('a', { name: 'Kettle' });
  for (let asked = 0; asked < 12; asked++) await namesFor(server.anyone);
  await sim.db.query(sql`UPDATE sources SET restricted = true`);

  expect(await namesFor(server.anyone)).toEqual([]);
});

test('an answer in demand shows a change made elsewhere within a second', async () => {
  await sells('a', { name: 'Kettle' });
  await crowd(server.anyone);
  await sim.db.query(sql`UPDATE sources SET restricted = true`);
  now += 1000;

  expect(await namesFor(server.anyone)).toEqual([]);
});

test('a crowd shares its answers', async () => {
  const app = fastify();
  let made = 0;
  shareAnswers(app);
  app.get(API, () => delay(20, { made: ++made }));

  await Promise.all(Array.from({ length: 8 }, () => app.inject(API)));
  const answers = await Promise.all(Array.from({ length: 8 }, () => app.inject(API)));

  expect(made).toBeLessThanOrEqual(8);
  expect(new Set(answers.map(({ body }) => body)).size).toBe(1);
});

test('the admin and the public never get each other’s answers', async () => {
  await sells('a', { name: 'Kettle' });
  await sells('e', { name: 'Toaster' });

  await crowd(server.admin);
  expect(await namesFor(server.anyone)).toEqual(['Kettle']);
  await crowd(server.anyone);
  expect(await namesFor(server.admin)).toEqual(['Kettle', 'Toaster']);
});

test('what the operator hides is gone at once', async () => {
  await sells('a', { name: 'Kettle' });
  const { offers } = await product('kettle');
  await crowd(server.anyone);
  await server.admin.patch(`/api/v1/offers/${offers[0].id}`, { hidden: true });

  expect(await namesFor(server.anyone)).toEqual([]);
});
