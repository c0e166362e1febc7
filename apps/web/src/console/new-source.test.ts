import { expect, test } from '@jest/globals';
import { guessedRole, rolesOf, sourceOf } from './new-source.ts';

const text = (key) => ({ key, type: 'text' });
const [shop, catalog, realtime] = rolesOf([
  {
    kind: 'store',
    nameKey: 'name',
    addresses: [{ path: ['url'] }, { path: ['catalog', 'url'] }],
    settings: [
      text('name'),
      text('url'),
      { key: 'catalog', type: 'group', settings: [text('url'), text('every')] },
    ],
  },
  {
    kind: 'transit',
    nameKey: 'operator',
    addresses: [{ path: ['realtime'] }],
    settings: [text('schedule'), { key: 'realtime', type: 'list' }],
  },
]);

test.each([
  ['www.notice-boards.example', 'store.url'],
  ['https://shop.example/sitemap_products.xml', 'store.url'],
  ['https://shop.example/feed.xml', 'store.catalog.url'],
  ['https://shop.example/export/all.csv?key=1', 'store.catalog.url'],
  ['https://city.example/feed/?post_type=impediment', 'notices.feed'],
  ['https://city.example/rss.xml', 'notices.feed'],
  ['https://city.example/disruptions', 'notices.page'],
  ['https://data.example/warsaw.zip', 'transit.schedule'],
  ['https://data.example/gtfs/alerts.pb', 'transit.realtime'],
])('%s is first taken for: %s', (url, role) => {
  expect(guessedRole(url)).toBe(role);
});

test('a bare address is enough for a shop', () => {
  expect(sourceOf(' www.örnek.example/kettle ', shop, { name: 'Örnek Mağaza' }).entry).toEqual({
    id: 'örnek-mağaza',
    name: 'Örnek Mağaza',
    url: 'https://www.xn--rnek-4qa.example',
  });
});

test('a product feed belongs to the shop on its host, unless another is named', () => {
  const feed = 'https://files.example/all.xml';

  expect(sourceOf(feed, catalog, {}).entry).toMatchObject({
    url: 'https://files.example',
    catalog: { url: feed },
  });
  expect(
    sourceOf(feed, catalog, { url: 'https://shop.example', catalog: { every: '6h' } }).entry,
  ).toMatchObject({
    url: 'https://shop.example',
    catalog: { url: feed, every: '6h' },
  });
});

test('an address is what the operator says it is, beside any others of that kind', () => {
  expect(
    sourceOf('https://d.example/live', realtime, { realtime: 'https://d.example/alerts' }).entry,
  ).toEqual({
    id: 'd.example',
    operator: 'd.example',
    realtime: ['https://d.example/live', 'https://d.example/alerts'],
  });
});
