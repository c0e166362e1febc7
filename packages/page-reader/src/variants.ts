import { parseCurrency } from './offer/index.ts';
import { selection, variantAddress } from './address.ts';
import type { Draft } from './draft.ts';
import type { Findings } from './findings.ts';
import { MAX_OFFERS } from './markup/schema-offers.ts';

/** The first of each variant. Several sellers, currencies or quantity breaks may repeat one. */
function distinct(drafts: Draft[]): Draft[] {
  const byKey = new Map<string, Draft>();
  for (const draft of drafts) {
    const key = JSON.stringify([draft.sku, draft.gtin, draft.url, draft.name]);
    if (!byKey.has(key)) byKey.set(key, draft);
  }

  return [...byKey.values()].slice(0, MAX_OFFERS);
}

/**
 * Some shops list a code per size and say nothing else of the sizes, while shoppers are shown one article number.
 * Nobody could tell those of one price apart or reach one of them, so they are the one offer that the page presents.
 */
function asPresented(drafts: Draft[], code: string | null): Draft[] {
  const [first] = drafts;
  if (!first || !code || drafts.length === 1) return drafts;

  const isAlike = (draft: Draft) =>
    draft.name === first.name && draft.url === first.url && !draft.gtin && draft.sku !== code;
  const otherPrices = drafts.filter((draft) => draft.price !== first.price);

  return drafts.every(isAlike) && otherPrices.length < drafts.length - 1
    ? [{ ...first, sku: code, mpn: null }, ...otherPrices]
    : drafts;
}

/** The page's variants, each with its address, the main one first. `selected` says that the page's address chose it. */
export function orderVariants({ url, tags, stated, visible, storeCurrency }: Findings): {
  drafts: Draft[];
  selected: boolean;
} {
  const shown = visible.main?.price;
  const currency = parseCurrency(shown?.sign, storeCurrency) ?? storeCurrency;

  const ranked = (stated?.drafts ?? [tags.openGraph]).map((draft) => {
    const address = variantAddress(draft.url, url);
    const chosen = url ? selection(url, address, [draft.variantId, draft.sku, draft.gtin]) : 0;
    const onSale = draft.availability !== 'out_of_stock';
    const hasPagesCode = draft.sku !== null && (draft.sku === visible.codes.sku || draft.sku === stated?.sku);

    // Each reason outweighs all those after it.
    const reasons = [
      hasPagesCode && onSale,
      draft.price !== null,
      draft.currency === currency,
      draft.price === shown?.amount,
      onSale,
    ];
    const rank = reasons.reduce((sum, holds) => sum * 2 + Number(holds), chosen);

    return { draft: { ...draft, url: (address ?? url)?.href ?? null }, chosen, rank };
  });

  ranked.sort((a, b) => b.rank - a.rank);
  const addressed = stated?.sku && url?.pathname.toLowerCase().includes(stated.sku.toLowerCase());

  return {
    drafts: asPresented(
      distinct(ranked.map((one) => one.draft)),
      visible.codes.sku ?? (addressed ? stated.sku : null),
    ),
    selected: (ranked[0]?.chosen ?? 0) > (ranked[1]?.chosen ?? 0),
  };
}
