import {
  type SourceProduct,
  type Thing,
  filledFrom,
  isPriced,
  isThing,
  listOf,
  thingsOf,
} from '../source-offer.ts';
import { likenessTo } from '../names.ts';
import { type Follow, MAX_OFFERS, readProduct } from './schema-offers.ts';
import { addressValue, isA, textValue } from './schema-values.ts';

const PRODUCT = /^(?:Product|ProductGroup|ProductModel|IndividualProduct|SomeProducts|Vehicle|Car)$/i;
const FOR_SALE = /^(?:Book|VideoGame|SoftwareApplication|Movie|MusicAlbum|Drug|DietarySupplement)$/;
const OFFER = /^(?:Aggregate)?Offer(?:ing)?$/;
const MAX_THINGS = 2000;

/** References let a small document stand for a huge one. */
const MAX_FOLLOWED = 50_000;

/** What one syntax's schema.org things say about a page. */
export interface SchemaPage {
  products: SourceProduct[];
  /** The page calls itself a list of things, or a piece of writing. */
  kind: 'listing' | 'article' | null;
  breadcrumbs: string[];
}

/** The things that describe the page itself. Related products, list entries and reviews are left where they are. */
function topThings(roots: Thing[]): Thing[] {
  const things = roots.slice(0, MAX_THINGS);
  for (const thing of things) {
    const inner = isA(thing, /^(?:Collection|SearchResults)Page$/)
      ? [thing['@graph']]
      : [thing['@graph'], thing.mainEntity, thing.object];
    things.push(...thingsOf(inner).slice(0, MAX_THINGS - things.length));
  }

  return things;
}

function follower(things: Thing[]): Follow {
  const byId = new Map(things.map((thing) => [thing['@id'], thing]));

  let left = MAX_FOLLOWED;

  return (value) => {
    const found = left > 0 ? thingsOf(value) : [];
    left -= listOf(value).length + found.length;

    return found.slice(0, MAX_OFFERS).map((thing) => {
      const isReference = typeof thing['@id'] === 'string' && Object.keys(thing).length <= 2;
      return (isReference && byId.get(thing['@id'])) || thing;
    });
  };
}

function productsIn(things: Thing[]): Thing[] {
  const products = things.filter((thing) => isA(thing, PRODUCT) || (thing.offers && isA(thing, FOR_SALE)));
  const offers = things.filter(
    (thing) => isA(thing, OFFER) || (isA(thing, /^(?:Item|Web)Page$/) && (thing.offers ?? thing.price)),
  );
  if (offers.length === 0 || products.some((product) => product.offers)) return products;

  // An offer that stands alone, or names its product, belongs to the page's one product.
  const [offer] = offers;
  const item = products[0] ?? thingsOf(offer?.itemOffered)[0] ?? offer;
  return offers.length > 2 ? products : [{ ...item, offers: offer?.offers ?? offer }, ...products.slice(1)];
}

function breadcrumbsIn(things: Thing[]): string[] {
  const list = things.find((thing) => isA(thing, /^BreadcrumbList$/));

  return listOf(list?.itemListElement)
    .slice(0, 12)
    .flatMap((entry) => (isThing(entry) && (textValue(entry.name) ?? textValue(thingsOf(entry.item)))) || []);
}

export function readSchemaPage(roots: Thing[], priceSource: string): SchemaPage {
  const things = topThings(roots);
  const follow = follower(things);
  const has = (type: RegExp) => things.some((thing) => isA(thing, type));

  const products: SourceProduct[] = [];
  let room = MAX_OFFERS * 4;
  for (const thing of productsIn(things)) {
    const product = readProduct(thing, follow);
    const url = addressValue(thing['@id']);
    products.push({
      ...product,
      offers: product.offers.map((offer) => ({
        ...offer,
        url: offer.url ?? (url?.includes('?') ? url : null),
        priceSource,
      })),
    });

    if ((room -= product.offers.length) <= 0) break;
  }

  const kind = has(/^(?:CollectionPage|SearchResultsPage|OfferCatalog)$/)
    ? 'listing'
    : has(/^(?:NewsArticle|BlogPosting)$/)
      ? 'article'
      : null;
  return { products, kind, breadcrumbs: breadcrumbsIn(things) };
}

/**
 * The product that the page is about, by how well its name fits the page's. Products with that same name are its
 * variants if they have codes of their own, and otherwise repeat it, as review plug-ins do.
 */
export function mainProduct(
  products: SourceProduct[],
  fit: (name: string | null) => number,
): SourceProduct | null {
  const scored = products.map((product) => ({ product, fit: fit(product.name) }));
  const rank = (one: (typeof scored)[number]) => one.fit + (isPriced(one.product) ? 0.25 : 0);
  const best = scored.toSorted((a, b) => rank(b) - rank(a))[0];
  if (!best) return null;

  const { product: main } = best;
  if (best.fit < 0.4 && new Set(products.filter(isPriced).map((product) => product.name)).size > 1)
    return null;

  const likeMain = likenessTo(main.name);
  const pathOf = (product: SourceProduct) => product.offers[0]?.url?.replace(/[?#].*/, '');
  const namesakes = products.filter(
    (other) =>
      likeMain(other.name) === 1 ||
      (pathOf(other) && pathOf(other) === pathOf(main) && likeMain(other.name) > 0.6),
  );

  const variants = namesakes.filter((other) => isPriced(other) && other.offers.length === 1 && other.sku);
  if (main.offers.length === 1 && new Set(variants.map((variant) => variant.sku)).size > 1) {
    return { name: main.name, sku: null, offers: variants.flatMap((variant) => variant.offers) };
  }

  const fullest =
    namesakes.find((other) => isPriced(other) && other.offers.length > main.offers.length) ?? main;
  if (fullest.offers.length > 1) return fullest;

  return {
    ...main,
    offers: main.offers.map((offer) =>
      namesakes.reduce((all, other) => filledFrom(all, other.offers[0]), offer),
    ),
  };
}
