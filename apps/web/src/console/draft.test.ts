import { expect, test } from '@jest/globals';
import { draftOf, entryOf, patchBetween, withLabels } from './draft.ts';

const settings = [
  { key: 'concurrency', label: 'Concurrency', type: 'number' },
  { key: 'include', label: 'Include', type: 'list' },
  { key: 'headers', label: 'Headers', type: 'map' },
  {
    key: 'catalog',
    label: 'Product feed',
    type: 'group',
    switch: 'Read a feed',
    settings: [{ key: 'url', label: 'Address', type: 'text' }],
  },
  {
    key: 'licence',
    label: 'Licence',
    type: 'group',
    settings: [
      { key: 'name', type: 'text' },
      { key: 'redistribute', type: 'boolean' },
    ],
  },
];

const stored = {
  concurrency: 3,
  include: ['/a/', '/b c/'],
  headers: { 'X-Key': '[hidden]' },
  catalog: { url: 'https://shop.example/feed.xml' },
  licence: { name: 'Partner data', redistribute: false },
};

const patchAfter = (typed) =>
  patchBetween(stored, entryOf(settings, { ...draftOf(settings, stored), ...typed }));

test.each([
  ['nothing', {}, {}],
  ['a blank', { concurrency: ' ', include: '\n' }, { concurrency: null, include: null }],
  ['a word for a number', { concurrency: 'four' }, { concurrency: 'four' }],
  ['a list', { include: ' /a/ \n\n/c/' }, { include: ['/a/', '/c/'] }],
  ['a renamed header', { headers: [['X-Id', '1']] }, { headers: { 'X-Key': null, 'X-Id': '1' } }],
  ['no address for a feed', { catalog: { url: '' } }, { catalog: { url: null } }],
  ['a feed switched off', { catalog: undefined }, { catalog: null }],
  [
    'no name for a restricting licence',
    { licence: { name: '', redistribute: 'false' } },
    { licence: { name: null } },
  ],
])('typing %s changes that alone', (_, typed, patch) => {
  expect(patchAfter(typed)).toEqual(patch);
});

test('a complaint names the field as the form does', () => {
  expect(withLabels('catalog.url must be a web address\ninclude[1] is wrong\nThat is taken.', settings)).toBe(
    '“Product feed: Address” must be a web address\n“Include” is wrong\nThat is taken.',
  );
});
