import { expect, test } from '@jest/globals';
import { attribute, parseTree } from './tree.ts';

test('a form inside a form is dropped with its attributes, as in a browser', () => {
  const { elements } = parseTree(
    '<form id="page"><div class="price"><form class="newsletter" action="/join" hidden><b class="now">$45</b></div>',
  );

  expect(elements.slice(1).map(({ tag, className }) => `${tag}.${className}`)).toEqual([
    'form.',
    'div.price',
    'b.now',
  ]);
  expect(elements.filter((element) => element.concealed || attribute(element, 'action'))).toEqual([]);
});
