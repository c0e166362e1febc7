import type { Queryable } from '@mannerly/db';
import { MOST_COUNTED, type Wish } from '../../storage/comparison/search.ts';
import type { SearchAnswer } from '../answers.ts';
import { currentCategoryId } from '../categories/tree.ts';
import { dropsOf } from '../drops.ts';
import { type ShownOffer, type Viewer, shownOffers } from '../shown-offers.ts';
import { summaryOf } from '../summary.ts';
import { firstIds, look } from './look.ts';
import { MARKED, inPriceBands, quoted } from './marks.ts';
import { NO_ACCESSORY, type Term, termsOf, textQuery, withTypos } from './query.ts';
import type { SearchRequest } from './request.ts';
import { indexedWords } from './words.ts';

function wishOf(request: SearchRequest, terms: Term[], { admin }: Viewer): Wish {
  const { q, category, brand, store, currency, sort = 'relevance' } = request;
  const text = q.trim() === '' ? null : textQuery(q, terms);
  // A category's or a brand's own goods come before their accessories.
  const tiers = text?.tiers ?? (category || brand ? [NO_ACCESSORY] : []);
  const filters = [
    category && MARKED.category(category),
    brand && MARKED.brand(brand),
    store && MARKED.store(store),
    request.condition === 'used' && MARKED.used,
  ];

  return {
    text: text?.matches ?? null,
    marks: filters.flatMap((word) => (word ? quoted(word) : [])),
    priceBands: inPriceBands(request.minPrice, request.maxPrice),
    tiers: sort === 'relevance' ? tiers : [],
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
  const ids = await firstIds(db, wish, overview);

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
    totalIsCapped: overview.total > MOST_COUNTED,
    currency: wish.currency,
    facets: overview.facets,
  };
}
