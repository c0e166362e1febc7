import { expect, test } from '@jest/globals';
import { offersIn } from '../sample-pages.ts';
import { EXAMPLES } from './index.ts';

const cases = (ofProducts: boolean) =>
  EXAMPLES.filter(({ offer }) => !!offer === ofProducts).map((example) => [example.name, example]);

test.each(cases(true))('%s', (_, { html, offer }) => {
  expect(offersIn(html)[0]).toMatchObject(offer);
});

test.each(cases(false))('%s', (_, { html }) => {
  expect(offersIn(html)).toEqual([]);
});
