import { expect, test } from '@jest/globals';
import { presetOf, sourceOf } from './new-source.ts';

test.each([
  ['www.notice-boards.example', 'shop'],
  ['https://shop.example/sitemap_products.xml', 'shop'],
  ['https://shop.example/feed.xml', 'catalog'],
  ['https://shop.example/export/all.csv?key=1', 'catalog'],
  ['https://city.example/feed/?post_type=impediment', 'notices'],
  ['https://city.example/rss.xml', 'notices'],
  ['https://data.example/warsaw.zip', 'transit'],
  ['https://data.example/alerts.pb', 'transit'],
])('%s is first taken for: %s', (url, preset) => {
  expect(presetOf({ url })).toBe(preset);
});

test('a bare address is enough for a shop', () => {
  expect(sourceOf({ url: ' www.örnek.example/kettle ', name: 'Örnek Mağaza' }).entry).toEqual({
    id: 'örnek-mağaza',
    name: 'Örnek Mağaza',
    url: 'https://www.xn--rnek-4qa.example',
  });
});

test('GTFS addresses are sorted into the schedule and realtime feeds, in any order', () => {
  expect(sourceOf({ url: 'https://d.example/v.pb', also: 'https://d.example/gtfs.zip' }).entry).toMatchObject(
    {
      schedule: 'https://d.example/gtfs.zip',
      realtime: ['https://d.example/v.pb'],
    },
  );
});

test('data stays restricted even when its licence is given no name', () => {
  expect(sourceOf({ url: 'shop.example', restricted: true }).entry.licence).toMatchObject({
    redistribute: false,
  });
});
