import { foldWords } from '../offer/availability.ts';
import type { StyleRule } from '../html/style-rules.ts';
import { attribute, textAt } from '../html/tree.ts';
import { likenessTo } from '../names.ts';
import { type ShownPrice, weighShown } from '../price/shown-prices.ts';
import type { Weights } from '../scoring/scorer.ts';
import { type BuyBox, findBuyButtons, readBuyBox } from './buy-box.ts';
import { type ShownCodes, findCodes } from './codes.ts';
import type { Layout } from './layout.ts';
import { findAmounts } from './prices.ts';
import { SAID } from './vocabulary.ts';

/** What a shopper would take from the page. */
export interface VisiblePage {
  layout: Layout;
  name: string | null;
  /** The amounts that may be the product's, in document order. */
  prices: ShownPrice[];
  /** The positions of the first prices in other products' cards after the title. */
  cardPrices: number[];
  /** The likeliest price by looks alone, if it is likelier than none. */
  main: ShownPrice | null;
  buyBox: BuyBox;
  codes: ShownCodes;
}

export function readVisiblePage(
  layout: Layout,
  page: { strikingRules: () => StyleRule[]; currency: string | null; weights: Weights },
): VisiblePage {
  const buttons = findBuyButtons(layout);
  const buttonsAt = buttons.map((button) => button.position);
  const { own, others } = findAmounts(layout, buttonsAt, page.currency);
  const prices = weighShown(layout, own, buttonsAt, page);
  const [main = null] = prices.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);

  return {
    layout,
    name: layout.titles[0]?.text ?? null,
    prices,
    cardPrices: others,
    main,
    buyBox: readBuyBox(layout, buttons, main?.position),
    codes: findCodes(layout),
  };
}

/** Whether the page offers to sort or count its entries before it shows the first, as listings do. */
export function hasListControls({ layout, cardPrices, main, buyBox }: VisiblePage): boolean {
  const { tree, titles } = layout;
  const start = titles[0]?.element.firstText ?? 0;
  const firstCard = cardPrices[0] ?? start + 60;

  // What follows a price and its button sorts reviews or suggestions.
  const isBuyBox = main && buyBox.buttons.length > 0;
  const end = Math.min(firstCard, isBuyBox ? main.position : Infinity, start + 600);

  for (let position = Math.max(0, start - 10); position < end; position++) {
    const text = tree.texts[position];
    if (
      text &&
      text.raw.length < 60 &&
      SAID.listing.test(foldWords(textAt(tree, position))) &&
      (position < start + 25 || !layout.placeOf(text.parent).description) &&
      !(layout.placeOf(text.parent).hidden && position > (main?.position ?? Infinity))
    )
      return true;
  }

  return false;
}

/** The picture that is described by the product's name, or else the first one named as the product's. */
export function findImage({ layout, name }: VisiblePage): string | null {
  const like = likenessTo(name);
  const pictures = layout.tree.elements.filter((element) => element.tag === 'img').slice(0, 150);
  const own = pictures.filter(
    (picture) => !layout.placeOf(picture).otherProduct && !layout.placeOf(picture).surroundings,
  );

  const picture =
    own.find((one) => like(attribute(one, 'alt')) > 0.7) ??
    own.find((one) =>
      /product|gallery|main|zoom|landing/.test(
        layout.names(one) + (one.parent ? layout.names(one.parent) : ''),
      ),
    );

  const sources = picture
    ? ['data-old-hires', 'data-zoom-image', 'data-src', 'src'].map((key) => attribute(picture, key))
    : [];
  return sources.find((source) => source && !source.startsWith('data:')) ?? null;
}
