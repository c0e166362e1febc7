import type { Queryable } from '@mannerly/db';
import {
  MOST_COUNTED,
  type Overview,
  type Wish,
  firstAmongAll,
  firstInIndexOrder,
  overviewOf,
} from '../../storage/comparison/search.ts';
import type { SearchAnswer } from '../answers.ts';
import { currentCategoryId } from '../categories/tree.ts';
import { dropsOf } from '../drops.ts';
import { type ShownOffer, type Viewer, shownOffers } from '../shown-offers.ts';
import { summaryOf } from '../summary.ts';
import { MARKED, quoted } from './marks.ts';
import { type Term, termsOf, textQuery, withTypos } from './query.ts';
import type { SearchRequest } from './request.ts';
import { indexedWords } from './words.ts';

const allOf = (queries: (string | null | undefined)[]) => queries.filter(Boolean).join('&') || null;
const sortsByPrice = ({ sort }: Wish) => sort === 'price' || sort === '-price';

function wishOf(request: SearchRequest, terms: Term[], { admin }: Viewer): Wish {
  const { q, category, brand, store, currency, sort = 'relevance' } = request;
  const text = q.trim() === '' ? null : textQuery(q, terms);
  const filters = [
    category && MARKED.category(category),
    brand && MARKED.brand(brand),
    store && MARKED.store(store),
  ];

  return {
    tsquery: allOf([text?.matches, ...filters.map((word) => (word ? quoted(word) : null))]),
    tiers: text && sort === 'relevance' ? text.tiers : [],
    admin,
    category: category ?? null,
    currency: currency ?? null,
    onlyInCurrency: currency !== undefined,
    minPrice: request.minPrice ?? null,
    maxPrice: request.maxPrice ?? null,
    inStock: request.inStock ?? false,
    isNew: request.condition ? request.condition === 'new' : null,
    sort,
    wanted: request.offset + request.limit + 1,
  };
}

/** Prices in different currencies cannot be compared, so if none was chosen, that of most matches is taken. */
async function look(db: Queryable, wish: Wish): Promise<{ wish: Wish; overview: Overview }> {
  const overview = await overviewOf(db, wish);
  const isBounded = wish.minPrice !== null || wish.maxPrice !== null;
  const [commonest, another] = overview.facets.currencies;
  if (wish.currency || !commonest || !(isBounded || sortsByPrice(wish))) return { wish, overview };

  const inOneCurrency = { ...wish, currency: commonest.value, onlyInCurrency: isBounded };

  return { wish: inOneCurrency, overview: another ? await overviewOf(db, inOneCurrency) : overview };
}

/**
 * The true first of more matches than were counted, tier by tier. A tier that the counted ones did not reach is
 * sparse, so it is gathered. A dense one soon turns up when products are read in the wanted order.
 */
async function firstOfMany(db: Queryable, wish: Wish, bestTierSeen: number): Promise<number[]> {
  const ids = new Set<number>();

  for (const [at, tier] of [...wish.tiers, null].entries()) {
    const narrowed = { ...wish, tsquery: allOf([wish.tsquery, tier]), tiers: [] };
    const early = at >= bestTierSeen ? await firstInIndexOrder(db, narrowed) : [];

    for (const id of early.length === wish.wanted ? early : await firstAmongAll(db, narrowed)) ids.add(id);
    if (ids.size >= wish.wanted) break;
  }

  return [...ids];
}

function correction(terms: Term[], offers: ShownOffer[]): string {
  const present = new Set(indexedWords(offers));

  return terms.map(({ typed, forms }) => forms.find((form) => present.has(form)) ?? typed).join(' ');
}

/** Typos are forgiven only when the words as typed find nothing. */
async function find(db: Queryable, request: SearchRequest, viewer: Viewer) {
  const terms = await termsOf(db, request.q);
  const asTyped = await look(db, wishOf(request, terms, viewer));
  const guessed = asTyped.overview.total === 0 && terms.length > 0 ? await withTypos(db, terms) : terms;
  if (guessed.every(({ forms }, at) => forms.length === terms[at]!.forms.length))
    return { ...asTyped, guessed: null };

  return { ...(await look(db, wishOf(request, guessed, viewer))), guessed };
}

/** Filters, counts and orders by the index. What each card says is read from the offers as they are now. */
export async function searchProducts(
  db: Queryable,
  request: SearchRequest,
  viewer: Viewer,
): Promise<SearchAnswer> {
  const { limit, offset } = request;
  const category = request.category && (await currentCategoryId(db, request.category));
  const { wish, overview, guessed } = await find(db, { ...request, category }, viewer);
  const totalIsCapped = overview.total > MOST_COUNTED;
  const ids = totalIsCapped ? await firstOfMany(db, wish, overview.bestTier ?? 0) : overview.ids;

  const page = ids.slice(offset, offset + limit);
  const offers = await shownOffers(db, page, viewer);
  const drops = await dropsOf(db, [...offers.values()], viewer.now);
  const products = page.flatMap((id) => {
    const own = offers.get(id);
    if (!own) return [];

    const drop = drops.get(own)?.find(({ currency }) => currency === (wish.currency ?? currency));

    return summaryOf(own, drop, viewer.now);
  });

  return {
    products,
    correctedTo: guessed && products[0] ? correction(guessed, offers.get(products[0].id)!) : null,
    nextOffset: ids.length > offset + limit && offset + limit <= MOST_COUNTED ? offset + limit : null,
    total: Math.min(overview.total, MOST_COUNTED),
    totalIsCapped,
    currency: wish.currency,
    facets: overview.facets,
  };
}
