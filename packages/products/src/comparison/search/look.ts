// Counts a search's matches and finds its first, at a cost that does not follow how many there are.
import type { Queryable } from '@mannerly/db';
import {
  type Overview,
  type Wish,
  countOf,
  firstAmongAll,
  firstInIndexOrder,
  overviewOf,
} from '../../storage/comparison/search.ts';
import { MARKED, quoted } from './marks.ts';
import { chooseStep, provesTooMany } from './samples.ts';

/** Up to so many matches are sooner gathered and sorted than met by reading all products in order. */
const MOST_GATHERED = 5000;

const inSample = (wish: Wish, step: number): Wish => ({
  ...wish,
  marks: [...wish.marks, quoted(MARKED.sample(step))],
});

/** A sample's overview, as an estimate of all the matches. */
function scaled({ total, tierSizes, facets }: Overview, step: number): Overview {
  const scale = (values: Overview['facets']['brands']) =>
    values.map((value) => ({ ...value, count: value.count * step }));

  return {
    total: total * step,
    isWhole: false,
    ids: [],
    tierSizes: tierSizes.map((size) => size * step),
    facets: {
      categories: scale(facets.categories),
      brands: scale(facets.brands),
      stores: scale(facets.stores),
      currencies: scale(facets.currencies),
    },
  };
}

/** Exact for up to `MOST_COUNTED` matches, and an estimate where a sample proves that there are more. */
async function survey(db: Queryable, wish: Wish): Promise<Overview> {
  const step = await chooseStep((each, most) => countOf(db, inSample(wish, each), most));
  const sample = step && (await overviewOf(db, inSample(wish, step)));

  return sample && provesTooMany(sample.total, step) ? scaled(sample, step) : overviewOf(db, wish);
}

/** Prices in different currencies cannot be compared, so if none was chosen, that of most matches is taken. */
export async function look(db: Queryable, wish: Wish): Promise<{ wish: Wish; overview: Overview }> {
  const overview = await survey(db, wish);
  const isBounded = wish.minPrice !== null || wish.maxPrice !== null;
  const [commonest, another] = overview.facets.currencies;
  if (wish.currency || !commonest || !(isBounded || wish.sort.endsWith('price'))) return { wish, overview };

  const inOneCurrency = { ...wish, currency: commonest.value, onlyInCurrency: isBounded };

  return { wish: inOneCurrency, overview: another ? await survey(db, inOneCurrency) : overview };
}

/** The true first of the matches. Where they were too many to read, they are sought tier by tier. */
export async function firstIds(db: Queryable, wish: Wish, overview: Overview): Promise<number[]> {
  if (overview.isWhole) return overview.ids;

  const ids = new Set<number>();

  for (const [at, text] of [...wish.tiers, wish.text].entries()) {
    const narrowed = { ...wish, text, tiers: [] };
    const early = overview.tierSizes[at]! > MOST_GATHERED ? await firstInIndexOrder(db, narrowed) : [];

    for (const id of early.length === wish.wanted ? early : await firstAmongAll(db, narrowed)) ids.add(id);
    if (ids.size >= wish.wanted) break;
  }

  return [...ids];
}
