import { PREORDER_WORDS, foldWords } from '../../offer/availability.ts';
import type { Availability } from '../../offer/index.ts';
import { attribute, closest, textCount, textOf } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { type Status, findStatuses, isProductsOwn, statusIn } from './stock-status.ts';
import { NAMED, SAID } from './vocabulary.ts';

export interface BuyButton {
  position: number;
  enabled: boolean;
  preorder: boolean;
  /** Its label says so. */
  soldOut: boolean;
}

export interface BuyBox {
  buttons: BuyButton[];
  availability: Availability;
  /** The page says so in words, which outweighs markup. A button alone does not. */
  stated: boolean;
}

const MAX_BUTTON_DISTANCE = 9;

export function findBuyButtons(layout: Layout): BuyButton[] {
  const buttons: BuyButton[] = [];

  for (const element of layout.tree.elements) {
    const { tag, className, hooks, firstText } = element;
    if (textCount(element) > 6) continue;

    const pressable =
      tag === 'input'
        ? /^(?:submit|button|image)$/i.test(attribute(element, 'type') ?? '')
        : tag === 'button' ||
          tag === 'a' ||
          attribute(element, 'role') === 'button' ||
          /btn|button/i.test(className);
    if (!pressable) continue;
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
    const refusal = SAID.buy.test(label) ? null : statusIn(label);
    const wraps =
      tag !== 'button' &&
      layout.tree.elements
        .slice(element.index + 1, element.endIndex)
        .some((inner) => inner.tag === 'button' || inner.tag === 'input');
    if (!wraps)
      buttons.push({
        position: firstText,
        enabled: !disabled && refusal !== 'sold-out' && refusal !== 'hinted',
        soldOut: refusal === 'sold-out',
        preorder: PREORDER_WORDS.test(label),
      });
  }

  return buttons;
}

/** `price` is the position of the product's shown price. */
export function readBuyBox(layout: Layout, buttons: BuyButton[], price: number | undefined): BuyBox {
  const anchors = [price, buttons[0]?.position].filter((position) => position !== undefined);
  const statuses = findStatuses(layout, anchors);
  for (const { soldOut, position } of buttons)
    if (soldOut) statuses.push({ says: 'sold-out', position, prominent: false });

  const saying = (says: Status['says']) => statuses.filter((status) => status.says === says);

  // A button that is much further off than the words "sold out" sells something else.
  const reach =
    Math.min(...saying('sold-out').map(({ position }) => Math.max(2, layout.distance(position)))) + 3.5;
  const canBuy = buttons.find((button) => button.enabled && layout.distance(button.position) <= reach);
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
