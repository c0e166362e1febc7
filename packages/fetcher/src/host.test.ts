import { expect, test } from '@jest/globals';
import { hostOf, parseHost } from './host.ts';

test('a host is its name without www, and its port if that is not the default', () => {
  expect(hostOf('https://WWW.Shop.example.:443/a')).toBe('shop.example');
  expect(hostOf('http://www2.shop.example:8080/')).toBe('www2.shop.example:8080');
  expect(parseHost('www.shop.example/page')).toBe('shop.example');
});
