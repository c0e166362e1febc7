import { expect, test } from '@jest/globals';
import { ADDRESS, BUY, TITLE, jsonLd, offersIn, page, product } from '../sample-pages.ts';

const kettle = { name: 'Steel Kettle', sku: 'K-1', price: { value: 45.5, currency: 'EUR' }, inStock: false };
const state = JSON.stringify({
  related: [{ name: 'Steel Kettle', price: 5 }],
  others: [{ name: 'Mug', price: 6 }],
  page: { product: kettle },
});
const push = (text: string) => `self.__next_f.push(${JSON.stringify([1, text])})`;

test.each([
  ['Next.js page data', state],
  [
    'a Next.js stream',
    `${push(`1:"x"\n2:${state.slice(0, 120)}`)}</script><script>${push(`${state.slice(120)}\n`)}`,
  ],
  ['an assignment', `window.__INITIAL_STATE__ = ${state};start();`],
  ['a JSON string', `window.state = JSON.parse(${JSON.stringify(state)});`],
  [
    'Nuxt 2',
    'window.__NUXT__=(function(a,b,c){return {data:[{item:{name:a,sku:"K-1",price:b,currency:"EUR",inStock:c}}]}}("Steel Kettle",45.5,false));',
  ],
  [
    'Nuxt 3',
    '[["ShallowReactive",1],{"item":2},{"name":3,"price":4,"currency":5,"inStock":6,"sku":7,"parent":1},"Steel Kettle",45.5,"EUR",false,"K-1"]',
  ],
  [
    'a data layer',
    "dataLayer.push({event: 'view', at: now(), ecommerce: {items: [{item_name: 'Steel Kettle', item_id: 'K-1', price: '45.50', currency: 'EUR', available: false}]}});",
  ],
])('a page drawn in the browser is read from %s', (_, script) => {
  expect(offersIn(page(`<div id="app"></div><script>${script}</script>`))).toMatchObject([
    {
      name: 'Steel Kettle',
      price: '45.50',
      currency: 'EUR',
      sku: 'K-1',
      availability: 'out_of_stock',
      priceSource: 'state',
    },
  ]);
});

test('state may keep the name in one branch and the price in another', () => {
  const data = { item: { description: { title: 'Steel Kettle' } }, price: { current_retail: 45.5 } };
  const script = `<script>window.state = ${JSON.stringify({ data })}</script>`;

  expect(offersIn(page(`${TITLE}${BUY}${script}`))).toMatchObject([{ name: 'Steel Kettle', price: '45.50' }]);
});

test('state that counts in cents is read as the page shows it', () => {
  const script = '<script>var item = {"name":"Steel Kettle","price":4550}</script>';

  expect(offersIn(page(`${TITLE}<p>45,50 €</p>${script}`))).toMatchObject([
    { price: '45.50', currency: 'EUR' },
  ]);
});

test('state that counts in cents is read as it writes the amount elsewhere', () => {
  const script = '<script>var item = {"name":"Steel Kettle","price":4550,"label":"45,50 €"}</script>';

  expect(offersIn(page(script))).toMatchObject([{ price: '45.50' }]);
});

test('a Shopify product gives every variant, though its markup has one', () => {
  const variant = (id, size, price, available) => ({
    id,
    name: `Steel Kettle - ${size}`,
    public_title: size,
    price,
    sku: `K-${size}`,
    available,
  });
  const script = `<script id="shopify-features">{}</script><script>var meta = ${JSON.stringify({ product: { variants: [variant(111, 'S', 3000, true), variant(222, 'L', 4550, false)] } })};</script>`;
  const html = page(`${TITLE}${BUY}${script}`, jsonLd(product({ price: 30, priceCurrency: 'GBP' })));

  expect(offersIn(html, { url: `${ADDRESS}?variant=222` })).toMatchObject([
    {
      name: 'Steel Kettle - L',
      price: '45.50',
      currency: 'GBP',
      availability: 'out_of_stock',
      url: `${ADDRESS}?variant=222`,
    },
    {
      name: 'Steel Kettle - S',
      price: '30',
      currency: 'GBP',
      availability: 'in_stock',
      url: `${ADDRESS}?variant=111`,
    },
  ]);
});

test('a WooCommerce product gives every variation', () => {
  const variation = (size, price) => ({
    attributes: { attribute_size: size },
    display_price: price,
    display_regular_price: 50,
    is_in_stock: true,
  });
  const data = JSON.stringify([variation('s', 30), variation('l', 50)]).replaceAll('"', '&quot;');

  expect(
    offersIn(
      page(
        `${TITLE}<p class="price">£30.00 – £50.00</p><form data-product_variations="${data}">${BUY}</form>`,
      ),
    ),
  ).toMatchObject([
    { price: '30', listPrice: '50', currency: 'GBP', url: `${ADDRESS}?attribute_size=s` },
    { price: '50', listPrice: null, currency: 'GBP', url: `${ADDRESS}?attribute_size=l` },
  ]);
});
