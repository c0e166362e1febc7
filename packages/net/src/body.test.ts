import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { bodyOf, unpackBytes } from './body.ts';

const packed = gzipSync('<urlset></urlset>');
const read = async (...parts) =>
  String(await unpackBytes(bodyOf(Buffer.concat(parts.map((part) => Buffer.from(part)))), 1000));

test.each(['', '\n', '\r\n', '\n<!-- served from cache -->\n'])(
  'a gzip file may be followed by %j',
  async (tail) => {
    expect(await read(packed, tail)).toBe('<urlset></urlset>');
  },
);

test('a gzip file that is cut short is refused, whatever follows it', async () => {
  await expect(read(packed.subarray(0, -2), '<!-- cached -->')).rejects.toThrow('damaged or cut short');
});
