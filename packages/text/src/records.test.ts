import { expect, test } from '@jest/globals';
import * as z from 'zod';
import { fieldsOf, money, recordMaker, selectOf, time } from './records.ts';

const sale = z.object({ id: z.number(), price: money, at: time, tags: z.array(z.string()) });

test('a record gives its columns and its selection', () => {
  expect(fieldsOf(sale)).toEqual(['id', 'price', 'at', 'tags']);
  expect(selectOf(sale.pick({ id: true }))).toEqual({ id: true });
});

test('a stored row becomes the record, and nothing else of it gets out', () => {
  const row = { secret: 'x', tags: ['a'], at: new Date(0), price: { toFixed: () => '12.5' }, id: 7n };

  expect(JSON.stringify(recordMaker(sale)(row))).toBe(
    '{"id":7,"price":"12.50","at":"1970-01-01T00:00:00.000Z","tags":["a"]}',
  );
});
