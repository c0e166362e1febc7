import { expect, test } from '@jest/globals';
import { findHeader } from './table-header.ts';

const withPrice = (cells: string[]) => (cells.includes('price') ? cells : undefined);

test.each([
  ['commas', 'name,price\nLamp,2\n', ',', 1],
  ['tabs and Windows line ends', 'name\t"price"\r\nLamp\t2\r\n', '\t', 1],
  ['old Mac line ends', 'Stock\rname|price\rLamp|2\r', '|', 2],
  ['a title with a stray quote', '"Spring list\n\nname;price\nLamp;2\n', ';', 3],
  ['a line break in a name', '"name\n(short)",price\nLamp,2\n', ',', 1],
])('finds the header of a table with %s', (_, table, delimiter, line) => {
  const header = findHeader(table, 10, withPrice)!;

  expect(header).toMatchObject({ delimiter, line, columns: [expect.stringMatching(/^name/), 'price'] });
  expect(table.slice(header.end)).toMatch(/^Lamp/);
});

test('looks no further than it is told to', () => {
  expect(findHeader('a\nb\nname,price\n', 2, withPrice)).toBeUndefined();
});
