import { currencyOfHost } from '../offer/currency.ts';
import { BLANK_OFFER, type Offer, parseCurrency, parseGtin, parseMachinePrice } from '../offer/index.ts';
import { idsIn, selection, variantAddress, webAddress } from './address.ts';
import { type Draft, filledFrom } from './draft.ts';
import type { PageTags } from './markup/page-tags.ts';
import { MAX_OFFERS } from './markup/schema-offers.ts';
import type { Stated } from './stated.ts';
import { type VisiblePage, findImage } from './visible/visible-page.ts';
import { weighPrice } from './weigh-price.ts';

export interface Findings {
  url: URL | null;
  tags: PageTags;
  stated: Stated | null;
  visible: VisiblePage;
  state: () => Draft | null;
  breadcrumbs: string[];
  storeCurrency: string | null;
}

const MAX_FIELD = 500;

/** The first of each variant. Several sellers, currencies or quantity breaks may repeat one. */
function distinct(drafts: Draft[]): Draft[] {
  const byKey = new Map<string, Draft>();
  for (const draft of drafts) {
    const key = JSON.stringify([draft.sku, draft.gtin, draft.url, draft.name]);
    if (!byKey.has(key)) byKey.set(key, draft);
  }

  return [...byKey.values()].slice(0, MAX_OFFERS);
}

/** Puts first the variant that the address selects, else the one whose price the page shows, in stock if possible. */
function mainFirst(
  drafts: Draft[],
  { url, stated, visible, storeCurrency }: Findings,
): { drafts: Draft[]; selected: boolean } {
  const shown = visible.main?.price;
  const currency = parseCurrency(shown?.sign, storeCurrency) ?? storeCurrency;

  const ranked = drafts.map((draft) => {
    const address = variantAddress(draft.url, url);
    const chosen = url ? selection(url, address, [draft.variantId, draft.sku, draft.gtin]) : 0;
    const rank =
      chosen * 32 +
      Number(
        draft.sku !== null &&
          (draft.sku === visible.codes.sku || draft.sku === stated?.sku) &&
          draft.availability !== 'out_of_stock',
      ) *
        16 +
      Number(draft.price !== null) * 8 +
      Number(draft.currency === currency) * 4 +
      Number(draft.price === shown?.amount) * 2 +
      Number(draft.availability !== 'out_of_stock');

    return { draft: { ...draft, url: (address ?? url)?.href ?? null }, chosen, rank };
  });

  ranked.sort((a, b) => b.rank - a.rank);
  return {
    drafts: distinct(ranked.map((one) => one.draft)),
    selected: (ranked[0]?.chosen ?? 0) > (ranked[1]?.chosen ?? 0),
  };
}

/**
 * Some shops list a code per size and say nothing else of the sizes, while shoppers are shown one article number.
 * Nobody could tell such offers apart or reach one of them, so they are the one offer that the page presents.
 */
function asPresented(drafts: Draft[], code: string | null): Draft[] {
  const [first] = drafts;
  const alike = drafts.every(
    (draft) => draft.name === first?.name && draft.url === first.url && !draft.gtin && draft.sku !== code,
  );

  return first && code && alike && drafts.length > 1 ? [{ ...first, sku: code, mpn: null }] : drafts;
}

/** The code that the shop quotes to shoppers comes first: markup often holds a database key instead. */
function skuOf(draft: Draft, { stated, visible, url, state }: Findings): string | null {
  const { codes, layout } = visible;
  const marked = draft.sku ?? stated?.sku;
  const isPrinted = (code: string) =>
    layout.tree.texts.some((text) => text.raw.includes(code) && text.parent.tag !== 'title');

  const isKnown = (id: string) =>
    isPrinted(id) || layout.tree.elements.some(({ attributes }) => attributes.includes(id));

  if (
    marked &&
    (!codes.sku || codes.sku === marked || (isPrinted(marked) && !stated?.name?.includes(marked)))
  )
    return marked;

  return (
    codes.sku ??
    codes.formSku ??
    (draft.priceSource === 'state' ? state()?.sku : null) ??
    (url && idsIn(url).find(isKnown)) ??
    null
  );
}

function availabilityOf(draft: Draft, { buyBox }: VisiblePage): Offer['availability'] {
  if (draft.availability === 'unknown') return buyBox.availability;

  // Markup knows best about pre-orders, which buy boxes often call in stock.
  return buyBox.stated && !(draft.availability === 'preorder' && buyBox.availability === 'in_stock')
    ? buyBox.availability
    : draft.availability;
}

function currencyOf(main: Draft, { visible, tags, url, storeCurrency }: Findings): string | null {
  const region = /-([a-z]{2})$/i.exec(tags.language)?.[1]?.toLowerCase();
  const likely =
    tags.openGraph.currency ??
    storeCurrency ??
    currencyOfHost(url?.hostname ?? '') ??
    currencyOfHost(region ?? '');

  const { own } = visible.prices;
  const sign =
    own.find((price) => price.amount === main.price && price.sign)?.sign ?? visible.main?.price.sign;
  return main.currency ?? parseCurrency(sign, likely) ?? tags.openGraph.currency ?? storeCurrency;
}

/** Shops that add tax leave amounts such as 198.99996, which the till rounds. */
const toCents = (amount: string | null) =>
  amount && /^[1-9]\d*\.\d{4}/.test(amount) ? parseMachinePrice(Number(amount).toFixed(2)) : amount;

function withoutSiteName(name: string | null, site: string | null): string | null {
  return site && name?.endsWith(site)
    ? name.slice(0, -site.length).replace(/ [|—–-] $|$/, (separator) => (separator ? '' : site))
    : name;
}

function finish(draft: Draft, { url, tags }: Findings): Offer {
  const [price, listPrice] = [toCents(draft.price), toCents(draft.listPrice)];
  const offer: Record<string, unknown> = {};
  for (const key of Object.keys(BLANK_OFFER) as (keyof Offer)[]) {
    // Postgres cannot store a NUL or half a surrogate pair.
    offer[key] =
      key === 'url' ? draft.url : (draft[key]?.slice(0, MAX_FIELD).replace(/\p{Cc}|\p{Cs}/gu, '') ?? null);
  }

  return {
    ...(offer as unknown as Offer),
    name: withoutSiteName(offer.name as string | null, tags.siteName),
    price,
    listPrice: price && Number(listPrice) > Number(price) ? listPrice : null,
    priceSource: draft.price ? draft.priceSource : null,
    gtin: draft.gtin ?? (/^\d{13}$/.test(draft.sku ?? '') ? parseGtin(draft.sku) : null),
    image: webAddress(draft.image, webAddress(tags.base, url) ?? url)?.href ?? null,
  };
}

/** Weighs what the page states against what it shows. `overrides` come from the store's own selectors. */
export function offersOf(findings: Findings, overrides: Partial<Offer>): Offer[] {
  const { stated, visible, tags, url, state } = findings;
  const { codes } = visible;

  const ordered = mainFirst(stated?.drafts ?? [tags.openGraph], findings);
  const [first = BLANK_OFFER, ...rest] = asPresented(ordered.drafts, codes.sku);
  const alone = rest.length === 0;

  const siblings = new Set(rest.map((draft) => draft.price));

  // With variants, the buy box may be about whichever one the server drew.
  const drawsAnother =
    siblings.has(visible.main?.price.amount ?? '') && visible.main?.price.amount !== first.price;
  const refusesThis =
    visible.buyBox.availability === 'out_of_stock' &&
    !drawsAnother &&
    (ordered.selected || visible.buyBox.buttons.length === 0);
  const availability =
    alone || refusesThis || first.availability === 'unknown'
      ? availabilityOf(first, visible)
      : first.availability;
  const { price, listPrice, priceSource } = weighPrice(
    { ...first, availability },
    { visible, siblings, rivals: stated?.rivals ?? [], state },
  );

  let main: Draft = { ...first, availability, price, listPrice, priceSource };
  if (alone) {
    main = filledFrom(main, { gtin: codes.gtin, mpn: codes.mpn });
    if (priceSource === 'state')
      main = filledFrom(main, { ...state(), sku: null, listPrice: null, name: null });
    main = { ...main, sku: skuOf(main, findings), url: url?.href ?? main.url };
  }

  const name = stated?.name ?? visible.name ?? tags.titles[0] ?? null;
  const shared = {
    name,
    brand: codes.brand,
    currency: currencyOf(main, findings),
    category:
      findings.breadcrumbs
        .slice(1)
        .filter((crumb) => !name?.startsWith(crumb))
        .join(' > ') || null,
    image: main.image ?? findImage(visible),
  };

  // Variants that markup prices like the main one are as far out of date as it is.
  const others = rest.map((draft) =>
    draft.price && draft.price === first.price
      ? { ...draft, price, listPrice: draft.listPrice ?? listPrice, priceSource }
      : draft,
  );

  return [{ ...main, ...overrides }, ...others].map((draft) => finish(filledFrom(draft, shared), findings));
}
