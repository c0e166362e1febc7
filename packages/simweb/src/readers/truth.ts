// What really happened at the sources. Times are milliseconds on the sources' clock.

/** The time in which a message may come, both ends included. */
export interface Window {
  from: number;
  until: number;
}

/** One real change to a notice. It excuses one push to each phone that it concerns. */
export interface Change extends Window {
  /** An ending is `said` by the operator or is an `absence` from its list. */
  ending?: 'said' | 'absence';
  /** It looks real to a reader at the time, so it may be told, but need not be. */
  optional?: boolean;
}

/** What a notice tells of, whatever addresses, dates and wordings the operator gives it. */
export interface Incident {
  source: string;
  operator: string;
  /** Words that each of its headlines has, and no other notice's. */
  place: string;
  /** The followed things that it concerns, such as `line 4`. */
  audience: string[];
  changes: Change[];
  /** From when the API must show it. Never, for an entry from the archives. */
  shownBy: number;
  /** If it was announced ahead of time. */
  startsAt?: number;
}

/** What a store asked for a product from some time on. */
export interface Price {
  from: number;
  /** Until then the price before it may still be shown. */
  shownBy: number;
  /** In euros. Null while the offer is withdrawn, or its store has been down for days. */
  amount: string | null;
  /** A mistake that the store keeps repeating, and that no shopper can pay. */
  absurd?: boolean;
  /** It undercuts every other store, so the product's followers are owed an alert. */
  newLow?: boolean;
}

/** One product at one store. */
export interface Listing {
  source: string;
  name: string;
  used: boolean;
  prices: Price[];
}

export interface Truth {
  incidents: Incident[];
  listings: Listing[];
  /** Each time that a source answered with a sweeping change that was not real. */
  sweeps: { source: string; at: number; what: string }[];
  /** When each source of notices gave a list that was up to date, by the source's id. */
  goodReads: Record<string, number[]>;
  /** Settings that the operator corrected, and the text that they had wrongly picked. */
  corrections: { source: string; wrongText: string; goneBy: number }[];
}

export function emptyTruth(): Truth {
  return { incidents: [], listings: [], sweeps: [], goodReads: {}, corrections: [] };
}

export const isWithin = (at: number, { from, until }: Window) => from <= at && at <= until;

/** The prices that may be on show: the latest, and those before it that have not had to give way yet. */
export function showablePrices({ prices }: Listing, at: number): Price[] {
  const begun = prices.filter(({ from }) => from <= at);
  const lastDue = begun.findLastIndex(({ shownBy }) => shownBy <= at);

  return begun.slice(Math.max(0, lastDue));
}

export const isSameAmount = (one: string | null, other: string | null) =>
  one === null || other === null ? one === other : Number(one) === Number(other);
