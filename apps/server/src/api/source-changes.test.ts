import { describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { matchWaitingOffers, storeKind } from '@mannerly/products';
import {
  brokenCrawlerPromises,
  startBusOperator,
  startNoticeBoard,
  startShop,
  startSite,
} from '@mannerly/simweb';
import { findSource, forgetOldGaps } from '@mannerly/polling';
import { removeSource } from '@mannerly/sources';
import { waitFor } from '@mannerly/testing';
import { managedWorld } from '../../test/managed-world.ts';

const { world, now, started, add, remove } = managedWorld();

const change = (id, entry) => world.admin.patch(`/api/v1/sources/${id}`, { entry });
const shown = async (path) => (await world.anyone.get(`/api/v1${path}`)).body;
const rowsIn = async (table) => (await world.database.db.query(sql([`SELECT FROM ${table}`]))).length;

describe('changing a source', () => {
  test('mends its address, and keeps the key that the admin cannot see', async () => {
    const board = await started(startNoticeBoard({ now }));
    board.publish({ headline: 'Trams are diverted', lines: ['4'] });
    const headers = { 'X-Key': 'sesame' };
    await add('notices', { id: 'city', operator: 'Ctiy', feed: `${board.url}/typo`, headers });
    await world.system.pass(0);

    const answer = await change('city', { operator: 'City', feed: board.feedUrl });
    await world.system.pass(2 * MINUTE);

    expect(JSON.stringify(answer.body)).not.toContain('sesame');
    expect(board.log.at(-1).headers['x-key']).toBe('sesame');
    expect((await shown('/notices')).notices).toMatchObject([{ operator: 'City' }]);
  });

  test('keeps it from the public when its licence says so, also after the licence is renamed', async () => {
    const board = await started(startNoticeBoard({ now }));
    board.publish({ headline: 'Trams are diverted', lines: ['4'] });
    await add('notices', { id: 'city', operator: 'City', feed: board.feedUrl, licence: 'CC0' });
    await world.system.pass(0);

    await change('city', { licence: { redistribute: false } });
    const { body } = await change('city', { licence: { name: 'Private' } });

    expect(body).toMatchObject({ restricted: true, licence: { name: 'Private' } });
    expect([(await shown('/notices')).notices, (await shown('/site')).kinds]).toEqual([[], []]);

    await change('city', { licence: null });
    expect((await shown('/notices')).notices).toMatchObject([{ licence: null }]);
  });

  test.each([
    [{ id: 'other' }, 'id cannot be changed'],
    [{ operator: null }, 'operator'],
    [{ feed: 'https://other.example/feed' }, 'X-Key would be sent to other.example'],
    [{ headers: { 'X-Key': '${DATABASE_URL}' } }, 'may not use'],
    [{ feed: 'https://city.example/rail' }, 'both read'],
  ])('to %j is refused, with the reason', async (patch, reason) => {
    const headers = { 'X-Key': 'sesame' };
    await add('notices', { id: 'city', operator: 'City', feed: 'https://city.example/feed', headers });
    await add('notices', { id: 'rail', operator: 'Rail', feed: 'https://city.example/rail' });

    expect((await change('city', patch)).body).toEqual({
      statusCode: 400,
      message: expect.stringContaining(reason),
    });
  });
});

test('a source in sources.yaml is neither changed nor removed, until it has left the file', async () => {
  await world.system.apply({ stores: [{ id: 'shop', url: 'https://shop.example', catalog: 'manual' }] });

  for (const { body } of [await change('shop', { name: 'Shop' }), await remove('shop')])
    expect(body.message).toContain('sources.yaml');

  await world.system.apply({});
  expect([(await remove('shop')).status, (await remove('shop')).status]).toEqual([204, 404]);
});

describe('removing', () => {
  test("a store takes its offers out of the comparison, and leaves another store's", async () => {
    const [big, small] = [
      await started(startShop({ products: 3, now })),
      await started(startShop({ products: 1, now })),
    ];
    await add('store', { id: 'big', url: big.url });
    await add('store', { id: 'small', url: small.url });
    await world.system.pass(0);
    await matchWaitingOffers(world.database.db, now());
    const { products } = await shown('/products');
    expect(products.map(({ storeCount }) => storeCount)).toEqual([2, 1, 1]);

    await remove('big');

    expect((await shown('/products')).products).toMatchObject([{ id: products[0].id, storeCount: 1 }]);
    expect((await shown(`/products/${products[1].id}`)).statusCode).toBe(404);
    expect([await rowsIn('prices'), await rowsIn('product_search')]).toEqual([1, 1]);
    expect(
      await world.database.db.query(sql`
      SELECT word FROM search_words EXCEPT SELECT unnest(tsvector_to_array(words)) FROM product_search`),
    ).toEqual([]);
  });

  test('a store and adding it again brings no page its next visit sooner', async () => {
    const shop = await started(startShop({ products: 2, now }));
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(0);

    await remove('shop');
    await forgetOldGaps(world.database.db, now());
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(4 * HOUR);
    await forgetOldGaps(world.database.db, now());

    expect(await rowsIn('single_reads')).toBe(0);
    expect(shop.log.filter(({ path }) => path === shop.products[0].path)).toHaveLength(2);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('a store is finished by a second try, or undone by resuming it, after being cut short', async () => {
    const shop = await started(startShop({ products: 2, now }));
    const { db } = world.database;
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(0);

    async function cutShort() {
      let left = 1;
      const transaction = (work) => (left-- > 0 ? db.transaction(work) : Promise.reject(new Error('killed')));
      const dying = { ...storeKind, erase: (_, ...rest) => storeKind.erase({ ...db, transaction }, ...rest) };

      await expect(removeSource(world.system, [dying], await findSource(db, 'shop'))).rejects.toThrow(
        'killed',
      );
      expect(await rowsIn('offers')).toBe(0);
    }

    await cutShort();
    await world.admin.post('/api/v1/sources/shop/resume');
    await world.system.pass(7 * HOUR);
    expect([await rowsIn('offers'), brokenCrawlerPromises(shop)]).toEqual([2, []]);

    await cutShort();
    expect([(await remove('shop')).status, await rowsIn('pages')]).toEqual([204, 0]);
  });

  test('a source waits for the worker that is at its host', async () => {
    await add('notices', { id: 'city', operator: 'City', feed: 'https://city.example/feed' });
    const turn = await world.system.fetcher.beginTurn('city.example', 'notices');

    const removing = remove('city');
    await waitFor(
      async () => (await world.database.db.query(sql`SELECT FROM lanes WHERE reserved_until IS NOT NULL`))[0],
    );
    expect((await world.admin.get('/api/v1/sources/city')).body.state).toBe('paused');
    await turn.end();

    expect((await removing).status).toBe(204);
  });

  test("a GTFS source deletes its arrivals, and adding it again does not repeat the day's download", async () => {
    const buses = await started(startBusOperator({ now, lines: 1, history: 3600 }));
    const entry = {
      id: 'buses',
      operator: 'Buses',
      schedule: `${buses.url}/gtfs.zip`,
      realtime: `${buses.url}/updates.pb`,
    };
    await add('transit', entry);
    await world.system.pass(3 * MINUTE);
    expect(await rowsIn('arrivals')).toBeGreaterThan(0);

    await remove('buses');
    expect([await rowsIn('arrivals'), await rowsIn('topic_links'), await rowsIn('schedules')]).toEqual([
      0, 0, 0,
    ]);

    await add('transit', entry);
    await world.system.pass(30 * SECOND);
    expect(buses.log.filter(({ path, method }) => path === '/gtfs.zip' && method === 'GET')).toHaveLength(1);
  });

  test.each([
    ['city', 'buses', 'An alert'],
    ['buses', 'city', 'On the site'],
  ])('%s leaves a notice that both report to %s, in its own words', async (removed, source, headline) => {
    const board = await started(startNoticeBoard({ now }));
    const buses = await started(startBusOperator({ now, lines: 1 }));
    const notices = async () => (await shown('/notices')).notices;
    const text = (words) => ({ translation: [{ text: words }] });

    board.publish({ headline: 'On the site', lines: ['1'] });
    await add('notices', { id: 'city', operator: 'City', feed: board.feedUrl });
    await world.system.pass(0);
    const alert = {
      headerText: text('An alert'),
      url: text((await notices())[0].url),
      informedEntity: [{ routeId: 'R1' }],
    };
    buses.feeds.alerts.push({ id: 'same', alert });
    await add('transit', { id: 'buses', operator: 'City', realtime: `${buses.url}/alerts.pb` });
    await world.system.pass(0);
    expect(await notices()).toMatchObject([{ alsoReportedBy: [{ source: 'buses' }] }]);

    await remove(removed);
    await world.system.pass(2 * MINUTE);

    expect(await notices()).toMatchObject([{ source, headline, status: 'active', alsoReportedBy: [] }]);
  });
});

test('stopping the host of a store’s feed takes its offers off the public pages, until it is resumed', async () => {
  const bucket = await started(startSite({ now }));
  bucket.set('/feed.csv', {
    type: 'text/csv',
    body: 'id,title,price,link\n1,Kettle,10.00 EUR,https://shop.example/k\n',
  });
  await add('store', { id: 'shop', url: 'https://shop.example', catalog: `${bucket.url}/feed.csv` });
  await world.system.pass(0);
  await matchWaitingOffers(world.system.db, now());
  const ask = (action) => world.admin.post(`/api/v1/hosts/${bucket.host}/requests`, { action });

  await ask('stop');
  expect((await shown('/products?q=kettle')).products).toEqual([]);
  await ask('resume');
  expect((await shown('/products?q=kettle')).products).toHaveLength(1);
});
