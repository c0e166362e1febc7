import { IN_STOCK_WORDS, PREORDER_WORDS, SOLD_OUT_WORDS, foldWords } from '../../offer/availability.ts';
import type { Availability } from '../../offer/index.ts';
import { type Element, attribute, closest, textAt, textCount, textOf } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { NAMED, SAID } from './vocabulary.ts';

export interface BuyButton {
  position: number;
  enabled: boolean;
  preorder: boolean;
}

export interface BuyBox {
  buttons: BuyButton[];
  availability: Availability;
  /** The page says so in words, which outweighs markup. A button alone does not. */
  stated: boolean;
}

const MAX_BUTTON_DISTANCE = 9;
const MAX_STATUS_DISTANCE = 6;

/** A status about shops, delivery or one size is not about the product, and neither is a condition or a question. */
const ABOUT_SOMETHING_ELSE =
  /\b(?:if|when|stores?|pickup|pick up|collect(?:ion)?|delivery|shipping|sizes?|colou?rs?|variant|combination|options?|image|video|reviews?|gift|magazada|beden|sklep(?:ie|ach)|salon\w*|rozmiar|filiale|markt|abholung|grosse|magasin|tienda)\b|\?/;

function isProductsOwn(layout: Layout, element: Element): boolean {
  const place = layout.placeOf(element);

  return !place.otherProduct && !place.surroundings && !place.hidden && !place.overlay;
}

export function findBuyButtons(layout: Layout): BuyButton[] {
  const buttons: BuyButton[] = [];

  for (const element of layout.tree.elements) {
    const { tag, className, hooks, firstText } = element;
    const pressable =
      tag === 'input'
        ? /^(?:submit|button|image)$/i.test(attribute(element, 'type') ?? '')
        : tag === 'button' ||
          tag === 'a' ||
          attribute(element, 'role') === 'button' ||
          /btn|button/i.test(className);
    if (!pressable || textCount(element) > 6) continue;
    if (buttons.length >= 50) break;

    // Most links are menus: only one dressed as a button, or that goes nowhere, is worth reading.
    const href = tag === 'a' ? (attribute(element, 'href') ?? '') : '';
    if (
      /^(?:\/|http)/.test(href) &&
      ![className, hooks, href].some((name) => /btn|button|cart|buy|basket|sepet|koszyk/i.test(name))
    )
      continue;

    const label = foldWords(
      textOf(layout.tree, element) ||
        (attribute(element, 'value') ?? attribute(element, 'aria-label') ?? attribute(element, 'alt') ?? ''),
    ).slice(0, 80);
    const buys = SAID.buy.test(label) || (tag !== 'div' && NAMED.buyButton.test(layout.names(element)));
    if (
      !buys ||
      !isProductsOwn(layout, element) ||
      layout.distance(Math.min(firstText, layout.tree.texts.length - 1)) > MAX_BUTTON_DISTANCE
    )
      continue;

    const disabled = closest(
      element,
      2,
      (at) =>
        attribute(at, 'disabled') !== undefined ||
        attribute(at, 'aria-disabled') === 'true' ||
        /[\s-]disabled\s/.test(layout.names(at)),
    );
    const refuses = !SAID.buy.test(label) && (SOLD_OUT_WORDS.test(label) || SAID.notifyMe.test(label));
    const wraps =
      tag !== 'button' &&
      layout.tree.elements
        .slice(element.index + 1, element.endIndex)
        .some((inner) => inner.tag === 'button' || inner.tag === 'input');
    if (!wraps)
      buttons.push({
        position: firstText,
        enabled: !disabled && !refuses,
        preorder: PREORDER_WORDS.test(label),
      });
  }

  return buttons;
}

interface Status {
  /** A page hints that it is sold out by offering to write when that changes, or by a class name. */
  says: 'sold-out' | 'hinted' | 'in-stock';
  /** Named for stock, or plain text by the price or button. Themes keep other kinds on standby, hidden by CSS. */
  prominent: boolean;
}

function statusIn(words: string): Status['says'] | null {
  if (SOLD_OUT_WORDS.test(words)) return 'sold-out';
  if (SAID.notifyMe.test(words)) return 'hinted';

  return words.length < 40 && IN_STOCK_WORDS.test(words) ? 'in-stock' : null;
}

function findStatuses(layout: Layout, anchors: number[]): Status[] {
  const { tree, titles } = layout;
  const starts = [...titles.map((title) => title.element.firstText), ...anchors].slice(0, 8);
  const positions = new Set(
    starts.flatMap((start, i) =>
      Array.from({ length: i < titles.length ? 90 : 25 }, (_, step) => start - 8 + step),
    ),
  );

  return [...positions].flatMap((position): Status[] => {
    const text = tree.texts[position];
    if (!text || text.raw.length > 140) return [];

    const words = foldWords(textAt(tree, position));
    const says =
      statusIn(words) ??
      (words.length > 5 && NAMED.soldOut.test(layout.names(text.parent)) ? 'hinted' : null);
    if (!says || (says !== 'hinted' && ABOUT_SOMETHING_ELSE.test(words))) return [];
    if (!isProductsOwn(layout, text.parent) || titles.some((title) => title.element === text.parent))
      return [];

    const isNear =
      layout.distance(position) <= MAX_STATUS_DISTANCE ||
      anchors.some((anchor) => Math.abs(anchor - position) < 8);
    const inPicker = closest(
      text.parent,
      4,
      (at) =>
        /^(?:option|label)$/.test(at.tag) ||
        (textCount(at) < 40 && NAMED.variantPicker.test(layout.names(at))),
    );
    if (!isNear || inPicker || (layout.placeOf(text.parent).description && words.length > 30)) return [];

    const isPlain =
      !closest(text.parent, 1, (at) => textCount(at) <= 3 && layout.names(at).trim() !== '') &&
      words.length < 30 &&
      anchors.some((anchor) => Math.abs(anchor - position) <= 2);
    const within = (names: RegExp) =>
      !!closest(text.parent, 2, (at) => textCount(at) <= 6 && names.test(layout.names(at)));
    return [{ says, prominent: (within(NAMED.stockStatus) || isPlain) && !within(NAMED.standby) }];
  });
}

/** `price` is the position of the product's shown price. */
export function readBuyBox(layout: Layout, buttons: BuyButton[], price: number | undefined): BuyBox {
  const anchors = [price, buttons[0]?.position].filter((position) => position !== undefined);
  const statuses = findStatuses(layout, anchors);
  const saying = (says: Status['says']) => statuses.filter((status) => status.says === says);

  const canBuy = buttons.find((button) => button.enabled);
  const inStock = saying('in-stock');
  const soldOut = canBuy
    ? inStock.length === 0 && saying('sold-out').some((status) => status.prominent)
    : !inStock.some((status) => status.prominent) &&
      (saying('sold-out').length > 0 ||
        (saying('hinted').length > 0 && buttons.length === 0 && inStock.length === 0));

  if (soldOut) return { buttons, availability: 'out_of_stock', stated: saying('sold-out').length > 0 };
  if (canBuy?.preorder) return { buttons, availability: 'preorder', stated: false };

  const stated = !!canBuy && saying('sold-out').length === 0 && inStock.some((status) => status.prominent);
  return {
    buttons,
    availability: canBuy || inStock.some((status) => status.prominent) ? 'in_stock' : 'unknown',
    stated,
  };
}
