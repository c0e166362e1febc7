import { expect, test } from '@jest/globals';
import { pathPatterns } from './path-patterns.ts';

test.each([
  ['shop.example/sale/', ['/sale/']],
  ['www.shop.example/sale/?page=2', ['/sale/?page=2']],
  ['https://www.shop.example/sale/#top', ['/sale/']],
  ['shop.example', ['/']],
  ['outlet/', ['/outlet/']],
  ['/promo/, /p/x', ['/promo/', '/p/x']],
  ['/promo/,/p/x;*.pdf$', ['/promo/', '/p/x', '*.pdf$']],
  ['/promo/,', ['/promo/']],
  ['/promo/ shop.example/p/x', ['/promo/', '/p/x']],
  ['Disallow: /promo/\nDisallow: /p/x', ['/promo/', '/p/x']],
  ['"/promo/"', ['/promo/']],
  ['/czajnik,p12.html', ['/czajnik,p12.html']],
])('%j excludes %j', (typed, patterns) => {
  expect(pathPatterns('shop.example', [typed])).toEqual(patterns);
});

test.each([
  ['other.example/sale/', 'not an address on shop.example'],
  ['https://other.example/sale/', 'not an address on shop.example'],
  ['/summer sale/', 'one path or several'],
  [',', 'Give a path'],
])('%j is refused: %s', (typed, message) => {
  expect(() => pathPatterns('shop.example', [typed])).toThrow(message);
});
