import { describe, expect, test } from '@jest/globals';
import { addHabits, explainPage, readPage, rereadPage } from './index.ts';
import { isUnsure } from './offer/index.ts';
import { KIND_FEATURES } from './page-kind.ts';
import { PRICE_FEATURES } from './price/features.ts';
import { ADDRESS, BUY, PRICE, TITLE, box, jsonLd, offersIn, page, product, stating } from './sample-pages.ts';
import { WEIGHTS } from './scoring/weights.ts';
import { STOCK_FEATURES } from './stock.ts';

const input = (markup: string, more = {}) => ({
  bytes: Buffer.from(page(TITLE + markup + BUY)),
  url: ADDRESS,
  ...more,
});
const mainOffer = (markup: string, more = {}) => readPage(input(markup, more)).offers[0];
const inLira = (price) => jsonLd(product({ price, priceCurrency: 'TRY' }));

test('the weights were fitted for today’s features', () => {
  expect(Object.values(WEIGHTS).map(Object.keys)).toEqual(
    [PRICE_FEATURES, STOCK_FEATURES, KIND_FEATURES].map(Object.keys),
  );
});

describe('confidence', () => {
  test('is higher where markup and the page agree than for a bare amount', () => {
    const [agreed, bare] = [PRICE + stating(45), '<p>$45.00</p>'].map(
      (markup) => mainOffer(markup).confidence,
    );

    expect(agreed).toBeGreaterThan(0.98);
    expect(bare).toBeLessThan(agreed);
  });

  test.each([
    [
      'markup’s price stands beside a lower one, with nothing said of either',
      `<p><b>$60.00</b> <b>$45.00</b></p>${stating(60)}`,
    ],
    ['12.500 in markup may be twelve and a half', inLira('12.500')],
  ])('is too low for a price where %s', (_, markup) => {
    const offer = mainOffer(markup);

    expect(offer).toMatchObject({
      price: null,
      listPrice: null,
      priceSource: null,
      availability: 'in_stock',
    });
    expect(isUnsure(offer)).toBe(true);
  });

  test('is null on a page that has no price, which is not unsure', () => {
    const offer = mainOffer(jsonLd(product({})));

    expect([offer.price, offer.confidence, isUnsure(offer)]).toEqual([null, null, false]);
  });

  test('is whole for a price that the store’s selector finds', () => {
    expect(mainOffer(`<b>$45.00</b>${inLira('12.500')}`, { selectors: { price: 'b' } })).toMatchObject({
      price: '45',
      confidence: 1,
    });
  });
});

test('an explanation gives the candidates, best first, and why one won', () => {
  const { explanation } = explainPage(input(`<del>$60.00</del> ${PRICE}${stating(60)}`));
  const [won, lost] = explanation.prices.filter(({ price }) => price);

  expect(won).toMatchObject({ price: '45', currency: 'USD', sources: ['page'], chosen: true });
  expect(lost).toMatchObject({ price: '60', sources: ['json-ld', 'page'], chosen: false });
  expect(lost.reasons.find(({ text }) => text.includes('shown as an earlier price')).weight).toBeLessThan(0);
  expect([explanation.product.chance, explanation.soldOut.chance].map(Math.round)).toEqual([1, 0]);
});

test('every variant gets the tax that the main one’s markup lacks', () => {
  const offers = [100, 200].map((price) => ({ price, sku: `K${price}` }));
  const html = page(TITLE + box('price', '123,00 zł') + BUY, jsonLd(product({}, { offers })));

  expect(offersIn(html).map(({ price }) => price)).toEqual(['123', '246']);
});

describe('what one page cannot settle', () => {
  const learnt = (...pages: string[]) =>
    addHabits(
      null,
      pages.map((markup) => readPage(input(markup)).habits),
    );
  const showing = (stated, shown) => inLira(stated) + box('price', `${shown} TL`);
  const beforeTax = [showing(100, '120,00'), showing(50, '60,00'), showing(250, '300,00')];

  test('the store’s other pages show that its markup is before tax', () => {
    expect(mainOffer(inLira(200), { habits: learnt(...beforeTax) }).price).toBe('240');
  });

  test('two pages are too few for that', () => {
    expect(mainOffer(inLira(200), { habits: learnt(...beforeTax.slice(1)) }).price).toBe('200');
  });

  test('with several rates of tax in the store, the price is unsure', () => {
    const habits = learnt(...beforeTax, showing(100, '110,00'), showing(300, '330,00'));

    expect(isUnsure(mainOffer(inLira(200), { habits }))).toBe(true);
  });

  test('a page that plainly shows its markup’s price outweighs the habit', () => {
    expect(mainOffer(showing(200, '200,00'), { habits: learnt(...beforeTax) }).price).toBe('200');
  });

  test('a price that a habit supplied does not confirm that habit', () => {
    expect(readPage(input(inLira(200), { habits: learnt(...beforeTax) })).habits).toEqual({});
  });

  test.each([
    ['groups thousands', '1.500', '12500'],
    ['is the point', '1,50', '12.50'],
  ])('the store’s other pages show that a dot %s', (_, shown, price) => {
    const habits = learnt(...Array(3).fill(showing('1.500', shown)));

    expect(mainOffer(inLira('12.500'), { habits }).price).toBe(price);
  });

  test.each([
    ['11900', '12500'],
    ['13', '12.50'],
  ])('an offer that last cost %s now costs %s', (lastPrice, price) => {
    expect(mainOffer(inLira('12.500'), { lastPrice }).price).toBe(price);
  });

  test('the last price does not keep stale markup against a new price on the page', () => {
    expect(mainOffer(PRICE + stating(50), { lastPrice: '50' }).price).toBe('45');
  });

  test('an unchanged page is read again when the store has taught something, and only then', () => {
    const { fingerprint } = rereadPage(input(inLira(200)), null);
    const again = (habits) => rereadPage(input(inLira(200), { habits }), fingerprint).kind;

    expect([again(learnt(...beforeTax)), again(learnt(...Array(5).fill(showing(9, '9,00'))))]).toEqual([
      'product',
      'unchanged',
    ]);
  });

  test('a store that changes its ways is believed in time', () => {
    const pages = [...Array(5000).fill({ 'factor 1.2': 1 }), ...Array(150).fill({ 'factor 1': 1 })];

    expect(mainOffer(inLira(200), { habits: addHabits(null, pages) }).price).toBe('200');
  });
});
