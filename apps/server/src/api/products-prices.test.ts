import { expect, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import { DAY, HOUR } from '@mannerly/platform';
import { tendFollowedProducts } from '@mannerly/products';
import {
  API,
  GTIN,
  follow,
  names,
  product,
  search,
  sells,
  server,
  sim,
  storesOf,
  useProductsWorld,
} from '../../test/products-world.ts';

useProductsWorld();

const asks = (store, price, more = {}) => sells(store, { gtin: GTIN, price: `${price} TRY`, ...more });
const history = async (id, caller = server.anyone) => (await caller.get(`${API}/${id}/history`)).body.offers;
const events = () => sim.db.query(sql`SELECT * FROM events WHERE type <> 'source-health' ORDER BY serial`);
const bestAndLow = async () => {
  const { best, lowest30Days } = await product();

  return [best[0]?.price, lowest30Days[0]?.price];
};

test('offers rank in stock first, then cheapest first, and never across currencies', async () => {
  await sells('a', { gtin: GTIN, price: '5 EUR', stock: 0 });
  await sells('b', { gtin: GTIN, price: '100 EUR' });
  await sells('c', { gtin: GTIN, price: '1 PLN' });
  await sells('d', { gtin: GTIN.slice(1), price: '20 EUR' });

  const answer = await product();
  expect(storesOf(answer)).toBe('dbac');
  expect(answer.offers[0]).toMatchObject({
    url: 'https://d.example/p/0',
    seenAt: sim.clock.now().toISOString(),
    matchReason: 'same barcode',
  });
  expect(answer.best).toMatchObject([
    { currency: 'EUR', price: '20', offerCount: 3 },
    { currency: 'PLN', price: '1' },
  ]);
});

test('an overdue offer drops out of the ranking', async () => {
  await sells('a', { gtin: GTIN, price: '5 EUR' });
  sim.clock.advance(4 * DAY);
  await sells('b', { gtin: GTIN, price: '9 EUR' });

  expect(await product()).toMatchObject({
    best: [{ price: '9' }],
    offers: [{ stale: false }, { store: 'a', stale: true }],
  });
});

test('the lowest price of 30 days counts one set before them, and none that ended before them or was sold out', async () => {
  for (const [price, stock, days] of [
    [3, 1, 5],
    [7, 1, 40],
    [4, 0, 1],
    [9, 1, 0],
  ]) {
    // Seen often enough never to be stale.
    for (let day = 0; day <= days; day += 2) {
      await sells('a', { gtin: GTIN, price: `${price} EUR`, stock });
      sim.clock.advance(Math.min(2, days - day) * DAY);
    }
  }

  const { id, lowest30Days } = await product();
  const { body } = await server.anyone.get(`${API}/${id}/history?days=30`);
  expect(lowest30Days).toMatchObject([{ currency: 'EUR', price: '7', store: 'a' }]);
  expect(body.offers[0].prices.map((point) => point.price)).toEqual(['7', '4', '9']);
});

test('a price far below the other stores’ is never the best or the low and sends no alert, though it was read first', async () => {
  await asks('a', '41.50');
  sim.clock.advance(HOUR);
  await asks('b', 41_000);
  await asks('c', 41_200);
  await follow((await product()).topic);
  await asks('a', '40.50');
  await asks('d', '39.50');

  const { id, offers } = await product();
  expect(await bestAndLow()).toEqual(['41000', '41000']);
  expect((await search(GTIN)).products[0].best).toMatchObject([{ price: '41000', offerCount: 2 }]);
  expect(offers.map(({ store, excluded }) => `${store} ${excluded}`)).toEqual([
    'b null',
    'c null',
    'a outlier',
    'd outlier',
  ]);
  expect((await history(id))[0].prices).toMatchObject([{ excluded: 'outlier' }, { excluded: 'outlier' }]);
  expect(await events()).toEqual([]);
});

test('a contract price is listed, and is never the best or the low', async () => {
  await asks('a', 9000);
  await asks('b', 20_000);
  await sim.db.query(sql`UPDATE offers SET price_kind = 'contract' WHERE price = 9000`);
  await sim.db.query(sql`UPDATE prices SET price_kind = 'contract' WHERE price = 9000`);

  expect(await bestAndLow()).toEqual(['20000', '20000']);
  expect((await product()).offers[1]).toMatchObject({ price: '9000', excluded: 'contract' });
});

test('the card, the low and the alert agree beside a cheaper offer of unknown stock', async () => {
  await asks('a', 8999);
  await asks('b', 8499, { stock: '' });
  await asks('a', 8600);

  const { topic } = await product();
  expect(await bestAndLow()).toEqual(['8600', '8600']);
  expect(await events()).toMatchObject([
    { topics: ['store:a', topic, `${topic}:TRY`], value: '8600', previousValue: '8999' },
  ]);
});

test('a target is crossed from the former best price, whichever store had it', async () => {
  await asks('a', 100);
  await asks('b', 150);
  await asks('b', 95);

  expect(await events()).toMatchObject([
    { value: '95', previousValue: '100', data: { previousPrice: '150' } },
  ]);
});

test('a stale offer was not the best price, so its return crosses a target from the one that was', async () => {
  await asks('a', 80);
  sim.clock.advance(4 * DAY);
  await asks('b', 100);
  await asks('a', 70);

  expect(await events()).toMatchObject([{ value: '70', previousValue: '100' }]);
});

test('an offer that returns dearer after 43 days has a gap, and its old price is not the low', async () => {
  await asks('a', 950);
  const seen = sim.clock.now().toISOString();
  sim.clock.advance(43 * DAY);
  await asks('a', 1400);

  expect(await bestAndLow()).toEqual(['1400', '1400']);
  expect((await history((await product()).id))[0].prices).toMatchObject([
    { price: '950', until: seen },
    { price: '1400', since: sim.clock.now().toISOString() },
  ]);
});

test('followers hear once of a lower best price that no offer dropped to, and never twice of one that did', async () => {
  const look = () => tendFollowedProducts(sim.db, sim.clock.now());
  await asks('a', 8999);
  await asks('b', 8499, { stock: '' });
  const { topic } = await product();
  await follow(topic);
  await look();
  await asks('a', 8900);
  await look();
  await asks('a', 8900, { stock: 0 });
  await look();
  await look();

  expect(await events()).toMatchObject([
    { value: '8900' },
    { topics: [topic, `${topic}:TRY`], value: '8499', previousValue: '8900' },
  ]);
});

test('a push has each language’s words and numbers, and marks used goods', async () => {
  await asks('a', 12_000, { condition: 'used' });
  await asks('a', '10999.90', { condition: 'used' });

  const { inLanguage } = (await events())[0].push;
  expect(['en', 'pl', 'tr'].map((language) => inLanguage[language].body.replaceAll(/\s/g, ' '))).toEqual([
    'Now TRY 10,999.90 (used) at a, down from TRY 12,000.00.',
    'Teraz 10 999,90 TRY (używany) w sklepie a, wcześniej 12 000,00 TRY.',
    'a mağazasında şimdi ₺10.999,90 (ikinci el), önceki fiyat ₺12.000,00.',
  ]);
});

test('a card marks used goods, also when only the title says so', async () => {
  await sells('a', { name: 'Pan', condition: 'used' }, { name: 'Yenilenmiş Kettle' });

  expect((await search('pan')).products[0].best).toMatchObject([{ condition: 'used' }]);
  expect(await product('kettle')).toMatchObject({
    best: [{ condition: 'refurbished' }],
    lowest30Days: [{ condition: 'refurbished' }],
  });
});

test('a card leads with a currency in which the product can be bought', async () => {
  await asks('a', 400, { stock: 0 });
  await asks('b', 410, { stock: 0 });
  await sells('c', { gtin: GTIN });

  expect((await search(GTIN)).products[0].best).toMatchObject([
    { currency: 'EUR', availability: 'in_stock' },
    { currency: 'TRY', availability: 'out_of_stock' },
  ]);
});

test('a hidden offer leaves the ranking, the low, the history, search and alerts, until it is shown again', async () => {
  await asks('a', 100, { name: 'Counterfeit Kettle' });
  await asks('b', 150);
  const { id, offers } = await product();
  const hide = (hidden, caller = server.admin) => caller.patch(`/api/v1/offers/${offers[0].id}`, { hidden });

  expect((await hide(true, server.anyone)).status).toBe(401);
  expect((await hide(true)).status).toBe(204);
  await asks('a', 90, { name: 'Counterfeit Kettle' });

  expect(await bestAndLow()).toEqual(['150', '150']);
  expect(await product()).toMatchObject({ name: 'Kettle', offers: [{ store: 'b' }], hiddenOffers: [] });
  expect(await product(GTIN, server.admin)).toMatchObject({
    best: [{ price: '150' }],
    hiddenOffers: [{ store: 'a' }],
  });
  expect([storesOf({ offers: await history(id) }), await names('counterfeit'), await events()]).toEqual([
    'b',
    [],
    [],
  ]);

  await hide(false);
  expect(await bestAndLow()).toEqual(['90', '90']);
  expect((await server.admin.patch('/api/v1/offers/999999', { hidden: true })).status).toBe(404);
});

test('a struck price leaves the history, the low and, while it stands, the ranking', async () => {
  await asks('b', 150);
  await asks('a', 120);
  await asks('a', 60, { stock: '' });
  await asks('a', 60);
  const { id } = await product();
  const { offerId, prices } = (await history(id))[1];
  const strike = (struck, since = prices[1].since) =>
    server.admin.patch(`/api/v1/offers/${offerId}/prices`, { since, struck });

  await strike(true);
  expect(await bestAndLow()).toEqual(['150', '120']);
  expect((await product()).offers[1]).toMatchObject({ store: 'a', price: null });
  expect((await history(id))[1].prices).toMatchObject([{ price: '120' }]);
  expect((await history(id, server.admin))[1].prices.map((point) => point.excluded)).toEqual([
    null,
    'struck',
    'struck',
  ]);

  await asks('a', 130);
  expect(await bestAndLow()).toEqual(['130', '120']);
  await strike(false);
  expect(await bestAndLow()).toEqual(['130', '60']);
  expect((await strike(true, '2001-01-01T00:00:00Z')).status).toBe(404);
});

test('a product whose offers are all withdrawn keeps its page, its low and its history, also through a merge', async () => {
  await asks('a', 950);
  await sells('b', { name: 'Czajnik', price: '1000 TRY' });
  const [{ id }, other] = [await product(), await product('czajnik')];
  await sim.db.query(sql`UPDATE offers SET withdrawn_at = ${sim.clock.now()} WHERE product_id = ${id}`);
  sim.clock.advance(DAY);

  expect(await server.anyone.get(`${API}/${id}`)).toMatchObject({
    status: 200,
    body: { name: 'Kettle', storeCount: 0, best: [], offers: [], lowest30Days: [{ price: '950' }] },
  });

  await server.admin.post(`${API}/${id}/merge`, { into: other.id });
  expect(await product('czajnik')).toMatchObject({
    best: [{ price: '1000' }],
    lowest30Days: [{ price: '950' }],
  });
  expect(storesOf({ offers: await history(other.id) })).toBe('ab');
});
