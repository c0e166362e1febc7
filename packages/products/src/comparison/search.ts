import type { Queryable } from '@mannerly/db';
import { gtinKey } from '@mannerly/page-reader/offer';
import {
  knownWords,
  longerWords,
  matchingAmongFirst,
  matchingAnywhere,
  mostCompared,
} from '../storage/comparison/search.ts';
import type { SearchAnswer } from './answers.ts';
import { COMPARED, RESTRICTED } from './search-index.ts';
import { indexedWords, oneTypoAway, searchWords } from './search-words.ts';
import { type Viewer, shownOffers } from './shown-offers.ts';
import { summaryOf } from './summary.ts';

export interface SearchRequest {
  q: string;
  limit: number;
  offset: number;
}

/** A search ranks this many products and no more, which keeps its cost flat however broad it is. */
export const MOST_RESULTS = 300;
/** With fewer products from several stores among them, a second query fetches more of those. */
const ENOUGH_COMPARED = 60;
const BARCODE_LENGTH = 14;
const MOST_QUERY_WORDS = 12;

/** The spellings that each word of the query may have. */
type Terms = string[][];

/** Words hold only letters and digits, so quoting them is enough. */
function tsquery(terms: Terms, { admin }: Viewer): string {
  const quoted = (word: string) => (admin ? `'${word}'|'${RESTRICTED}${word}'` : `'${word}'`);

  return terms.map((spellings) => `(${spellings.map(quoted).join('|')})`).join('&');
}

/** The index gathers every match before it gives one, so a very common word is cheaper to find by looking. */
async function matching(db: Queryable, terms: Terms, viewer: Viewer) {
  const mayBeCommon = terms.length === 1 && terms[0]![0]!.length < BARCODE_LENGTH;
  const wish = { tsquery: tsquery(terms, viewer), admin: viewer.admin, limit: MOST_RESULTS };
  const nearby = mayBeCommon ? await matchingAmongFirst(db, wish) : [];

  return nearby.length === MOST_RESULTS ? nearby : matchingAnywhere(db, wish);
}

/** Those sold by more stores first, then those whose title says least besides the query. */
async function ranked(db: Queryable, terms: Terms, wanted: number, viewer: Viewer): Promise<number[]> {
  const found = await matching(db, terms, viewer);
  const compared = found.filter((product) => product.stores > 1).length;
  if (found.length === MOST_RESULTS && compared < ENOUGH_COMPARED)
    found.push(...(await matching(db, [...terms, [COMPARED]], viewer)));

  found.sort((a, b) => b.stores - a.stores || a.titleLength - b.titleLength || a.productId - b.productId);

  return [...new Set(found.map((product) => product.productId))].slice(0, wanted);
}

/** Each word with the known words that begin with it: `kulak` finds `kulaklık`, and `torba` finds `torbası`. */
async function withEndings(db: Queryable, words: string[]): Promise<Terms> {
  const longer = await longerWords(db, words);

  return words.map((word, at) => [word, ...longer[at]!]);
}

async function withTypos(db: Queryable, terms: Terms): Promise<Terms> {
  const guesses = terms.map(([word]) => oneTypoAway(word!));
  const known = await knownWords(db, guesses.flat());

  return terms.map((spellings, at) => [...spellings, ...guesses[at]!.filter((guess) => known.has(guess))]);
}

/** Whole words first, then longer ones; typos are forgiven only when neither finds anything. */
async function find(db: Queryable, words: string[], wanted: number, viewer: Viewer) {
  if (words.length === 0) return { ids: await mostCompared(db, viewer.admin, wanted) };

  const exact = await ranked(
    db,
    words.map((word) => [word]),
    wanted,
    viewer,
  );
  if (exact.length >= wanted) return { ids: exact };

  const endings = await withEndings(db, words);
  const longer = endings.flat().length > words.length ? await ranked(db, endings, MOST_RESULTS, viewer) : [];
  if (exact.length + longer.length > 0) return { ids: [...new Set([...exact, ...longer])].slice(0, wanted) };

  const guessed = await withTypos(db, endings);

  return { ids: await ranked(db, guessed, wanted, viewer), guessed };
}

/** Finds products by name, brand, model number or barcode. An empty query lists those sold by the most stores. */
export async function searchProducts(
  db: Queryable,
  request: SearchRequest,
  viewer: Viewer,
): Promise<SearchAnswer> {
  const { q, limit, offset } = request;
  const unfiltered = {
    totalIsCapped: false,
    currency: null,
    facets: { categories: [], brands: [], stores: [], currencies: [] },
  };
  const barcode = gtinKey(q.trim());
  const words = searchWords(q).slice(0, MOST_QUERY_WORDS);
  const wanted = Math.min(offset + limit + 1, MOST_RESULTS);
  if (words.length === 0 && q.trim() !== '')
    return { products: [], correctedTo: null, nextOffset: null, total: 0, ...unfiltered };

  const byBarcode = barcode ? await ranked(db, [[barcode]], wanted, viewer) : [];
  const { ids, guessed } =
    byBarcode.length > 0 ? { ids: byBarcode, guessed: undefined } : await find(db, words, wanted, viewer);

  const page = ids.slice(offset, offset + limit);
  const offers = await shownOffers(db, page, viewer);
  const present = new Set(offers.get(page[0]!)?.flatMap((offer) => indexedWords([{ ...offer, mpn: null }])));
  const corrected = guessed?.map((spellings) => spellings.find((word) => present.has(word)) ?? spellings[0]);

  return {
    products: page.flatMap((id) => (offers.has(id) ? summaryOf(id, offers.get(id)!, viewer.now) : [])),
    ...unfiltered,
    total: ids.length,
    correctedTo: corrected && page.length > 0 ? corrected.join(' ') : null,
    nextOffset: ids.length > offset + limit ? offset + limit : null,
  };
}
