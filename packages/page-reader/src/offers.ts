import { idsIn } from './address.ts';
import type { Evidence } from './evidence.ts';
import { finishOffer } from './finish.ts';
import { factorBetween } from './habits.ts';
import type { ProductJudgement } from './judge-product.ts';
import { currencyOfHost } from './offer/currency.ts';
import { type Offer, parseCurrency } from './offer/index.ts';
import { LEAST_CONFIDENCE } from './price/choose-price.ts';
import { times } from './price/tax.ts';
import { rounded } from './scoring/scorer.ts';
import { type SourceOffer, filledFrom } from './source-offer.ts';
import { findImage } from './visible/visible-page.ts';

/** The confidence in a variant's stated price where the main variant has none to check the markup by. */
const UNCHECKED = LEAST_CONFIDENCE;

const UNMISTAKABLE = /^(?:[A-Z]{3}|€|₺|TL|zł|Kč)$/;

/** The code that the shop quotes to shoppers comes first: markup often holds a database key instead. */
function skuOf(
  offer: SourceOffer,
  embedded: SourceOffer | null,
  { stated, visible, url, tags }: Evidence,
): string | null {
  const { codes, layout } = visible;
  const { texts, elements } = layout.tree;
  const isPrinted = (code: string) =>
    texts.some((text) => text.raw.includes(code) && text.parent.tag !== 'title');
  const isOnPage = (id: string) =>
    isPrinted(id) ||
    tags.canonical?.includes(id) ||
    elements.some(({ attributes }) => attributes.includes(id));

  const marked = offer.sku ?? stated?.sku;
  if (marked && (!codes.sku || (isPrinted(marked) && !stated?.name?.includes(marked)))) return marked;

  // A code that both the address and the order form carry is the shop's own, whatever else is printed.
  const ids = url ? idsIn(url) : [];

  return (
    ids.find((id) => id === codes.formSku) ??
    codes.sku ??
    codes.formSku ??
    embedded?.sku ??
    ids.find(isOnPage) ??
    codes.model
  );
}

function currencyOf(main: SourceOffer, { visible, tags, url, storeCurrency }: Evidence): string | null {
  const signs = visible.prices.flatMap((price) => (price.amount === main.price && price.sign) || []);

  // Switchers and theme defaults mislabel markup's currency. The sign beside that very amount gives them away.
  const [sign = visible.main?.sign] = signs;
  if (signs.length > 0 && signs.every((one) => one === sign && UNMISTAKABLE.test(one)))
    return parseCurrency(sign);

  const region = /-([a-z]{2})$/i.exec(tags.language)?.[1]?.toLowerCase();
  const settled = tags.openGraph.currency ?? storeCurrency;
  const likely = settled ?? currencyOfHost(url?.hostname ?? '') ?? currencyOfHost(region ?? '');

  return main.currency ?? parseCurrency(sign, likely) ?? settled;
}

/** A page with one offer speaks of nothing else, so all that it shows or embeds can complete that offer. */
function completed(offer: SourceOffer, embedded: SourceOffer | null, evidence: Evidence): SourceOffer {
  const { gtin, mpn } = evidence.visible.codes;
  const details = { ...embedded, listPrice: null, name: null, availability: undefined };

  return {
    ...filledFrom(filledFrom(offer, { gtin, mpn }), details),
    sku: skuOf(offer, embedded, evidence),
    url: evidence.url?.href ?? offer.url,
  };
}

/** The main variant with the price that was chosen for it. */
function priced({ variants: { main }, price }: ProductJudgement, embedded: SourceOffer | null): SourceOffer {
  const { chosen } = price;
  const confidence = price.confidence && rounded(price.confidence);
  if (!chosen) return { ...main, price: null, confidence };

  const places = chosen.shown.filter(({ score }) => score > -2).sort((a, b) => b.score - a.score);
  const former = places.find((place) => place.former)?.former;
  const statedList = chosen.amount === main.price ? main.listPrice : null;

  return {
    ...main,
    price: chosen.amount,
    listPrice:
      statedList ??
      former ??
      (places.length === 0 && chosen.features.state ? embedded?.listPrice : null) ??
      null,
    priceSource: chosen.sources[0] ?? null,
    confidence,
  };
}

/** Another variant, whose price is wrong in markup in the same way as the main one's, which was `stated`. */
function pricedLike(main: SourceOffer, stated: string | null, other: SourceOffer): SourceOffer {
  const { price, listPrice, priceSource, confidence } = main;
  if (!other.price || !confidence) return { ...other, confidence: other.price ? UNCHECKED : null };
  if (other.price === stated || !price)
    return { ...other, price, listPrice: other.listPrice ?? listPrice, priceSource, confidence };

  const factor = (stated && factorBetween(stated, price)) || 1;
  const scaled = (amount: string | null) => amount && (factor === 1 ? amount : times(amount, factor));

  return { ...other, price: scaled(other.price), listPrice: scaled(other.listPrice), confidence };
}

/** The page's offers, the main one first. */
export function offersOf(evidence: Evidence, product: ProductJudgement): Offer[] {
  const { stated, visible, tags, schemas, selected } = evidence;
  const { main: first, others: rest } = product.variants;

  const embedded = !first.price && product.price.chosen?.sources.includes('state') ? evidence.state() : null;
  const weighed = { ...priced(product, embedded), availability: product.stock.availability };
  const main = rest.length === 0 ? completed(weighed, embedded, evidence) : weighed;
  const currency = currencyOf(main, evidence);

  const others = rest.map((offer) => ({
    ...pricedLike(main, first.price, offer),
    ...(offer.currency === first.currency && { currency }),
  }));

  const name = stated?.name ?? visible.name ?? tags.titles[0] ?? null;
  const breadcrumbs = schemas.find((schema) => schema.breadcrumbs.length > 0)?.breadcrumbs ?? [];
  const shared = {
    name,
    currency,
    brand: visible.codes.brand,
    category: breadcrumbs.filter((crumb, i) => i > 0 && !name?.startsWith(crumb)).join(' > ') || null,
    image: main.image ?? findImage(visible),
  };

  return [{ ...main, currency, ...selected, ...(selected.price && { confidence: 1 }) }, ...others].map(
    (offer) => finishOffer(filledFrom(offer, shared), evidence),
  );
}
