import { idsIn, webAddress } from './address.ts';
import { type Lessons, type StoreHabits, lessonsOf } from './habits.ts';
import type { Excerpt } from './html/excerpt.ts';
import { type Element, parseTree } from './html/tree.ts';
import { readItems } from './markup/items.ts';
import { readJsonLd } from './markup/json-ld.ts';
import { type PageTags, readPageTags } from './markup/page-tags.ts';
import { type SchemaPage, readSchemaPage } from './markup/schema-page.ts';
import { likenessTo } from './names.ts';
import type { Offer } from './offer/index.ts';
import { once, remembering } from './once.ts';
import type { Weights } from './scoring/scorer.ts';
import type { SourceOffer } from './source-offer.ts';
import { ikasVariants } from './state/ikas.ts';
import { shopifyVariants, wooCommerceVariants } from './state/platform-variants.ts';
import { readStateProduct } from './state/state-product.ts';
import { type Stated, statedProduct } from './stated.ts';
import { type StoreSelectors, readSelectors } from './store-selectors.ts';
import { layoutOf } from './visible/layout.ts';
import { findTitles } from './visible/title.ts';
import { type VisiblePage, readVisiblePage } from './visible/visible-page.ts';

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

/** How a page is read. Only fitting and measuring need anything but the defaults. */
export interface Method {
  weights: Weights;
  /** Take no shortcut: parse the whole page, and read its scripts however clear the price is. */
  thorough: boolean;
}

/** What each source on a page says, before anything is decided. */
export interface Evidence extends Method {
  url: URL | null;
  tags: PageTags;
  schemas: SchemaPage[];
  stated: Stated | null;
  visible: VisiblePage;
  /** The product in the page's scripts. Reading them is dear, so it is asked for only to settle a doubt. */
  state: () => SourceOffer | null;
  /** Every amount that those scripts call a price. */
  scriptPrices: () => Set<number>;
  /** What the store's own selectors find. */
  selected: Partial<Offer>;
  /** How well a name fits the page's own, from 0 to 1. */
  fit: (name: string | null) => number;
  storeCurrency: string | null;
  lessons: Lessons;
  lastPrice: string | null;
}

export function gatherEvidence(excerpt: Excerpt, context: PageContext, method: Method): Evidence {
  const { html, strikingRules, stateScripts } = excerpt;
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
  const currency = jsonLd.products[0]?.offers[0]?.currency ?? tags.openGraph.currency ?? storeCurrency;
  const visible = readVisiblePage(layout, { strikingRules, currency, weights: method.weights });

  const ownNames = [visible.name, ...tags.titles].map(likenessTo);
  const fitOf = remembering((name) => Math.max(...ownNames.map((like) => like(name))));
  const fit = (name: string | null) => fitOf(name ?? '');
  const isAside = (element: Element) => layout.placeOf(element).otherProduct;

  const schemas = [
    jsonLd,
    ...(['microdata', 'rdfa'] as const).map((syntax) =>
      readSchemaPage(readItems(tree, syntax, isAside), syntax),
    ),
  ];
  const variants = [
    ...shopifyVariants(excerpt.variantScripts, fit),
    ...ikasVariants(excerpt.variantScripts),
    ...wooCommerceVariants(tree, visible.name, (form) => !isAside(form)),
  ];

  return {
    ...method,
    url,
    tags,
    schemas,
    stated: statedProduct(schemas, tags, variants, {
      fit,
      shownPrice: visible.main?.amount,
      isShownPlainly: !!visible.main?.features.inPriceBox && visible.main.features.firstAfterTitle === true,
    }),
    visible,
    state: once(() =>
      readStateProduct(stateScripts(), {
        title: visible.name ?? tags.titles[0] ?? '',
        ids: url ? idsIn(url) : [],
        fit,
      }),
    ),
    scriptPrices: excerpt.scriptPrices,
    selected: context.selectors && !tree.tooDeep ? readSelectors(html, context.selectors, storeCurrency) : {},
    fit,
    storeCurrency,
    lessons: lessonsOf(context.habits),
    lastPrice: context.lastPrice ?? null,
  };
}
