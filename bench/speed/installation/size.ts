export const SMALL = {
  stores: 4,
  /** Those of the stores that have been crawled. */
  storesWithOffers: 2,
  offersEach: 50,
  boards: 2,
  notices: 20,
  operators: 2,
  /** Of the first operator. Each of the others has a tenth of its lines and vehicles. */
  lines: 4,
  tripsPerLine: 10,
  vehicles: 10,
  events: 30,
  subscriptions: 10,
};

export type Size = typeof SMALL;

export const LARGE: Size = {
  stores: 5000,
  storesWithOffers: 50,
  offersEach: 2000,
  boards: 1000,
  notices: 20_000,
  operators: 50,
  lines: 200,
  tripsPerLine: 40,
  vehicles: 2000,
  events: 20_000,
  subscriptions: 10_000,
};

export const STOPS_PER_LINE = 25;

export const each = <T>(count: number, make: (n: number) => T) =>
  Array.from({ length: count }, (_, n) => make(n));
