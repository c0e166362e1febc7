import { groupBy } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import {
  type IndexedOffer,
  deleteUnusedWords,
  offersToIndex,
  replaceEntries,
} from '../storage/comparison/search-index.ts';
import { indexedWords, searchWords } from './search-words.ts';

/** Marks the products that several stores sell, so that a broad search can fetch those first. No word has a `_`. */
export const COMPARED = '_compared';

/** Stands before a word that only restricted or hidden offers have, so that no public query can spell it. */
export const RESTRICTED = '~';

const MOST_WORDS = 200;

const unmarked = (word: string) => word.replace(RESTRICTED, '');
const isSpellable = (word: string) => /^\p{L}{3}/u.test(word);

/** A restricted or hidden offer neither finds a product for the public nor moves it up the list. */
function entryOf(offers: IndexedOffer[]) {
  const open = offers.filter((offer) => !offer.forAdminOnly);
  const openWords = new Set(indexedWords(open));
  const closed = offers.filter((offer) => offer.forAdminOnly);
  const words = [...(closed.length > 0 ? new Set([...openWords, ...indexedWords(closed)]) : openWords)]
    .slice(0, MOST_WORDS)
    .map((word) => (openWords.has(word) ? word : RESTRICTED + word));

  const ranking = open.length > 0 ? open : offers;
  const stores = new Set(ranking.map((offer) => offer.sourceId)).size;
  const length = Math.min(
    ...[...new Set(ranking.map(({ name }) => name ?? ''))].map((name) => searchWords(name).length),
  );

  return { stores, length, words: stores > 1 ? [COMPARED, ...words] : words };
}

/** Rewrites what finds these products, from the offers that they have now. Gives the words that they have lost. */
export async function rewriteEntries(tx: Queryable, productIds: number[]): Promise<string[]> {
  const members = await offersToIndex(tx, productIds);
  const entries = [...groupBy(members, (offer) => offer.productId)].map(([id, offers]) => ({
    id,
    ...entryOf(offers),
  }));

  const indexed = new Set<string>();
  for (const { words } of entries) for (const word of words) indexed.add(word);

  const spellable = new Set([...indexed].map(unmarked).filter(isSpellable));
  const former = await replaceEntries(tx, productIds, entries, [...spellable]);

  return former.map(unmarked).filter((word) => isSpellable(word) && !spellable.has(word));
}

/** Of these words, forgets those that no product has any more. */
export async function forgetWords(tx: Queryable, words: string[]): Promise<void> {
  if (words.length > 0) await deleteUnusedWords(tx, words, RESTRICTED);
}

export async function indexProducts(tx: Queryable, productIds: number[]): Promise<void> {
  await forgetWords(tx, await rewriteEntries(tx, productIds));
}
