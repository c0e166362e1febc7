import { foldWords } from './offer/availability.ts';
import { idsIn } from './address.ts';
import { isPriced } from './source-offer.ts';
import type { Evidence } from './evidence.ts';
import { type Element, attribute, closest, textCount } from './html/tree.ts';
import { looksLike } from './price/neighbours.ts';
import type { ShownPrice } from './price/shown-prices.ts';
import { type FeatureTable, type Features, chanceOf, chancesOf, scoreOf } from './scoring/scorer.ts';
import { buyBoxFeatures } from './stock.ts';
import { leadsAway } from './visible/layout.ts';
import { type VisiblePage, hasListControls } from './visible/visible-page.ts';
import { NAMED, SAID } from './visible/vocabulary.ts';

/** What counts for or against a page's being one product's. */
export const KIND_FEATURES = {
  usually: [-2.5, 'many pages are no product’s'],
  selected: [8, 'the store’s own selector finds a price'],
  stated: [2, 'markup describes a product'],
  statedPrice: [3, 'markup gives its price'],
  statedNameFits: [1, 'that product has the page’s name'],
  statedNameDiffers: [-2, 'that product has another name than the page'],
  state: [3, 'the page’s scripts describe a product of its name'],
  productType: [2, 'OpenGraph calls it a product'],
  productTemplate: [3, 'the body is named for a product'],
  productPath: [1.5, 'the address is like a product’s'],
  price: [1, 'a likely price is shown'],
  namedPrice: [1, 'that price is named as one'],
  lonePrice: [1.5, 'it stands out from all other amounts'],
  priceAndId: [1.5, 'a price by the title, and an id in the address'],
  button: [2, 'a buy button'],
  soldOut: [3, 'it says sold out'],
  code: [1.5, 'an article number or a barcode'],
  orderField: [1, 'an order form'],
  nothingToBuy: [-1, 'no price, no buy button and no word of stock'],
  noTitle: [-0.5, 'no heading has the page’s name'],
  likePrices: [-2, 'several prices are drawn alike'],
  linkedPrices: [-3, 'those prices follow links to other pages'],
  manyButtons: [-3, 'buy buttons for many things'],
  cardsFirst: [-3, 'other products come before any buy box'],
  manyCards: [-0.5, 'many other products with prices'],
  manyAmounts: [-1, 'many different amounts of money'],
  paged: [-1.5, 'it is one of several numbered pages'],
  filters: [-1.5, 'it has filters'],
  details: [1, 'a product’s description or gallery'],
  listControls: [-3, 'it offers to sort or count its entries'],
  statedList: [-3, 'markup describes a list'],
  article: [-2, 'markup describes an article'],
  listTemplate: [-4, 'the body is named for a list or a home page'],
  listPath: [-2, 'the address is like a list’s'],
  homePath: [-3, 'it is the home page'],
  failure: [-8, 'titled like an error page or a bot challenge'],
} satisfies FeatureTable;

type KindFeatures = Features<keyof typeof KIND_FEATURES>;

export interface KindJudgement {
  features: KindFeatures;
  /** That the page is one product's. */
  chance: number;
  /** Null if it is taken to be. */
  whyNot: string | null;
}

/** A list that is taken for a product does twice the harm of a product that is passed over. */
const LEAST_CHANCE = 2 / 3;

/** How shop platforms mark their templates on the body, and how shops lay out their addresses. */
const PRODUCT_BODY =
  /single-product|template-product|catalog-product-view|product-product|page-product\b|is-ctl-(?:product|detail)|\bproduct$|\bpdp\b/;
const LISTING_BODY =
  /post-type-archive|tax-product|template-(?:collection|search|index)|catalog-category-view|catalogsearch|cms-index|product-category|is-ctl-(?:navigation|listing)|\b(?:category|home)$/;
const PRODUCT_PATH =
  /\/(?:products?|produkt|produit|producto|produto|prodotto|urun|p|dp|pd|pdp|ip|itm|item|prod|goods|deal|listing)\/[^/]|-p-?\d{3,}/i;
const LISTING_PATH =
  /\/(?:c|cat|category|categories|collections?|kategori[ae]?|product-category|browse|search|tags?|topics?|blogs?|news|brands?)(?:\/|$)|\/(?:shop|store|products|all)\/?$/i;

const isOrderField = (element: Element) =>
  (element.tag === 'input' || element.tag === 'select') &&
  /^(?:qty|quantity|(?:products?|item|variant)_?id|id_product|cart_quantity|adet|ilosc|menge|anzahl)$/i.test(
    attribute(element, 'name') ?? '',
  );

/** The prices that are drawn just like the likeliest, itself included. */
function peersOf({ main, prices }: VisiblePage): ShownPrice[] {
  return main ? prices.filter((price) => price.role === 'current' && looksLike(price, main)) : [];
}

/** How many other pages are linked from the words just before these prices, as the entries of a list are. */
function countLinked({ layout }: VisiblePage, prices: ShownPrice[]): number {
  const links = prices.map(({ position }) => {
    const name = layout.tree.texts[position - 1]?.parent;
    const link = name && closest(name, 2, ({ tag }) => tag === 'a');

    return link ? attribute(link, 'href') : undefined;
  });

  return new Set(links.filter(leadsAway)).size;
}

/** Whether no link leads away from among these buttons, which then buy the sizes or parts of one product. */
function areOfOneSet({ layout, buyBox: { buttons } }: VisiblePage): boolean {
  const [from, to] = [buttons[0]?.position ?? 0, buttons.at(-1)?.position ?? 0];

  return !layout.tree.elements.some(
    (element) =>
      element.tag === 'a' &&
      element.firstText > from &&
      element.firstText < to &&
      leadsAway(attribute(element, 'href')),
  );
}

/** The chance of the likeliest amount, by looks alone. In a list, many share it. */
function shareOf({ main, prices }: VisiblePage): number {
  const rivals = new Map(
    prices.toSorted((a, b) => a.score - b.score).map(({ amount, score }) => [amount, score]),
  );

  return main ? Math.max(...chancesOf([0, ...rivals.values()])) : 0;
}

/** Whether some part of the page, outside other products' cards, has such a name. */
const hasPart = ({ layout }: VisiblePage, names: RegExp) =>
  layout.tree.elements.some(
    (element) =>
      textCount(element) > 1 &&
      names.test(layout.names(element)) &&
      !layout.placeOf(element).otherProduct &&
      !layout.placeOf(element).description,
  );

function statedFeatures({ url, tags, schemas, stated, visible, fit, selected }: Evidence): KindFeatures {
  const isPricedProduct = !!stated && isPriced(stated);
  const onlyRange = stated?.offers.every((offer) => offer.highPrice && !offer.sku && !offer.gtin);
  const nameFit = stated?.name ? fit(stated.name) : NaN;
  const path = url?.pathname ?? '';
  const productPath = PRODUCT_PATH.test(path);
  const heading = `${visible.name ?? ''} | ${tags.titles.join(' | ')}`;

  return {
    usually: true,
    selected: !!selected.price,
    stated: !!stated,
    statedPrice: isPricedProduct && !onlyRange,
    statedNameFits: nameFit >= 0.6,
    statedNameDiffers: nameFit < 0.3 && visible.name !== null,
    productType: /product(?!\.group)|\bitem/.test(tags.type),
    productTemplate: PRODUCT_BODY.test(tags.bodyClass.trim()),
    productPath,
    statedList: schemas.some(({ kind, products }) => kind === 'listing' || (!stated && products.length > 2)),
    article: !isPricedProduct && schemas.some(({ kind }) => kind === 'article'),
    listTemplate: LISTING_BODY.test(tags.bodyClass.trim()),
    listPath: !productPath && LISTING_PATH.test(path),
    homePath: path === '/' && url?.search === '' && !isPricedProduct,
    failure: !isPricedProduct && visible.buyBox.buttons.length === 0 && SAID.failure.test(foldWords(heading)),
  };
}

function shownFeatures({ url, schemas, stated, visible }: Evidence): KindFeatures {
  const { main, prices, cardPrices: cards, buyBox, codes, layout } = visible;
  const { buttons, statuses } = buyBox;
  const { saidSoldOut, statusBesideButton, notifyInstead } = buyBoxFeatures(visible);
  const isRefused = saidSoldOut || statusBesideButton || notifyInstead;

  const titleAt = layout.titles[0]?.element.firstText ?? 0;
  const buyBoxAt =
    (main ?? buttons[0] ?? statuses.find(({ says }) => says !== 'in-stock'))?.position ?? Infinity;
  const isOneSet =
    buttons.length > 1 && schemas.every(({ products }) => products.length <= 2) && areOfOneSet(visible);
  const peers = stated || isOneSet ? [] : peersOf(visible);

  // A price in a list's introduction or filters has no button, and the list follows at once.
  const cardsAtOnce =
    buttons.length === 0 && !(stated && isPriced(stated)) && cards.length >= 6 && cards[0]! - titleAt < 15;

  return {
    price: !!main,
    namedPrice: !!main && (!!main.features.inPriceBox || !!main.features.labelled),
    lonePrice: new Set(peers.map(({ amount }) => amount)).size < 3 && shareOf(visible),
    nothingToBuy: !main && !isRefused && !(stated && isPriced(stated)) && buttons.length === 0,
    priceAndId: !!main && !!url && layout.distance(main.position) < 2 && idsIn(url).length > 0,
    button: buttons.length > 0,
    soldOut: isRefused,
    code: !!(codes.sku ?? codes.gtin ?? codes.formSku),
    noTitle: (layout.titles[0]?.fit ?? 0) < 0.3,
    likePrices: peers.length >= 4 && new Set(peers.map((price) => price.amount)).size > 1,
    linkedPrices: countLinked(visible, peers) >= 3,
    manyButtons: new Set(buttons.map((button) => button.position >> 1)).size > 5 && !isOneSet,
    cardsFirst: cardsAtOnce || cards.filter((at) => at < buyBoxAt).length >= 3,
    manyCards: buttons.length === 0 && cards.length >= 12,
    manyAmounts: new Set(prices.map(({ amount }) => amount)).size >= 12,
  };
}

/** The features that take a search of the whole page. */
function searchedFeatures({ tags, visible }: Evidence): KindFeatures {
  const { layout } = visible;

  return {
    orderField: layout.tree.elements.some(isOrderField),
    paged: tags.hasNext || hasPart(visible, NAMED.pagination),
    filters: hasPart(visible, NAMED.filters),
    details: layout.tree.elements.some(
      (element) => NAMED.details.test(layout.names(element)) && !layout.placeOf(element).otherProduct,
    ),
    listControls: hasListControls(visible),
  };
}

function whyNotProduct({ failure, cardsFirst, listControls, statedList }: KindFeatures): string {
  if (failure) return 'an error page or a bot challenge';

  return cardsFirst || listControls || statedList ? 'a list of products' : 'no product data';
}

export function judgeKind(evidence: Evidence): KindJudgement {
  const weights = evidence.weights.kind;
  const features = { ...statedFeatures(evidence), ...shownFeatures(evidence) };

  const isLikely = (more: KindFeatures) =>
    chanceOf(scoreOf({ ...features, ...more }, weights)) > LEAST_CHANCE;

  // What is dear to look for is looked for only if it could turn the answer.
  if (evidence.thorough || !isLikely({ paged: true, filters: true, listControls: true }))
    Object.assign(features, searchedFeatures(evidence));

  // A page that is drawn in the browser has only its state to show.
  const hangsOnState = !isLikely({}) && isLikely({ state: true });
  features.state = !evidence.stated && (evidence.thorough || hangsOnState) && !!evidence.state();

  const chance = chanceOf(scoreOf(features, weights));
  return { features, chance, whyNot: chance > LEAST_CHANCE ? null : whyNotProduct(features) };
}
