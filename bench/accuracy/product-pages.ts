import type { JudgedPage } from '../../packages/page-reader/src/judge-page.ts';
import { type Offer, gtinKey, isUnsure } from '../../packages/page-reader/src/offer/index.ts';
import { judge } from '../../packages/page-reader/src/read-page.ts';
import { withoutMarkup } from '../reader/altered-pages.ts';
import { weightsWithout } from '../reader/folds.ts';
import { agreedPrice, questionsFrom } from '../reader/questions.ts';
import { type Figure, score, share } from './figure.ts';
import { type SavedPage, savedPages } from './saved-pages.ts';

interface ReadPage extends SavedPage {
  /** The main offer. */
  offer: Offer | undefined;
  /** The likeliest price, however unsure. */
  best: { amount: string | null; chance: number } | undefined;
}

const offersOf = ({ reading }: JudgedPage) => (reading.kind === 'product' ? reading.offers : []);

const priceF1 = (name: string, pages: ReadPage[]) =>
  score(
    name,
    pages.map(({ offer, prices }) => [offer?.price ? Number(offer.price) : null, prices]),
  );

const wrongPrices = (name: string, pages: ReadPage[]) =>
  share(
    name,
    pages.map(({ offer, prices }) => !!offer?.price && !prices?.includes(Number(offer.price))),
  );

function priceFigures(pages: ReadPage[]): Figure[] {
  const sound = pages.filter((page) => !page.mislabelled);
  const withCurrency = pages.filter(({ offer, currency }) => currency && offer?.price);

  return [
    priceF1('price F1', pages),
    wrongPrices('wrong prices', pages),
    priceF1('price F1, without the mislabelled pages', sound),
    wrongPrices('wrong prices, without the mislabelled pages', sound),
    ...['zyte', 'wcxb', 'shops'].map((name) =>
      priceF1(
        `price F1 on ${name}`,
        pages.filter(({ set }) => set === name),
      ),
    ),
    share(
      'prices left out as unsure',
      pages.map(({ offer }) => !!offer && isUnsure(offer)),
    ),
    share(
      'currencies right',
      withCurrency.map(({ offer, currency }) => offer?.currency === currency),
    ),
  ];
}

/** How often the likeliest price is right, beside the confidence that was put in it. */
function calibration(pages: ReadPage[]): Figure[] {
  const bounds = [0, 0.65, 0.9, 0.99];

  return bounds.map((from, i) => {
    const within = pages.filter(
      ({ best, mislabelled }) =>
        !mislabelled && best?.amount && best.chance >= from && best.chance < (bounds[i + 1] ?? 2),
    );
    const mean = within.reduce((sum, { best }) => sum + best!.chance, 0) / within.length;

    return share(
      `right at a confidence from ${from} (mean ${mean.toFixed(3)})`,
      within.map(({ best, prices }) => !!prices?.includes(Number(best?.amount))),
    );
  });
}

function stockFigures(pages: ReadPage[]): Figure[] {
  const isOpposite = ({ offer, soldOut }: ReadPage) =>
    !!offer && offer.availability !== 'unknown' && (offer.availability === 'out_of_stock') !== soldOut;

  return [
    share('stock read as its opposite', pages.map(isOpposite)),
    share(
      'stock unknown',
      pages.map(({ offer }) => (offer?.availability ?? 'unknown') === 'unknown'),
    ),
    share(
      'sold-out pages found',
      pages.filter(({ soldOut }) => soldOut).map(({ offer }) => offer?.availability === 'out_of_stock'),
    ),
  ];
}

function kindFigures(pages: ReadPage[]): Figure[] {
  const taken = (name: string, test: (page: ReadPage) => boolean) =>
    share(
      name,
      pages.filter(test).map(({ offer }) => !!offer),
    );

  return [
    taken('WCXB collections taken for products', ({ isProduct, set }) => !isProduct && set === 'wcxb'),
    taken('other pages taken for products', ({ isProduct, set }) => !isProduct && set !== 'wcxb'),
    taken('product pages that give an offer', ({ isProduct }) => isProduct),
  ];
}

function codeFigures(pages: ReadPage[]): Figure[] {
  return [
    score(
      'SKU F1',
      pages.filter(({ skus }) => skus).map(({ offer, skus }) => [offer?.sku, skus]),
    ),
    share(
      'labelled barcodes found',
      pages
        .filter(({ gtins }) => gtins)
        .map(({ offer, gtins }) => !!offer?.gtin && !!gtins?.map(gtinKey).includes(gtinKey(offer.gtin))),
    ),
  ];
}

/** Whether the usual reading, with the shipped weights, agrees with one that takes no shortcut. */
function shortcutFigures(pages: SavedPage[]): Figure[] {
  const pairs = pages.map((page) => [false, true].map((thorough) => offersOf(judge(page, { thorough }))));
  const alike = (name: string, fields: (keyof Offer)[]) =>
    share(
      `${name} as from the whole page`,
      pairs.map(([usual, whole]) => JSON.stringify(usual, fields) === JSON.stringify(whole, fields)),
    );

  return [
    alike('same offers, prices and stock', ['url', 'price', 'listPrice', 'currency', 'availability']),
    alike('same codes, brand and category', ['sku', 'gtin', 'mpn', 'brand', 'category']),
  ];
}

/** Each page is read with weights that were fitted without its shop. */
export function productPages(folder: string): Figure[] {
  const saved = savedPages(folder);
  const weightsFor = weightsWithout(questionsFrom(saved));

  function read(page: SavedPage): ReadPage {
    const judged = judge(page, { weights: weightsFor(page.shop) });
    const best = judged.product?.price.candidates[0];

    return {
      ...page,
      offer: offersOf(judged)[0],
      best: best && { amount: best.amount, chance: best.chance },
    };
  }

  const pages = saved.map(read);
  const priced = pages.filter(({ prices }) => prices);
  const stripped = saved
    .filter((page) => page.prices?.includes(Number(agreedPrice(page))))
    .map((page) =>
      read({ ...page, bytes: Buffer.from(withoutMarkup(page.bytes.toString('latin1')), 'latin1') }),
    );

  return [
    ...priceFigures(priced),
    priceF1('price F1 with the markup stripped', stripped),
    ...calibration([...priced, ...stripped]),
    ...stockFigures(pages.filter(({ soldOut }) => soldOut !== undefined)),
    ...kindFigures(pages),
    ...codeFigures(pages),
    ...shortcutFigures(saved),
  ];
}
