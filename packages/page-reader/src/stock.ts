import type { Evidence } from './evidence.ts';
import type { Availability } from './offer/index.ts';
import type { Variants } from './price/candidates.ts';
import { type FeatureTable, type Features, chanceOf, scoreOf } from './scoring/scorer.ts';
import type { Status } from './visible/stock-status.ts';
import type { VisiblePage } from './visible/visible-page.ts';

/** What counts for or against the product's being sold out. */
export const STOCK_FEATURES = {
  usually: [-2, 'most products are on sale'],
  statedSoldOut: [7, 'markup says sold out'],
  statedOnSale: [-2, 'markup says it is on sale'],
  stateSoldOut: [4, 'the page’s scripts say sold out'],
  stateOnSale: [-1.5, 'the page’s scripts say it is on sale'],
  liveButton: [-1.5, 'a buy button that works'],
  deadButton: [0.7, 'the buy button is switched off'],
  refusingButton: [2, 'a button says sold out'],
  saidSoldOut: [6, 'the page says sold out, and no buy button works'],
  saidBesideButton: [0.5, 'words for sold out near a buy button that works'],
  statusBesideButton: [6.5, 'the status is sold out, though a buy button works'],
  notifyInstead: [5.5, 'an offer to write when it is back, and no buy button'],
  hinted: [3.6, 'a class name or a word hints at sold out, and no buy button works'],
  statusInStock: [-3, 'the status is in stock'],
  saidInStock: [-1, 'words for in stock nearby'],
  statusAgainstMarkup: [-3, 'the status and the buy button both say in stock'],
  noPrice: [0.3, 'no price is shown or stated'],
} satisfies FeatureTable;

type StockFeatures = Features<keyof typeof STOCK_FEATURES>;

export interface StockJudgement {
  features: StockFeatures;
  /** That the main variant is sold out. */
  chance: number;
  availability: Availability;
}

/** Closer than this to an even chance, stock is unknown. */
const DOUBT = 0.1;

/** How much further from the title than the words "sold out" a button may be and still sell the same thing. */
const BUTTON_REACH = 3.5;

export function buyBoxFeatures({ layout, buyBox: { buttons, statuses } }: VisiblePage): StockFeatures {
  const saying = (says: Status['says']) => statuses.filter((status) => status.says === says);
  const inStock = saying('in-stock');

  // Opposite statuses side by side are a key to symbols, or a pair that a script chooses from.
  const refusals = saying('sold-out').filter(
    ({ position, prominent }) =>
      prominent || !inStock.some((other) => Math.abs(other.position - position) === 1 && other.bare),
  );

  const reach =
    Math.min(...refusals.map(({ position }) => Math.max(2, layout.distance(position)))) + BUTTON_REACH;
  const refusingButton = buttons.some((button) => button.soldOut);
  const liveButton = buttons.some(
    ({ enabled, saysBuy, position }) =>
      enabled && (saysBuy || !refusingButton) && layout.distance(position) <= reach,
  );
  const statusInStock = !refusingButton && inStock.some((status) => status.prominent);
  const isRefused = refusals.length > 0;

  // A disabled button may only wait for a size to be chosen, and an offer to write may be about one size.
  const isQuiet = !liveButton && !isRefused && inStock.length === 0;
  const notifyInstead = isQuiet && !buttons.some((button) => button.saysBuy) && saying('notify').length > 0;
  const hints = [...saying('hinted'), ...saying('notify')];

  return {
    liveButton,
    deadButton: !liveButton && buttons.length > 0,
    refusingButton: refusingButton && !liveButton,
    saidSoldOut: isRefused && !liveButton,
    saidBesideButton: isRefused && liveButton,
    statusBesideButton: liveButton && inStock.length === 0 && refusals.some((status) => status.prominent),
    notifyInstead,
    hinted: isQuiet && !notifyInstead && hints.some((status) => buttons.length === 0 || status.prominent),
    statusInStock,
    saidInStock: inStock.length > 0,
    statusAgainstMarkup: liveButton && statusInStock && !isRefused,
  };
}

/** With variants, the buy box may be about whichever one the server drew. */
function isAboutMain({ main, others }: Variants, selected: boolean, visible: VisiblePage): boolean {
  if (others.length === 0 || main.availability === 'unknown') return true;

  const { buttons } = visible.buyBox;
  const amount = visible.main?.amount;
  const drawsAnother = amount !== main.price && others.some((other) => other.price === amount);

  // Templates that write "in stock" for every variant know nothing of it.
  const isUniform =
    buttons.some((button) => button.soldOut) && others.every((other) => other.availability === 'in_stock');

  return (
    main.availability !== 'out_of_stock' && !drawsAnother && (selected || buttons.length === 0 || isUniform)
  );
}

/** `selected` says that the page's address chose the main variant. */
export function judgeStock(variants: Variants, selected: boolean, evidence: Evidence): StockJudgement {
  const { visible, weights } = evidence;
  const stated = variants.main.availability;
  const shown = isAboutMain(variants, selected, visible) ? buyBoxFeatures(visible) : {};

  const isSilent =
    stated === 'unknown' &&
    variants.others.length === 0 &&
    !shown.liveButton &&
    !shown.saidSoldOut &&
    !shown.statusInStock;
  const embedded = (isSilent && evidence.state()?.availability) || 'unknown';

  const features = {
    ...shown,
    usually: true,
    statedSoldOut: stated === 'out_of_stock',
    statedOnSale: stated === 'in_stock' || stated === 'preorder',
    stateSoldOut: embedded === 'out_of_stock',
    stateOnSale: embedded === 'in_stock' || embedded === 'preorder',
    statusAgainstMarkup: stated === 'out_of_stock' && shown.statusAgainstMarkup,
    noPrice: !variants.main.price && !visible.main,
  };
  const chance = chanceOf(scoreOf(features, weights.stock));

  const isOffered =
    features.statedOnSale || features.stateOnSale || features.liveButton || features.statusInStock;
  const isPreorder =
    stated === 'preorder' ||
    embedded === 'preorder' ||
    (stated === 'unknown' && visible.buyBox.buttons.find((button) => button.enabled)?.preorder);
  const onSale = isPreorder ? 'preorder' : 'in_stock';

  return {
    features,
    chance,
    availability:
      chance > 0.5 + DOUBT ? 'out_of_stock' : chance < 0.5 - DOUBT && isOffered ? onSale : 'unknown',
  };
}
