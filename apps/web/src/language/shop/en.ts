import { counter } from '../formats.ts';

const count = counter('en');

export const shop = {
  shop: {
    title: 'Find the lowest price',
    lead: 'See what each store charges today, and what it charged before.',
    search: 'Product, brand or barcode',
    popular: 'Sold in the most stores',
    results: (query: string) => `Results for “${query}”`,
    none: 'No product matches',
    noneText: 'Try fewer words, a model number or a barcode.',
    empty: 'No products yet',
    emptyText: 'They appear here as the stores are read.',
    stores: (n: number) => count(n, { one: '# store', other: '# stores' }),
    aboutProduct: (name: string, price: string, stores: string) =>
      `${name} from ${price}. Compare prices in ${stores}, with delivery and price history.`,
    noPrice: 'No price',
    barcode: 'Barcode',
    best: 'Best price now',
    low: 'Lowest in 30 days',
    offers: 'Where to buy',
    noOffers: 'No store lists this product now.',
    goTo: 'Go to store',
    checked: (when: string) => `Checked ${when}`,
    stale: 'May be out of date',
    excluded: { contract: 'With a contract', outlier: 'Unusual price' },
    notSold: 'Not on sale now',
    shipping: (cost: string) => `Delivery ${cost}`,
    freeShipping: 'Free delivery',
    history: 'Price history',
    availability: {
      in_stock: 'In stock',
      out_of_stock: 'Out of stock',
      preorder: 'Pre-order',
      unknown: 'Stock unknown',
    },
    condition: { used: 'Used', refurbished: 'Refurbished' } as Record<string, string>,
    watch: 'Tell me when it drops',
    watching: 'Watching',
    stopWatching: 'Stop watching',
    notAPrice: (example: string) => `Type the price in figures, such as ${example}.`,
    alreadyMet: (price: string) =>
      `It already costs ${price}. You will be told only if it goes above your price and falls again.`,
    target: 'Only at or below',
    anyDrop: 'Any drop',
    atMost: (price: string) => `At or below ${price}`,
  },
};
