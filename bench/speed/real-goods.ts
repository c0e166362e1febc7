// Any number of goods from the real titles of the matching sets. A title is used again under another brand and
// model number.
import Papa from 'papaparse';
import { PAIR_SETS, labelledPairs } from '../accuracy/labelled-pairs.ts';
import { chance, good, word } from './made-up-goods.ts';

export const STORES = 10;
/** Each store sells this share of the goods. */
const STOCKED = 0.2;
const ROWS_AT_ONCE = 500;
const MODEL_NUMBER = /(?<=\p{L}-?)\d+|\d{4,}/gu;
const MADE_UP_BRANDS = 5000;

/** One real product: the titles that shops gave it, and its brand. */
interface Original {
  titles: string[];
  brand: string;
}

export function readOriginals(folder: string): Original[] {
  const byTitle = new Map<string, Original>();

  for (const { a, b, same } of PAIR_SETS.flatMap((set) => labelledPairs(folder, set))) {
    for (const [{ name, brand }, other] of [[a, b] as const, [b, a] as const]) {
      if (!name || byTitle.has(name)) continue;

      const known = same ? byTitle.get(other.name ?? '') : undefined;
      const original = known ?? { titles: [], brand: brand ?? /\p{L}+/u.exec(name)?.[0] ?? '' };
      original.titles.push(name);
      byTitle.set(name, original);
    }
  }

  return [...new Set(byTitle.values())];
}

/** The original as another maker's good, or as it is in edition 0. */
function editionOf({ titles, brand }: Original, edition: number, id: number): Original {
  if (edition === 0) return { titles, brand };

  const maker = word(100_000 + Math.floor(chance(id, 32) * MADE_UP_BRANDS));
  const retitled = (title: string) =>
    `${maker} ${title.replace(brand, '').replace(MODEL_NUMBER, `${edition}$&`)}`;

  return { titles: titles.map(retitled), brand: maker };
}

/** A good as one store lists it. Stores word it differently where the real shops did, and half give its barcode. */
function offerOf(originals: Original[], id: number, store: number) {
  const at = id % originals.length;
  const { titles, brand } = editionOf(originals[at]!, Math.floor(id / originals.length), id);
  const usualPrice = 5 * 400 ** chance(at, 30) * (1 + chance(id, 31));

  return {
    id,
    title: titles[store % titles.length],
    link: `https://shop-${store}.example/p/${id}`,
    price: `${(usualPrice * (1 + 0.2 * chance(id, 40 + store))).toFixed(2)} EUR`,
    availability: chance(id, 60 + store) < 0.85 ? 'in_stock' : 'out_of_stock',
    brand,
    // The odd made-up goods are those with a barcode.
    gtin: store % 2 ? good(2 * id + 1).gtin : '',
    product_type: good(at).category,
  };
}

/** The ids of a store's goods, when all the stores have so many offers between them. */
function* goodsOf(store: number, offers: number): Generator<number> {
  for (let id = 0, left = offers / STORES; left > 0; id++) {
    if (chance(id, 80 + store) >= STOCKED) continue;

    left--;
    yield id;
  }
}

export function* feedOf(originals: Original[], store: number, offers: number): Generator<string> {
  const ids = [...goodsOf(store, offers)];

  for (let start = 0; start < ids.length; start += ROWS_AT_ONCE) {
    const rows = ids.slice(start, start + ROWS_AT_ONCE).map((id) => offerOf(originals, id, store));

    yield `${Papa.unparse(rows, { header: start === 0 })}\r\n`;
  }
}
