import { type Account, type Draft, filledFrom, isPriced } from './draft.ts';
import type { PageTags } from './markup/page-tags.ts';
import { type SchemaPage, mainProduct } from './markup/schema-page.ts';

/** What a page states for programs: its markup, and its shop platform's list of variants. */
export interface Stated extends Account {
  /** The prices that the page's other kinds of markup give, where they differ. */
  rivals: Draft[];
}

function withPlatform(drafts: Draft[], variants: Draft[]): Draft[] {
  const [first] = drafts;
  if (variants.length === 0) return drafts;

  const twinIn = (list: Draft[], draft: Draft) =>
    list.find(
      (other) =>
        (draft.variantId && other.url?.includes(`=${draft.variantId}`)) ||
        (draft.sku && other.sku === draft.sku),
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
    filledFrom(filledFrom(variant, variants.length === 1 ? first : twinIn(drafts, variant)), shared),
  );
}

/** `schemas` come most trusted first. */
export function statedProduct(
  schemas: SchemaPage[],
  tags: PageTags,
  variants: Draft[],
  page: { fit: (name: string | null) => number; shownPrice: string | undefined; isShownPlainly: boolean },
): Stated | null {
  // Some pages mark up only a suggestion or an advertisement, with neither the page's name nor its price.
  const isForeign = ({ name, drafts }: Account) =>
    page.isShownPlainly &&
    name &&
    page.fit(name) < 0.15 &&
    drafts.every(({ price }) => price && price !== page.shownPrice);

  const accounts = schemas
    .flatMap((schema) => mainProduct(schema.products, page.fit) ?? [])
    .filter((account) => !isForeign(account));
  const graph: Account = { name: null, sku: null, drafts: [tags.openGraph] };

  const main = [...accounts, graph].find(isPriced) ?? accounts[0] ?? (variants.length > 0 ? graph : null);
  if (!main) return null;

  const others = [...accounts, graph]
    .filter((account) => account !== main && account.drafts.length === 1)
    .flatMap((account) => account.drafts);
  const drafts = main.drafts.map((draft) =>
    others.reduce(
      (all, other) =>
        filledFrom(
          all,
          main.drafts.length === 1
            ? other
            : { brand: other.brand, image: other.image, currency: other.currency },
        ),
      draft,
    ),
  );

  // A platform may keep its prices in a base currency, or before tax, and show others.
  const known = new Set([page.shownPrice, ...drafts.map((draft) => draft.price)]);
  const agrees = !isPriced(main) || variants.some((variant) => known.has(variant.price));

  return {
    name: main.name ?? accounts.find((account) => account.name)?.name ?? null,
    sku: main.sku ?? accounts.find((account) => account.sku)?.sku ?? null,
    drafts: agrees ? withPlatform(drafts, variants) : drafts,
    rivals: others.filter((other) => other.price && !drafts.some((draft) => draft.price === other.price)),
  };
}
