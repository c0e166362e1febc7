import { expect, test } from '@jest/globals';
import { shownUrl } from './secrets.ts';

test.each([
  ['/9f3Kq7X2m8Zt41Lw/feed.xml', '/…/feed.xml'],
  ['/x/3f2504e0-4f89-11d3-9a0c-0305e82c3301.xml', '/x/….xml'],
  ['/f?p=Hunter2&Xy7&page=2', '/f?p=…&…&page=2'],
  ['/opensesame/feed?k=letmein&pin=1234', '/…/feed?k=…&pin=…'],
  ['/feeds/open-sesame.xml#letmein', '/feeds/….xml#…'],
  ['/feed?bGV0bWVpbg==', '/feed?…'],
  ['/gtfs-rt/v2/VehiclePositions.pb', '/gtfs-rt/v2/VehiclePositions.pb'],
  ['/city/${FEED_KEY}?format=rss', '/…/${FEED_KEY}?format=rss'],
])('an address that ends in %s is shown as %s', (written, shown) => {
  expect(shownUrl(`https://a.example${written}`)).toBe(`https://a.example${shown}`);
});

test('a password or key typed into an address is not shown', () => {
  expect(shownUrl('https://me:pw@a.example/f?apiKey=123&lang=pl&token=${T}')).toBe(
    'https://a.example/f?apiKey=…&lang=pl&token=${T}',
  );
});
