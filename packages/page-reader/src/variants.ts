import { BLANK_OFFER, parseCurrency } from './offer/index.ts';
import { selection, variantAddress } from './address.ts';
import type { SourceOffer } from './source-offer.ts';
import type { Evidence } from './evidence.ts';
import { MAX_OFFERS } from './markup/schema-offers.ts';
import type { Variants } from './price/candidates.ts';

/** The first of each variant. Several sellers, currencies or quantity breaks may repeat one. */
function distinct(offers: SourceOffer[]): SourceOffer[] {
  const byKey = new Map<string, SourceOffer>();
  for (const offer of offers) {
    const key = JSON.stringify([offer.sku, offer.gtin, offer.url, offer.name]);
    if (!byKey.has(key)) byKey.set(key, offer);
  }

  return [...byKey.values()].slice(0, MAX_OFFERS);
}

/**
 * Some shops list a code per size and say nothing else of the sizes, while shoppers are shown one article number.
 * Nobody could tell those of one price apart or reach one of them, so they are the one offer that the page presents.
 */
function asPresented(offers: SourceOffer[], code: string | null): SourceOffer[] {
  const [first] = offers;
  if (!first || !code || offers.length === 1) return offers;

  const isAlike = (offer: SourceOffer) =>
    offer.name === first.name && offer.url === first.url && !offer.gtin && offer.sku !== code;
  const otherPrices = offers.filter((offer) => offer.price !== first.price);

  return offers.every(isAlike) && otherPrices.length < offers.length - 1
    ? [{ ...first, sku: code, mpn: null }, ...otherPrices]
    : offers;
}

/** The page's variants, each with its address. `selected` says that the page's address chose the main one. */
export function orderVariants({
  url,
  tags,
  stated,
  visible,
  storeCurrency,
}: Evidence): Variants & { selected: boolean } {
  const shown = visible.main;
  const currency = parseCurrency(shown?.sign, storeCurrency) ?? storeCurrency;

  const ranked = (stated?.offers ?? [tags.openGraph]).map((offer) => {
    const address = variantAddress(offer.url, url);
    const chosen = url ? selection(url, address, [offer.variantId, offer.sku, offer.gtin]) : 0;
    const onSale = offer.availability !== 'out_of_stock';
    const hasPagesCode = offer.sku !== null && (offer.sku === visible.codes.sku || offer.sku === stated?.sku);

    // Each reason outweighs all those after it.
    const reasons = [
      hasPagesCode && onSale,
      offer.price !== null,
      offer.currency === currency,
      offer.price === shown?.amount,
      onSale,
    ];
    const rank = reasons.reduce((sum, holds) => sum * 2 + Number(holds), chosen);

    return { offer: { ...offer, url: (address ?? url)?.href ?? null }, chosen, rank };
  });

  ranked.sort((a, b) => b.rank - a.rank);
  const addressed = stated?.sku && url?.pathname.toLowerCase().includes(stated.sku.toLowerCase());

  const [main = BLANK_OFFER, ...others] = asPresented(
    distinct(ranked.map((one) => one.offer)),
    visible.codes.sku ?? (addressed ? stated.sku : null),
  );

  return { main, others, selected: (ranked[0]?.chosen ?? 0) > (ranked[1]?.chosen ?? 0) };
}
