import { PREORDER_WORDS, foldWords } from '../offer/availability.ts';
import { type Element, attribute, closest, rawAttribute, textCount, textOf } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { findStockSigns } from './stock-signs.ts';
import { type Status, findStatuses, isProductsOwn, statusIn } from './stock-status.ts';
import { NAMED, SAID } from './vocabulary.ts';

interface BuyButton {
  position: number;
  enabled: boolean;
  preorder: boolean;
  /** Its label says so. */
  soldOut: boolean;
  /** Its label says that it buys; other buttons are known by their names or their form. */
  saysBuy: boolean;
}

export interface BuyBox {
  buttons: BuyButton[];
  /** What is said or hinted of stock near the title, the price and the button. */
  statuses: Status[];
}

const MAX_BUTTON_DISTANCE = 9;

/** In any language, the button that sends an order form buys. */
const sendsOrder = (element: Element) =>
  (attribute(element, 'name') === 'add' || /^(?:submit|image)$/.test(rawAttribute(element, 'type') ?? '')) &&
  closest(element, 10, (at) => at.tag === 'form' && NAMED.orderAction.test(attribute(at, 'action') ?? '')) !==
    null;

/** A button may be a picture, which only its file's name describes. */
const isNamedForBuying = (layout: Layout, element: Element) =>
  NAMED.buyButton.test(
    element.tag === 'input'
      ? `${layout.names(element)} ${attribute(element, 'name')} ${attribute(element, 'src')}`.toLowerCase()
      : layout.names(element),
  );

export function findBuyButtons(layout: Layout): BuyButton[] {
  const buttons: BuyButton[] = [];

  for (const element of layout.tree.elements) {
    const { tag, className, hooks, firstText } = element;
    if (textCount(element) > 6 || tag === 'img' || tag === 'option') continue;

    const pressable =
      tag === 'input'
        ? /^(?:submit|button|image)$/i.test(rawAttribute(element, 'type') ?? '')
        : tag === 'button' ||
          tag === 'a' ||
          rawAttribute(element, 'role') === 'button' ||
          /btn|button/i.test(className);
    if (!pressable) continue;
    if (buttons.length >= 50) break;

    // Most links are menus: only one dressed as a button, or that goes nowhere, is worth reading.
    const href = tag === 'a' ? (rawAttribute(element, 'href') ?? '') : '';
    if (
      /^(?:\/|http)/.test(href) &&
      ![className, hooks, href].some((name) => /btn|button|cart|buy|basket|sepet|koszyk/i.test(name))
    )
      continue;

    const label = foldWords(
      textOf(layout.tree, element) ||
        (attribute(element, 'value') ?? attribute(element, 'aria-label') ?? attribute(element, 'alt') ?? ''),
    ).slice(0, 80);
    const saysBuy = SAID.buy.test(label);
    const leadsToBasket = /(?:cart|basket)\/?$/.test(href);
    const buys = saysBuy
      ? !SAID.aboutBuying.test(label)
      : tag !== 'div' && !leadsToBasket && (isNamedForBuying(layout, element) || sendsOrder(element));
    if (
      !buys ||
      NAMED.otherButton.test(layout.names(element)) ||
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
    const refusal = saysBuy ? null : statusIn(label);
    const wraps =
      tag !== 'button' &&
      layout.tree.elements
        .slice(element.index + 1, element.endIndex)
        .some((inner) => inner.tag === 'button' || inner.tag === 'input');
    if (!wraps)
      buttons.push({
        position: firstText,
        enabled: !disabled && refusal !== 'sold-out' && refusal !== 'notify',
        soldOut: refusal === 'sold-out',
        saysBuy,
        preorder: PREORDER_WORDS.test(label),
      });
  }

  return buttons;
}

/** `price` is the position of the product's shown price. */
export function readBuyBox(layout: Layout, buttons: BuyButton[], price: number | undefined): BuyBox {
  const anchors = [price, buttons[0]?.position].filter((position) => position !== undefined);
  const hasLiveButton = buttons.some((button) => button.enabled);
  const statuses = findStatuses(layout, anchors, hasLiveButton);
  if (!hasLiveButton) statuses.push(...findStockSigns(layout, price, buttons[0]?.position));
  for (const { soldOut, position } of buttons)
    if (soldOut) statuses.push({ says: 'sold-out', position, prominent: false });

  return { buttons, statuses };
}
