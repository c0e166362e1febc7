import { DAY, HOUR } from '../judge/terms.ts';
import { type Episode, between, oneOf, shuffled } from './episodes.ts';
import { type Glitch, SHOWN_WITHIN, type Store, times } from './store.ts';

/** Each kind of change has a product to itself, by its place in the range, so that the truth stays plain. */
export const PRODUCTS = {
  mispriced: 0,
  cheaperOfUnknownStock: 1,
  dropped: 2,
  targeted: 3,
  withdrawn: 4,
  moved: 5,
  cheapestWhereDown: 6,
};

/** Long enough for a regular read to set things right. */
const REST = SHOWN_WITHIN;
/** A change that is rightly held at first must be believed within this time. */
const BELIEVED_WITHIN = DAY;
const STALE_AFTER = 3 * DAY;

const SHRINKINGS: Glitch[] = [
  { what: 'one product listed', listed: (products) => products.slice(0, 1) },
  { what: 'only its home page listed', listed: () => [] },
  { what: 'a staging host listed', listed: (products) => products, origin: 'https://staging.shop.example' },
];

function* glitchOnce(store: Store, glitch: Glitch): Episode {
  // A sitemap is read once a day.
  store.glitch(glitch);
  yield store.crawled && glitch.listed ? DAY + HOUR : SHOWN_WITHIN;
  store.glitch(null);
  yield REST;
}

function* undercut(store: Store, index: number, market: Store[], steps = 1): Episode {
  for (let left = steps; left > 0; left--) {
    const inStock = market
      .flatMap(({ products }) => products[index] ?? [])
      .filter((each) => !each.stockUnstated);
    const best = Math.min(...inStock.map(({ price }) => Number(price)));

    store.reprice(index, { amount: times(best, 0.93), newLow: true });
    yield SHOWN_WITHIN;
  }
}

function* holdSale(store: Store): Episode {
  for (const [index, { price }] of store.products.entries())
    store.reprice(index, { amount: times(price, 0.45) }, BELIEVED_WITHIN);
  yield BELIEVED_WITHIN + REST;
}

/** The decimal point slips, and stays there through several reads. */
function* misprice(store: Store): Episode {
  const { price } = store.products[PRODUCTS.mispriced]!;

  store.reprice(PRODUCTS.mispriced, { amount: times(price, 0.01), absurd: true }, Infinity);
  yield 3 * SHOWN_WITHIN;
  store.reprice(PRODUCTS.mispriced, { amount: price }, BELIEVED_WITHIN);
  yield 2 * REST;
}

function* withdrawAndReturn(store: Store): Episode {
  const { price } = store.products[PRODUCTS.withdrawn]!;

  store.reprice(PRODUCTS.withdrawn, { amount: null });
  yield between(12, 30, store.random) * HOUR;
  store.reprice(PRODUCTS.withdrawn, { amount: times(price, oneOf([1, 1.2], store.random)) });
  yield REST;
}

/** The old address redirects at once, and the sitemap follows later. */
function* movePage({ site, products, pageOf }: Store): Episode {
  const product = products[PRODUCTS.moved]!;
  const path = `${product.path}-new`;

  site.set(path, pageOf(product));
  site.set(product.path, { status: 301, body: '', headers: { location: path } });
  yield SHOWN_WITHIN;
  product.path = path;
  yield REST;
}

/** Down for so long that its offers go stale. */
export function* goDownForDays({ site, products, note, random, now }: Store): Episode {
  yield between(1, 24, random) * HOUR;

  // Its offers age from the last read, which was some hours ago.
  const staleAt = now().getTime() + STALE_AFTER;
  site.fault(/^/, { status: 503 });
  for (const index of products.keys())
    note(index, { amount: null, from: staleAt - 7 * HOUR, shownBy: staleAt + HOUR });
  yield 4 * DAY;

  site.heal();
  for (const [index, { price }] of products.entries()) note(index, { amount: price }, BELIEVED_WITHIN);
  yield BELIEVED_WITHIN;
}

/** Everything that befalls a crawled store and one with a catalog in a week, in the seed's order. */
export function storeEpisodes(crawled: Store, catalog: Store, market: Store[]): Episode[][] {
  const { random } = crawled;
  const either = () => oneOf([crawled, catalog], random);
  const [seller, mispricer, undercutter] = [either(), either(), either()];

  return [crawled, catalog].map((store) =>
    shuffled(
      [
        glitchOnce(store, { what: 'every price cut by 80%', priceFactor: 0.2 }),
        glitchOnce(store, { what: 'another currency', currency: 'USD', priceFactor: 1.1 }),
        glitchOnce(store, store.crawled ? oneOf(SHRINKINGS, random) : SHRINKINGS[0]!),
        undercut(store, store.crawled ? PRODUCTS.cheaperOfUnknownStock : PRODUCTS.dropped, market),
        store.crawled ? movePage(store) : withdrawAndReturn(store),
        ...(store === seller ? [holdSale(store)] : []),
        ...(store === mispricer ? [misprice(store)] : []),
        ...(store === undercutter ? [undercut(store, PRODUCTS.targeted, market, 3)] : []),
      ],
      random,
    ),
  );
}
