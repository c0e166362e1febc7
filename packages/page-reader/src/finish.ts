import { type Offer, parseGtin, parseMachinePrice } from './offer/index.ts';
import { webAddress } from './address.ts';
import type { SourceOffer } from './source-offer.ts';
import type { Evidence } from './evidence.ts';

const MAX_FIELD = 500;

/** Postgres cannot store a NUL or half a surrogate pair. */
const storable = (text: string | null) => text?.slice(0, MAX_FIELD).replace(/\p{Cc}|\p{Cs}/gu, '') ?? null;

/** Shops that add tax leave amounts such as 198.99996, which the till rounds. */
const toCents = (amount: string | null) =>
  amount && /^[1-9]\d*\.\d{4}/.test(amount) ? parseMachinePrice(Number(amount).toFixed(2)) : amount;

function withoutSiteName(name: string | null, site: string | null): string | null {
  const rest = site && name?.endsWith(site) ? name.slice(0, -site.length) : '';

  return /. [|—–-] $/.test(rest) ? rest.slice(0, -3) : name;
}

export function finishOffer(offer: SourceOffer, { url, tags }: Evidence): Offer {
  const [price, listPrice] = [toCents(offer.price), toCents(offer.listPrice)];

  return {
    url: offer.url,
    name: storable(withoutSiteName(offer.name, tags.siteName)),
    price,
    listPrice: price && Number(listPrice) > Number(price) ? listPrice : null,
    currency: offer.currency,
    availability: offer.availability,
    gtin: offer.gtin ?? (/^\d{13}$/.test(offer.sku ?? '') ? parseGtin(offer.sku) : null),
    sku: storable(offer.sku),
    mpn: storable(offer.mpn),
    brand: storable(offer.brand),
    image: webAddress(offer.image, webAddress(tags.base, url) ?? url)?.href ?? null,
    category: storable(offer.category),
    seller: storable(offer.seller),
    shipping: offer.shipping,
    condition: offer.condition,
    priceSource: price && offer.priceSource,
    confidence: offer.confidence,
  };
}
