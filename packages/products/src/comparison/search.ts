import { type Queryable, type Sql, sql } from '@mannerly/db';
import { gtinKey } from '@mannerly/page-reader/offer';
import type { SearchAnswer } from './answers.ts';
import { summaryOf } from './ranking.ts';
import { COMPARED, RESTRICTED } from './search-index.ts';
import { indexedWords, oneTypoAway, searchWords } from './search-words.ts';
import { type Viewer, offersFor, shownOffers } from './shown-offers.ts';

export interface SearchRequest {
  q: string;
  limit: number;
  offset: number;
}

/** A search ranks this many products and no more, which keeps its cost flat however broad it is. */
export const MOST_RESULTS = 300;
/** With fewer products from several stores among them, a second query fetches more of those. */
const ENOUGH_COMPARED = 60;
const ROWS_LOOKED_AT = 6000;
const BARCODE_LENGTH = 14;
const MOST_QUERY_WORDS = 12;
const MOST_ENDINGS = 12;

/** The spellings that each word of the query may have. */
type Terms = string[][];

/** Words hold only letters and digits, so quoting them is enough. */
function tsquery(terms: Terms, { admin }: Viewer): string {
  const quoted = (word: string) => (admin ? `'${word}'|'${RESTRICTED}${word}'` : `'${word}'`);

  return terms.map((spellings) => `(${spellings.map(quoted).join('|')})`).join('&');
}

/** A subquery, so that the planner cannot turn it into a join over all offers. */
function isOnSale(viewer: Viewer): Sql {
  return sql`(SELECT true FROM ${offersFor(viewer)} WHERE offers.product_id = found.product_id AND withdrawn_at IS NULL LIMIT 1)`;
}

function matchingIn(db: Queryable, rows: Sql, terms: Terms, viewer: Viewer) {
  // Planned apart from the limit and without sight of the words, this uses the index where it can. A scan that
  // hopes to fill the limit early reads the whole table when two common words never occur together.
  return db.query<{ productId: number; stores: number; titleLength: number }>(sql`
    WITH found AS MATERIALIZED (
      SELECT product_id, stores, title_length FROM ${rows} WHERE words @@ (SELECT ${tsquery(terms, viewer)}::tsquery)
    )
    SELECT * FROM found WHERE ${isOnSale(viewer)} LIMIT ${MOST_RESULTS}`);
}

/** The index gathers every match before it gives one, so a very common word is cheaper to find by looking. */
async function matching(db: Queryable, terms: Terms, viewer: Viewer) {
  const mayBeCommon = terms.length === 1 && terms[0]![0]!.length < BARCODE_LENGTH;
  const firstRows = sql`(SELECT * FROM product_search ORDER BY product_id LIMIT ${ROWS_LOOKED_AT}) AS first_rows`;
  const nearby = mayBeCommon ? await matchingIn(db, firstRows, terms, viewer) : [];

  return nearby.length === MOST_RESULTS ? nearby : matchingIn(db, sql`product_search`, terms, viewer);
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
  const rows = await db.query<{ endings: string[] }>(sql`
    SELECT ARRAY(
      SELECT word FROM search_words
      WHERE length(typed) >= 3 AND word > typed AND word < typed || chr(1114111) ORDER BY word LIMIT ${MOST_ENDINGS}
    ) AS endings FROM unnest(${words}::text[]) WITH ORDINALITY AS given(typed, at) ORDER BY at`);

  return words.map((word, at) => [word, ...rows[at]!.endings]);
}

async function withTypos(db: Queryable, terms: Terms): Promise<Terms> {
  const guesses = terms.map(([word]) => oneTypoAway(word!));
  const rows = await db.query<{ word: string }>(
    sql`SELECT guess AS word FROM unnest(${guesses.flat()}::text[]) AS guess
        WHERE (SELECT true FROM search_words WHERE word = guess)`,
  );
  const known = new Set(rows.map((row) => row.word));

  return terms.map((spellings, at) => [...spellings, ...guesses[at]!.filter((guess) => known.has(guess))]);
}

/** Whole words first, then longer ones; typos are forgiven only when neither finds anything. */
async function find(db: Queryable, words: string[], wanted: number, viewer: Viewer) {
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

async function mostCompared(
  db: Queryable,
  wanted: number,
  viewer: Viewer,
): Promise<{ ids: number[]; guessed?: Terms }> {
  const rows = await db.query<{ productId: number }>(sql`
    SELECT product_id FROM product_search AS found WHERE ${isOnSale(viewer)}
    ORDER BY stores DESC, product_id DESC LIMIT ${wanted}`);

  return { ids: rows.map((row) => row.productId) };
}

/** Finds products by name, brand, model number or barcode. An empty query lists those sold by the most stores. */
export async function searchProducts(
  db: Queryable,
  request: SearchRequest,
  viewer: Viewer,
): Promise<SearchAnswer> {
  const { q, limit, offset } = request;
  const barcode = gtinKey(q.trim());
  const words = searchWords(q).slice(0, MOST_QUERY_WORDS);
  const wanted = Math.min(offset + limit + 1, MOST_RESULTS);
  if (words.length === 0 && q.trim() !== '') return { products: [], correctedTo: null, nextOffset: null };

  const byBarcode = barcode ? await ranked(db, [[barcode]], wanted, viewer) : [];
  const { ids, guessed } =
    byBarcode.length > 0
      ? { ids: byBarcode, guessed: undefined }
      : await (words.length > 0 ? find(db, words, wanted, viewer) : mostCompared(db, wanted, viewer));

  const page = ids.slice(offset, offset + limit);
  const offers = await shownOffers(db, page, viewer);
  const present = new Set(offers.get(page[0]!)?.flatMap((offer) => indexedWords([{ ...offer, mpn: null }])));
  const corrected = guessed?.map((spellings) => spellings.find((word) => present.has(word)) ?? spellings[0]);

  return {
    products: page.flatMap((id) => (offers.has(id) ? summaryOf(id, offers.get(id)!) : [])),
    correctedTo: corrected && page.length > 0 ? corrected.join(' ') : null,
    nextOffset: ids.length > offset + limit ? offset + limit : null,
  };
}
