import { type Offer, parseGtin, parseMachinePrice } from './offer/index.ts';
import { webAddress } from './address.ts';
import type { Draft } from './draft.ts';
import type { Findings } from './findings.ts';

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

export function finishOffer(draft: Draft, { url, tags }: Findings): Offer {
  const [price, listPrice] = [toCents(draft.price), toCents(draft.listPrice)];

  return {
    url: draft.url,
    name: storable(withoutSiteName(draft.name, tags.siteName)),
    price,
    listPrice: price && Number(listPrice) > Number(price) ? listPrice : null,
    currency: draft.currency,
    availability: draft.availability,
    gtin: draft.gtin ?? (/^\d{13}$/.test(draft.sku ?? '') ? parseGtin(draft.sku) : null),
    sku: storable(draft.sku),
    mpn: storable(draft.mpn),
    brand: storable(draft.brand),
    image: webAddress(draft.image, webAddress(tags.base, url) ?? url)?.href ?? null,
    category: storable(draft.category),
    seller: storable(draft.seller),
    shipping: draft.shipping,
    condition: draft.condition,
    priceSource: price && draft.priceSource,
    confidence: price ? 1 : null,
  };
}
