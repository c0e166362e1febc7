// Keeps the search index true. Whoever writes to it holds the grouping lock, or shares that and has locked the products.
import { type Queryable, lock, readValue, writeValue } from '@mannerly/db';
import { stoppedSourceIds } from '@mannerly/polling';
import {
  claimOutdatedProducts,
  hasOutdatedProducts,
  outdateProductsOfStores,
} from '../../storage/comparison/outdated.ts';
import { deleteEntries, insertEntries, recountCategories } from '../../storage/comparison/search-index.ts';
import { addWords, deleteUnusedWords } from '../../storage/comparison/vocabulary.ts';
import { fileInCategories } from '../categories/filing.ts';
import { dropsOf } from '../drops.ts';
import { shownOffers } from '../shown-offers.ts';
import { entriesOf, viewsOf } from './entries.ts';
import { CATEGORY_WORD } from './marks.ts';

const STOPPED_WHEN_INDEXED = 'sources stopped in the search index';

function spellable(words: Iterable<string>): Set<string> {
  const plain = [...new Set(words)].map((word) => (word.startsWith(CATEGORY_WORD) ? word.slice(1) : word));

  return new Set(plain.filter((word) => /^\p{L}{3}/u.test(word)));
}

/** Rewrites these products' entries from the offers that they have now. Gives the words that they have lost. */
export async function rewriteEntries(tx: Queryable, productIds: number[], now: Date): Promise<string[]> {
  const views = [...(await shownOffers(tx, productIds, { now, admin: true })).values()].flatMap(viewsOf);
  const products = views.map((view) => view.offers);
  const lineages = await fileInCategories(tx, products);
  const drops = await dropsOf(tx, products, now);
  const entries = views.flatMap((view, at) =>
    entriesOf(view, lineages[at]!, drops.get(view.offers) ?? [], now),
  );

  const words = spellable(entries.flatMap((entry) => entry.words));
  const deleted = await deleteEntries(tx, productIds);
  const former = spellable(deleted.words);
  const categories = await insertEntries(tx, entries);

  // All products share these rows, so they are written last, and by one worker at a time.
  await lock(tx, 'search totals');
  await recountCategories(tx, deleted.categories, categories);
  await addWords(
    tx,
    [...words].filter((word) => !former.has(word)),
  );

  return [...former].filter((word) => !words.has(word));
}

/** Of these words, forgets those that no product has any more. */
export async function forgetWords(tx: Queryable, words: string[]): Promise<void> {
  if (words.length > 0) await deleteUnusedWords(tx, words, CATEGORY_WORD);
}

export async function indexProducts(tx: Queryable, productIds: number[], now: Date): Promise<void> {
  if (productIds.length > 0) await forgetWords(tx, await rewriteEntries(tx, productIds, now));
}

/** Which sources are stopped follows from their hosts and feeds, so a change is found by comparing. */
async function stopsSinceIndexing(db: Queryable) {
  const stopped = await stoppedSourceIds(db);
  const before = (await readValue<string[]>(db, STOPPED_WHEN_INDEXED)) ?? [];
  const changed = [...stopped, ...before].filter((id) => stopped.includes(id) !== before.includes(id));

  return { stopped, changed };
}

export async function isIndexBehind(db: Queryable, now: Date): Promise<boolean> {
  return (await hasOutdatedProducts(db, now)) || (await stopsSinceIndexing(db)).changed.length > 0;
}

/** Indexes some of the products whose offers have changed, aged or been stopped. True if more may be waiting. */
export async function catchUpIndex(tx: Queryable, now: Date, size: number): Promise<boolean> {
  const { stopped, changed } = await stopsSinceIndexing(tx);

  if (changed.length > 0) {
    await outdateProductsOfStores(tx, changed);
    await writeValue(tx, STOPPED_WHEN_INDEXED, stopped);
  }

  const ids = await claimOutdatedProducts(tx, now, size);
  await indexProducts(tx, [...new Set(ids)], now);

  return ids.length >= size;
}
