import { expect, test } from '@jest/globals';
import { free } from './free.ts';

test('a large buffer is emptied', () => {
  const page = Buffer.alloc(500_000);
  free(page);

  expect(page.length).toBe(0);
});

test('a small buffer, and those that share its memory, are left alone', () => {
  const [first, second] = [Buffer.from('first'), Buffer.from('second')];
  free(first);

  expect([first, second].map(String)).toEqual(['first', 'second']);
});
