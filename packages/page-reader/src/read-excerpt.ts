import type { Offer } from './offer/index.ts';
import { webAddress } from './address.ts';
import type { Draft } from './draft.ts';
import type { StoreHabits } from './habits.ts';
import type { Excerpt } from './html/excerpt.ts';
import { type Element, MAX_DEPTH, parseTree } from './html/tree.ts';
import { readItems } from './markup/items.ts';
import { readJsonLd } from './markup/json-ld.ts';
import { readPageTags } from './markup/page-tags.ts';
import { readSchemaPage } from './markup/schema-page.ts';
import { likenessTo } from './names.ts';
import { offersOf } from './offers.ts';
import { whyNotProduct } from './page-kind.ts';
import { statedProduct } from './stated.ts';
import { shopifyVariants, wooCommerceVariants } from './state/platform-variants.ts';
import { readStateProduct } from './state/state-product.ts';
import { type StoreSelectors, readSelectors } from './store-selectors.ts';
import { layoutOf } from './visible/layout.ts';
import { findTitles } from './visible/title.ts';
import { type VisiblePage, readVisiblePage } from './visible/visible-page.ts';
import { CONVINCING, LIKELY } from './weigh-price.ts';

/** All that a reading depends on besides the page itself. */
export interface PageContext {
  url: string | null;
  selectors?: StoreSelectors;
  /** The store's currency, for pages that do not say. */
  currency?: string | null;
  /** What the store's other pages have shown. */
  habits?: StoreHabits | null;
  /** The price that this page's main offer had when it was last read. */
  lastPrice?: string | null;
}

export type PageReading =
  | { kind: 'product'; offers: Offer[]; habits: StoreHabits; canonical: string | null }
  | { kind: 'not-product'; reason: string };

/** Whether the excerpt shows a whole buy box with this offer in it, so that more of the page would add nothing. */
function isSettled([offer]: Offer[], { main, buyBox }: VisiblePage): boolean {
  if (!offer?.sku || !offer.image || offer.availability === 'unknown') return false;

  return (
    buyBox.availability === 'out_of_stock' ||
    (buyBox.buttons.length > 0 && main?.price.amount === offer.price && main.price.score >= LIKELY)
  );
}

export function readExcerpt(
  excerpt: Excerpt,
  context: PageContext,
): { reading: PageReading; settled: boolean } {
  const { html } = excerpt;
  const tree = parseTree(html);
  const tags = readPageTags(tree);
  const url = webAddress(context.url, null) ?? webAddress(tags.canonical, null);
  const storeCurrency = context.currency ?? null;

  const jsonLd = readSchemaPage(readJsonLd(excerpt.jsonLd), 'json-ld');
  const markedNames =
    jsonLd.products.length <= 2 || tags.titles.length === 0
      ? jsonLd.products.slice(0, 2).flatMap((product) => product.name ?? [])
      : [];
  const layout = layoutOf(tree, findTitles(tree, [...tags.titles, ...markedNames]));
  const visible = readVisiblePage(layout, excerpt.strikingRules);

  const ownNames = [visible.name, ...tags.titles].map(likenessTo);
  const fit = (name: string | null) => Math.max(...ownNames.map((like) => like(name)));
  const isAside = (element: Element) => layout.placeOf(element).otherProduct;

  const schemas = [
    jsonLd,
    ...(['microdata', 'rdfa'] as const).map((syntax) =>
      readSchemaPage(readItems(tree, syntax, isAside), syntax),
    ),
  ];
  const variants = [
    ...shopifyVariants(excerpt.variantScripts, fit),
    ...wooCommerceVariants(tree, visible.name, (form) => !isAside(form)),
  ];
  const stated = statedProduct(schemas, tags, variants, {
    fit,
    shownPrice: visible.main?.price.amount,
    isShownPlainly: (visible.main?.price.score ?? -Infinity) >= CONVINCING,
  });

  let embedded: Draft | null | undefined;
  const state = () =>
    embedded === undefined
      ? (embedded = readStateProduct(excerpt.stateScripts(), visible.name ?? tags.titles[0] ?? '', fit))
      : embedded;

  const breadcrumbs = schemas.find((schema) => schema.breadcrumbs.length > 0)?.breadcrumbs ?? [];
  const findings = { url, tags, stated, visible, state, breadcrumbs, storeCurrency };
  const overrides =
    context.selectors && !tree.tooDeep ? readSelectors(html, context.selectors, storeCurrency) : {};

  const reason = whyNotProduct({
    ...findings,
    schemas,
    statedFit: fit(stated?.name ?? null),
    selected: !!overrides.price,
  });
  if (reason) {
    const why = tree.tooDeep ? `elements nested more than ${MAX_DEPTH} deep` : reason;
    return { reading: { kind: 'not-product', reason: why }, settled: false };
  }

  const offers = offersOf(findings, overrides);
  const canonical = webAddress(tags.canonicalLink, url)?.href ?? null;
  return { reading: { kind: 'product', offers, habits: {}, canonical }, settled: isSettled(offers, visible) };
}
