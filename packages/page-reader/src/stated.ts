import { type SourceProduct, type SourceOffer, filledFrom, isPriced } from './source-offer.ts';
import type { PageTags } from './markup/page-tags.ts';
import { type SchemaPage, mainProduct } from './markup/schema-page.ts';

/** What a page states for programs: its markup, and its shop platform's list of variants. */
export interface Stated extends SourceProduct {
  /** The prices that the page's other kinds of markup give, where they differ. */
  rivals: SourceOffer[];
}

function withPlatform(offers: SourceOffer[], variants: SourceOffer[]): SourceOffer[] {
  const [first] = offers;
  if (variants.length === 0) return offers;

  const twinIn = (list: SourceOffer[], offer: SourceOffer) =>
    list.find(
      (other) =>
        (offer.variantId && other.url?.includes(`=${offer.variantId}`)) ||
        (offer.sku && other.sku === offer.sku),
    );

  // The platform's list is complete and names each variant; markup often has only the one selected.
  const shared = first && {
    brand: first.brand,
    image: first.image,
    category: first.category,
    currency: first.currency,
    condition: first.condition,
    seller: first.seller,
  };
  return variants.map((variant) =>
    filledFrom(filledFrom(variant, variants.length === 1 ? first : twinIn(offers, variant)), shared),
  );
}

/** `schemas` come most trusted first. */
export function statedProduct(
  schemas: SchemaPage[],
  tags: PageTags,
  variants: SourceOffer[],
  page: { fit: (name: string | null) => number; shownPrice: string | undefined; isShownPlainly: boolean },
): Stated | null {
  // Some pages mark up only a suggestion or an advertisement, with neither the page's name nor its price.
  const isForeign = ({ name, offers }: SourceProduct) =>
    page.isShownPlainly &&
    name &&
    page.fit(name) < 0.15 &&
    offers.every(({ price }) => price && price !== page.shownPrice);

  const products = schemas
    .flatMap((schema) => mainProduct(schema.products, page.fit) ?? [])
    .filter((product) => !isForeign(product));
  const graph: SourceProduct = { name: null, sku: null, offers: [tags.openGraph] };

  const main = [...products, graph].find(isPriced) ?? products[0] ?? (variants.length > 0 ? graph : null);
  if (!main) return null;

  const others = [...products, graph]
    .filter((product) => product !== main && product.offers.length === 1)
    .flatMap((product) => product.offers);
  const offers = main.offers.map((offer) =>
    others.reduce(
      (all, other) =>
        filledFrom(
          all,
          main.offers.length === 1
            ? other
            : { brand: other.brand, image: other.image, currency: other.currency },
        ),
      offer,
    ),
  );

  // A platform may keep its prices in a base currency, or before tax, and show others.
  const known = new Set([page.shownPrice, ...offers.map((offer) => offer.price)]);
  const agrees = !isPriced(main) || variants.some((variant) => known.has(variant.price));

  return {
    name: main.name ?? products.find((product) => product.name)?.name ?? null,
    sku: main.sku ?? products.find((product) => product.sku)?.sku ?? null,
    offers: agrees ? withPlatform(offers, variants) : offers,
    rivals: others.filter((other) => other.price && !offers.some((offer) => offer.price === other.price)),
  };
}
