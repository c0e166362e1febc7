import { expect, test } from '@jest/globals';
import { bareHostname, createAddressGuard, isTypedAddress } from './address-guard.ts';

// Nothing in this file opens a socket.
const guard = createAddressGuard(['10.1.0.0/16', 'fd00:1::/32']);
const addresses = (list: string) => list.trim().split(/\s+/);

test.each([
  ['loopback', '127.0.0.1 127.255.255.254 ::1'],
  ['unspecified', '0.0.0.0 0.1.2.3 ::'],
  ['private', '10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 fc00::1 fd12::1 fec0::1'],
  ['link-local', '169.254.0.1 169.254.255.254 fe80::1 fe80::1%eth0'],
  ['shared by a carrier', '100.64.0.1 100.127.255.255'],
  ['reserved', '192.0.0.1 192.0.2.1 198.18.0.1 198.51.100.1 203.0.113.1 240.0.0.1 2001:db8::1'],
  ['multicast or broadcast', '224.0.0.1 255.255.255.255 ff02::1'],
  [
    'private and wrapped in IPv6',
    '::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1 2002:a00:1:: 2001::a00:1',
  ],
])('an address that is %s is not public', (_, list) => {
  expect(addresses(list).filter(guard.isPublic)).toEqual([]);
});

test('addresses just outside the private ranges are public', () => {
  const list = '9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.128.0.0 ::ffff:11.0.0.0 2a00::1';

  expect(addresses(list).filter((address) => !guard.isPublic(address))).toEqual([]);
});

test('a listed range admits its own addresses and no neighbour', () => {
  const list = '10.1.2.3 ::ffff:10.1.2.3 fd00:1::5 10.2.0.0 fd00:2::5 127.0.0.1';

  expect(addresses(list).filter(guard.isListed)).toEqual(['10.1.2.3', '::ffff:10.1.2.3', 'fd00:1::5']);
});

test.each(['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '127.0.0.1.', '①②⑦.0.0.1', '[::ffff:127.0.0.1]'])(
  'loopback spelt %s is still loopback',
  (host) => {
    expect(guard.isPublic(bareHostname(new URL(`http://${host}/`)))).toBe(false);
  },
);

test('only a literal address or localhost counts as typed', () => {
  const hosts = addresses('localhost 10.0.0.1 [::1] localhost.shop.example 10.0.0.1.shop.example intranet');

  expect(hosts.filter((host) => isTypedAddress(new URL(`http://${host}/`)))).toEqual(hosts.slice(0, 3));
});
