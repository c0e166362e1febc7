import { currencyOfHost } from './offer/currency.ts';
import { type Availability, BLANK_OFFER, type Offer, parseCurrency } from './offer/index.ts';
import { idsIn } from './address.ts';
import { type Draft, filledFrom } from './draft.ts';
import type { Findings } from './findings.ts';
import { finishOffer } from './finish.ts';
import { orderVariants } from './variants.ts';
import { type VisiblePage, findImage } from './visible/visible-page.ts';
import { weighPrice } from './weigh-price.ts';

const UNMISTAKABLE = /^(?:[A-Z]{3}|€|₺|TL|zł|Kč)$/;

/** The code that the shop quotes to shoppers comes first: markup often holds a database key instead. */
function skuOf(draft: Draft, { stated, visible, url, tags, state }: Findings): string | null {
  const { codes, layout } = visible;
  const { texts, elements } = layout.tree;
  const isPrinted = (code: string) =>
    texts.some((text) => text.raw.includes(code) && text.parent.tag !== 'title');
  const isOnPage = (id: string) =>
    isPrinted(id) ||
    tags.canonical?.includes(id) ||
    elements.some(({ attributes }) => attributes.includes(id));

  const marked = draft.sku ?? stated?.sku;
  if (marked && (!codes.sku || (isPrinted(marked) && !stated?.name?.includes(marked)))) return marked;

  // A code that both the address and the order form carry is the shop's own, whatever else is printed.
  const ids = url ? idsIn(url) : [];
  const embedded = draft.priceSource === 'state' ? state()?.sku : null;

  return (
    ids.find((id) => id === codes.formSku) ??
    codes.sku ??
    codes.formSku ??
    embedded ??
    ids.find(isOnPage) ??
    codes.model
  );
}

function availabilityOf(main: Draft, others: Draft[], selected: boolean, visible: VisiblePage): Availability {
  const { availability: shown, stated, buttons } = visible.buyBox;
  if (main.availability === 'unknown') return shown;
  if (!stated) return main.availability;

  // Markup knows best about pre-orders, which buy boxes often call in stock.
  if (others.length === 0)
    return main.availability === 'preorder' && shown === 'in_stock' ? 'preorder' : shown;

  // With variants, the buy box may be about whichever one the server drew.
  const amount = visible.main?.price.amount;
  const drawsAnother = amount !== main.price && others.some((other) => other.price === amount);

  // Templates that write "in stock" for every variant know nothing of it.
  const isUniform =
    buttons.some((button) => button.soldOut) && others.every((other) => other.availability === 'in_stock');

  return shown === 'out_of_stock' && !drawsAnother && (selected || buttons.length === 0 || isUniform)
    ? shown
    : main.availability;
}

function currencyOf(main: Draft, { visible, tags, url, storeCurrency }: Findings): string | null {
  const signs = visible.prices.own.flatMap((price) => (price.amount === main.price && price.sign) || []);

  // Switchers and theme defaults mislabel markup's currency. The sign beside that very amount gives them away.
  const [sign = visible.main?.price.sign] = signs;
  if (signs.length > 0 && signs.every((one) => one === sign && UNMISTAKABLE.test(one)))
    return parseCurrency(sign);

  const region = /-([a-z]{2})$/i.exec(tags.language)?.[1]?.toLowerCase();
  const settled = tags.openGraph.currency ?? storeCurrency;
  const likely = settled ?? currencyOfHost(url?.hostname ?? '') ?? currencyOfHost(region ?? '');

  return main.currency ?? parseCurrency(sign, likely) ?? settled;
}

/** A page with one offer speaks of nothing else, so all that it shows or embeds can complete that offer. */
function completed(draft: Draft, findings: Findings): Draft {
  const { gtin, mpn } = findings.visible.codes;
  const availability = draft.availability === 'unknown' ? findings.state()?.availability : undefined;
  const embedded =
    draft.priceSource === 'state' ? { ...findings.state(), sku: null, listPrice: null, name: null } : {};

  return {
    ...filledFrom(filledFrom(draft, { gtin, mpn, availability }), embedded),
    sku: skuOf(draft, findings),
    url: findings.url?.href ?? draft.url,
  };
}

/** Weighs what the page states against what it shows. `overrides` come from the store's own selectors. */
export function offersOf(findings: Findings, overrides: Partial<Offer>): Offer[] {
  const { stated, visible, tags, breadcrumbs } = findings;
  const { drafts, selected } = orderVariants(findings);
  const [first = BLANK_OFFER, ...rest] = drafts;

  const availability = availabilityOf(first, rest, selected, visible);
  const { price, listPrice, priceSource } = weighPrice({ ...first, availability }, rest, findings);
  const weighed = { ...first, availability, price, listPrice, priceSource };
  const main = rest.length === 0 ? completed(weighed, findings) : weighed;
  const currency = currencyOf(main, findings);

  // Variants that markup describes like the main one are wrong wherever it is.
  const others = rest.map((draft) => ({
    ...draft,
    ...(draft.price &&
      draft.price === first.price && { price, listPrice: draft.listPrice ?? listPrice, priceSource }),
    ...(draft.currency === first.currency && { currency }),
  }));

  const name = stated?.name ?? visible.name ?? tags.titles[0] ?? null;
  const shared = {
    name,
    currency,
    brand: visible.codes.brand,
    category: breadcrumbs.filter((crumb, i) => i > 0 && !name?.startsWith(crumb)).join(' > ') || null,
    image: main.image ?? findImage(visible),
  };

  return [{ ...main, currency, ...overrides }, ...others].map((draft) =>
    finishOffer(filledFrom(draft, shared), findings),
  );
}
