import { foldWords } from './offer/availability.ts';
import { idsIn } from './address.ts';
import { isPriced } from './draft.ts';
import type { Findings } from './findings.ts';
import { type Element, attribute, closest } from './html/tree.ts';
import type { SchemaPage } from './markup/schema-page.ts';
import { leadsAway } from './visible/layout.ts';
import type { ShownPrice } from './visible/prices.ts';
import { type VisiblePage, hasListControls } from './visible/visible-page.ts';
import { SAID } from './visible/vocabulary.ts';
import { CONVINCING, LIKELY } from './weigh-price.ts';

/** How shop platforms mark their templates on the body, and how shops lay out their addresses. */
const PRODUCT_BODY =
  /single-product|template-product|catalog-product-view|product-product|page-product\b|is-ctl-(?:product|detail)|\bproduct$|\bpdp\b/;
const LISTING_BODY =
  /post-type-archive|tax-product|template-(?:collection|search|index)|catalog-category-view|catalogsearch|cms-index|product-category|is-ctl-(?:navigation|listing)|\b(?:category|home)$/;
const PRODUCT_PATH =
  /\/(?:products?|produkt|produit|producto|produto|prodotto|urun|p|dp|pd|pdp|ip|itm|item|prod|goods|deal|listing)\/[^/]|-p-?\d{3,}/i;
const LISTING_PATH =
  /\/(?:c|cat|category|categories|collections?|kategori[ae]?|product-category|browse|search|tags?|topics?|blogs?|news|brands?)(?:\/|$)|\/(?:shop|store|products|all)\/?$/i;

interface KindEvidence extends Findings {
  schemas: SchemaPage[];
  /** How well the stated product's name fits the page's. */
  statedFit: number;
  /** The store's own selector found a price. */
  selected: boolean;
}

const isOrderField = (element: Element) =>
  (element.tag === 'input' || element.tag === 'select') &&
  /^(?:qty|quantity|(?:products?|item|variant)_?id|id_product|cart_quantity|adet|ilosc|menge|anzahl)$/i.test(
    attribute(element, 'name') ?? '',
  );

/** The prices that are drawn just like the likeliest, itself included. */
function peersOf({ main, prices }: VisiblePage): ShownPrice[] {
  const look = (price: ShownPrice) => `${price.element.className} ${price.element.parent?.className}`;

  return main
    ? prices.own.filter((price) => price.role === 'current' && look(price) === look(main.price))
    : [];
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

/** Whether one amount stands clear of all others by the title, as the price does on a page without a buy box. */
function isLone({ main, prices }: VisiblePage): boolean {
  if (!main || main.price.score < LIKELY + 1) return false;

  const { amount, score, position } = main.price;
  return prices.own.every(
    (other) =>
      other.role !== 'current' ||
      other.amount === amount ||
      other.score < score - 1.5 ||
      Math.abs(other.position - position) === 1,
  );
}

/** Why the page is not one product's page, or null if it is. */
export function whyNotProduct({
  url,
  tags,
  schemas,
  stated,
  statedFit,
  visible,
  state,
  selected,
}: KindEvidence): string | null {
  const { main, prices, buyBox, codes, layout } = visible;
  const score = main?.price.score ?? -Infinity;
  const priced = stated && isPriced(stated);

  const heading = `${visible.name ?? ''} | ${tags.titles.join(' | ')}`;
  if (!priced && buyBox.buttons.length === 0 && SAID.failure.test(foldWords(heading)))
    return 'an error page or a bot challenge';

  const titleAt = layout.titles[0]?.element.firstText ?? 0;
  const buyBoxAt =
    main && score >= LIKELY
      ? main.price.position
      : (buyBox.buttons[0]?.position ?? buyBox.soldOutAt ?? Infinity);
  const cards = prices.others.filter((at) => at > titleAt);

  // A price in a list's introduction or filters has no button, and the list follows at once.
  const cardsAtOnce = buyBox.buttons.length === 0 && !priced && cards.length >= 6 && cards[0]! - titleAt < 15;
  const cardsFirst = cardsAtOnce || cards.filter((at) => at < buyBoxAt).length >= 3;
  const peers = score >= LIKELY && !stated ? peersOf(visible) : [];
  const hasManyButtons = new Set(buyBox.buttons.map((button) => button.position >> 1)).size > 5;
  const path = url?.pathname ?? '';
  const productPath = PRODUCT_PATH.test(path);
  const onlyRange = stated?.drafts.every((draft) => draft.highPrice && !draft.sku && !draft.gtin);
  const isListing = schemas.some(
    (schema) => schema.kind === 'listing' || (!stated && schema.products.length > 2),
  );

  const evidence: [unknown, number][] = [
    [selected, 5],
    [stated, 2],
    [priced && !onlyRange, 3],
    [stated?.name && statedFit >= 0.6, 1],
    [stated?.name && layout.titles.length > 0 && statedFit < 0.3, -2],
    [/product(?!\.group)|\bitem/.test(tags.type), 2],
    [PRODUCT_BODY.test(tags.bodyClass.trim()), 3],
    [productPath, 1.5],
    [score >= LIKELY, 1.5],
    [score >= CONVINCING || (score >= LIKELY && main?.price.named) || isLone(visible), 1.5],
    [
      score >= LIKELY && main && layout.distance(main.price.position) < 2 && url && idsIn(url).length > 0,
      1.5,
    ],
    [peers.length >= 4 && new Set(peers.map((price) => price.amount)).size > 1, -2],
    [countLinked(visible, peers) >= 3, -3],
    [buyBox.buttons.length > 0, 2],
    [buyBox.availability === 'out_of_stock', 3],
    [codes.sku ?? codes.gtin ?? codes.formSku, 1.5],
    [hasManyButtons && !areOfOneSet(visible), -3],
    [cardsFirst, -3],
    [isListing, -3],
    [schemas.some((schema) => schema.kind === 'article') && !priced, -2],
    [LISTING_BODY.test(tags.bodyClass.trim()), -4],
    [!productPath && LISTING_PATH.test(path), -2],
    [path === '/' && url?.search === '' && !priced, -3],
  ];
  const sofar = evidence.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0);
  if (sofar >= 6) return null;

  // These two are dear to look for, and cannot turn a clear case.
  const listControls = hasListControls(visible);
  const total = sofar + (layout.tree.elements.some(isOrderField) ? 1 : 0) - (listControls ? 3 : 0);

  // A page that is drawn in the browser has only its state to show.
  if (total >= 3 || (total >= 0 && !stated && state())) return null;

  return cardsFirst || listControls || isListing ? 'a list of products' : 'no product data';
}
