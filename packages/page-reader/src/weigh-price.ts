import { parseCurrency } from './offer/index.ts';
import { parseAmount } from './offer/price.ts';
import type { Draft } from './draft.ts';
import type { Findings } from './findings.ts';
import { closest, textAt, textCount } from './html/tree.ts';
import { areTogether, formerOf, isReduction } from './visible/main-price.ts';
import type { ShownPrice } from './visible/prices.ts';
import { addsTax } from './visible/tax.ts';
import type { VisiblePage } from './visible/visible-page.ts';
import { NAMED } from './visible/vocabulary.ts';

/** The scores from which a shown price stands in for a missing one, and from which it overrules markup. */
export const LIKELY = 0;
export const CONVINCING = 4;

type Pricing = Pick<Draft, 'price' | 'listPrice' | 'priceSource'>;

const NO_PRICE: Pricing = { price: null, listPrice: null, priceSource: null };

const isScaled = (a: string, b: string, factor: number) => Math.abs(Number(a) - Number(b) * factor) < 0.005;

/** Markup in cents, not rounded, or with a thousands separator that reads as a decimal point or ends the number. */
const isMiswritten = (stated: string, shown: string) =>
  isScaled(stated, shown, 100) ||
  isScaled(stated, shown, 1) ||
  isScaled(shown, stated, 1000) ||
  Math.floor(Number(shown) / 1000) === Number(stated);

/** Where markup says that a thing costs nothing, an amount that is far off or follows a shown 0 is an extra's. */
function isExtra({ layout, main }: VisiblePage): boolean {
  if (!main || main.price.score < CONVINCING - 1) return true;

  const { tree, titles } = layout;
  const from = titles[0]?.element.endText ?? main.price.position;

  return tree.texts
    .slice(from, main.price.position)
    .some(
      ({ parent }, i) =>
        parseAmount(textAt(tree, from + i)) === '0' &&
        !layout.placeOf(parent).hidden &&
        closest(parent, 2, (box) => textCount(box) <= 3 && NAMED.price.test(layout.names(box))),
    );
}

function withoutMarkup(draft: Draft, { visible, state }: Findings, shown: Pricing | null): Pricing {
  const score = visible.main?.price.score ?? -Infinity;
  if (shown && score >= CONVINCING) return shown;

  // A sold-out page tends to drop its price and suggest other things.
  const isSoldOut = draft.availability === 'out_of_stock';
  if (isSoldOut && score < LIKELY) return NO_PRICE;

  const embedded = state();
  const amount = embedded?.price;
  if (embedded && amount) {
    // State may count in cents, which only the page can show.
    const seen = visible.prices.own.filter(
      (price) => price.amount === amount || isScaled(amount, price.amount, 100),
    );
    const current = seen.find(
      (price) =>
        price.role === 'current' && price.score > score - 3 && price.amount !== visible.main?.former?.amount,
    );

    if (current)
      return {
        price: current.amount,
        listPrice: formerOf(current, visible.prices.own)?.amount ?? null,
        priceSource: 'state',
      };
    if (score < LIKELY + 2 && seen.length === 0) return embedded;
  }

  const enough = LIKELY + (isSoldOut ? 2 : visible.buyBox.buttons.length > 0 ? -1.5 : 0);
  return shown && score >= enough ? shown : NO_PRICE;
}

/** The price that a shopper pays for `draft`, the variant that the page shows. */
export function weighPrice(draft: Draft, siblings: Draft[], findings: Findings): Pricing {
  const { main, prices, layout } = findings.visible;
  const shown = main && {
    price: main.price.amount,
    listPrice: main.former?.amount ?? null,
    priceSource: 'page',
  };

  const stated = draft.price;
  if (!stated)
    return withoutMarkup(draft, findings, draft.pricedAtZero && isExtra(findings.visible) ? null : shown);
  if (!main || !shown) return draft;

  const { amount, score, sign, named } = main.price;
  const echoes = prices.own.filter((price) => price.amount === stated && price.score > LIKELY - 2);

  // A hidden copy of markup's amount is only more markup, and says nothing against a price that is plain to see.
  const isHidden = ({ element }: ShownPrice) => layout.placeOf(element).hidden;
  const isPlain = named && score >= CONVINCING && !isHidden(main.price);
  const current = echoes.find((price) => price.role === 'current' && !(isPlain && isHidden(price)));
  const kept = {
    ...draft,
    listPrice: draft.listPrice ?? (current && formerOf(current, prices.own)?.amount) ?? null,
  };

  if (amount === stated) return { ...kept, listPrice: kept.listPrice ?? shown.listPrice };
  if (score < LIKELY || main.price.role !== 'current') return kept;

  // A visitor from abroad may be shown a converted price.
  const currency = parseCurrency(sign, draft.currency);
  if (currency && draft.currency && currency !== draft.currency) return kept;

  const isStruck =
    main.former?.amount === stated ||
    echoes.some((price) => price.role === 'former' && areTogether(price, main.price));
  if (isStruck && isReduction(stated, amount)) return { ...shown, listPrice: stated };
  if (siblings.some((sibling) => sibling.price === amount) || (current && current.score > score - 5))
    return kept;

  if (isMiswritten(stated, amount) || (!main.price.worded && addsTax(stated, amount))) return shown;

  const ratio = Number(amount) / Number(stated);
  const isRounded = !amount.includes('.') && Math.abs(Number(amount) - Number(stated)) < 1;
  const inRange = draft.highPrice && ratio > 1 && Number(amount) <= Number(draft.highPrice);
  const isFarOff = !inRange && (ratio < 0.3 || ratio > 3);
  const isBeyondDoubt = isPlain && score >= CONVINCING + 2 && (layout.titles[0]?.fit ?? 0) >= 0.8;
  if (isRounded || (isFarOff && !isBeyondDoubt)) return kept;

  // The page gives markup's amount another role, such as a price before tax. That may be a misreading.
  const [echo] = echoes.toSorted((a, b) => b.score - a.score);
  if (echo)
    return areTogether(echo, main.price) || (score >= CONVINCING && score > echo.score) ? shown : kept;

  // Markup that is out of date is seldom far off.
  const enough =
    (inRange || (ratio > 0.5 && ratio < 1.5) ? CONVINCING - 1 : CONVINCING + 1) + (main.price.worded ? 3 : 0);
  const isBacked = () =>
    findings.stated?.rivals.some((rival) => rival.price === amount) || findings.state()?.price === amount;

  return score >= enough || isBacked() ? shown : kept;
}
