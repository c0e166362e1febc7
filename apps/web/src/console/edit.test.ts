import { expect, test } from '@jest/globals';
import { editOf, patchOf } from './edit.ts';

const sent = (source, typed) =>
  JSON.parse(JSON.stringify(patchOf(source, { ...editOf(source), ...typed }, 'operator')));

const trams = {
  kind: 'transit',
  name: 'Trams',
  licence: { name: 'Partner data', url: null },
  restricted: true,
  feeds: [{ role: 'schedule', url: 'https://data.example/…/gtfs.zip' }],
};

test('an edit leaves a blank address alone, and a restricted source restricted', () => {
  expect(sent(trams, { realtime: 'data.example/a.pb  https://data.example/b.pb' })).toEqual({
    operator: 'Trams',
    licence: { name: 'Partner data', url: null, redistribute: false },
    realtime: ['https://data.example/a.pb', 'https://data.example/b.pb'],
  });
});

test('clearing the licence’s name does not make a restricted source public', () => {
  expect(sent(trams, { licence: '' }).licence).toMatchObject({ redistribute: false });
  expect(sent(trams, { licence: '', restricted: false }).licence).toBeNull();
});

test('a new address for a product feed keeps how the feed is read', () => {
  const store = { ...trams, kind: 'store', feeds: [{ role: 'catalog', url: 'https://shop.example/…' }] };

  expect(sent(store, { catalog: 'https://shop.example/new.xml' }).catalog).toEqual({
    url: 'https://shop.example/new.xml',
  });
});
