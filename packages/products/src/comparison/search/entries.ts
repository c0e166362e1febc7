// What the index holds about a product, worked out from the offers that one audience may see.
import { DAY } from '@mannerly/platform';
import { hash } from '../../matching/keys.ts';
import { STALE_AFTER_MS } from '../../offers/freshness.ts';
import type { Entry } from '../../storage/comparison/search-index.ts';
import { canBeBought, isNew, rankings } from '../best-price.ts';
import type { Lineage } from '../categories/tree.ts';
import type { DatedDrop } from '../drops.ts';
import { PRICES_MATTER_MS, type ShownOffer, isListed, quotesOf } from '../shown-offers.ts';
import { descriptionOf, storeCountOf } from '../summary.ts';
import { familyOf, isAccessory, readTitle } from '../titles.ts';
import { MARKED, bandOf, keyOf } from './marks.ts';
import { samplesWith } from './samples.ts';
import { indexedWords, searchWords } from './words.ts';

const MOST_WORDS = 200;

export interface View {
  audience: Entry['audience'];
  offers: ShownOffer[];
}

/** A restricted or hidden offer must not find, price or rank a product for the public. Withdrawn ones are not found. */
export function viewsOf(offers: ShownOffer[]): View[] {
  const open = offers.filter((offer) => !offer.restricted && !offer.hidden);
  const views: View[] =
    open.length === offers.length
      ? [{ audience: 'all', offers }]
      : [
          { audience: 'public', offers: open },
          { audience: 'admin', offers },
        ];

  return views.filter((view) => view.offers.some((offer) => !offer.withdrawnAt));
}

/** In Polish and English, what follows one of these is what the thing is for. */
const PURPOSE = / (?:na|do|dla|for|für) /i;

function categoryWords(lineage: Lineage): string[] {
  const kind = searchWords(lineage.at(-1)?.name.split(PURPOSE)[0] ?? '').slice(-1);

  return [
    ...lineage.flatMap(({ id, name }) => [
      MARKED.category(id),
      ...searchWords(name).map(MARKED.categoryWord),
    ]),
    ...kind.map(MARKED.kind),
  ];
}

/** What can be bought comes first, then what more stores sell, then the title that says least besides the query. */
function rankOf(offers: ShownOffer[], isOnSale: boolean): number {
  const names = [...new Set(offers.map((offer) => offer.name))];
  const length = Math.min(99, ...names.map((name) => searchWords(name).length));

  return (isOnSale ? 0 : 1_000_000) - Math.min(storeCountOf(offers), 9999) * 100 + length;
}

/** The next time at which an offer may go stale or stop mattering, or a drop stops being the day's. */
function recheckTime(offers: ShownOffer[], drops: DatedDrop[], now: Date): Date | null {
  const ages = [STALE_AFTER_MS.onSale, STALE_AFTER_MS.soldOut, PRICES_MATTER_MS];
  const times = [
    ...offers.flatMap(({ seenAt }) => ages.map((age) => seenAt.getTime() + age + 1)),
    ...drops.map(({ since }) => since.getTime() + DAY),
  ].filter((time) => time > now.getTime());

  return times.length > 0 ? new Date(times.reduce((a, b) => Math.min(a, b))) : null;
}

/** One entry for each currency in which it has a best price, or one without a price. */
export function entriesOf(
  { audience, offers }: View,
  lineage: Lineage,
  drops: DatedDrop[],
  now: Date,
): Entry[] {
  const { id, name, brand } = descriptionOf(offers);
  const title = readTitle(name, brand, lineage.at(-1)?.name);
  const family = familyOf(title);
  const bests = rankings(quotesOf(offers, now)).map(([best]) => best);
  const stores = [...new Set(offers.filter(isListed).map((offer) => offer.source))];
  const ownWords = [
    ...indexedWords([{ name, brand, mpn: null, gtin: null }, ...offers]),
    ...offers.flatMap(({ sku }) => (sku && keyOf(sku) ? MARKED.shopCode(sku) : [])),
  ];

  const shared = {
    productId: id,
    audience,
    currencies: bests.map((best) => best.currency!),
    words: [
      ...[...new Set(ownWords)].slice(0, MOST_WORDS + stores.length),
      ...categoryWords(lineage),
      ...stores.map(MARKED.store),
      ...(brand && keyOf(brand) ? [MARKED.brand(brand)] : []),
      ...(isAccessory(title) ? [MARKED.accessory] : []),
      ...(offers.every(isNew) ? [] : [MARKED.used]),
      ...bests.map(({ price }) => MARKED.priceBand(bandOf(Number(price)))),
      ...samplesWith(id).map(MARKED.sample),
    ],
    rank: rankOf(offers, bests.some(canBeBought)),
    brand,
    brandKey: (brand && keyOf(brand)) || null,
    stores,
    categories: lineage.map((category) => category.id),
    family: family === null ? null : hash(family),
    recheckAt: recheckTime(offers, drops, now),
  };

  return (bests.length > 0 ? bests : [null]).map((best) => ({
    ...shared,
    currency: best?.currency ?? '',
    price: best?.price ?? null,
    inStock: best?.availability === 'in_stock',
    isNew: isNew(best ?? offers[0]!),
    dropShare: drops.find((drop) => drop.currency === best?.currency)?.share ?? 0,
  }));
}
