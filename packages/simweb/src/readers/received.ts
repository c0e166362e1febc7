// What shoppers, riders and the operator were told. Answers keep the API's own field names.

export interface Push {
  at: number;
  /** The id of its event, which webhooks get too. */
  id: string;
  action: string;
  title: string;
  body: string;
  /** The operator's or the store's name. */
  source: string;
  /** How many others it stands for. It then has the id of one of them. */
  summarises?: number;
}

export interface Phone {
  /** A followed thing as an incident's audience names it, or `products` for every product. */
  follows: string;
  language: string;
  /** It follows only this product, and only at or under this price, which the product falls to once. */
  target?: { name: string; amount: string };
  /** When it was told that it follows nothing any more. */
  leftAt?: number;
  pushes: Push[];
}

export interface HookEvent {
  at: number;
  id: string;
  type: string;
  action: string;
  data: { source?: string; headline?: string; name?: string; price?: string; currency?: string };
}

export interface ShownNotice {
  source: string;
  headline: string;
  text: string;
  status: string;
}

export interface ShownOperator {
  id: string;
  quiet: boolean;
  readAt: string | null;
  /** When its data was made. Without it, the time of our read stands for that. */
  dataAt?: string | null;
}

export interface ShownPrice {
  price: string | null;
  currency: string | null;
}

export interface ShownOffer extends ShownPrice {
  source: string;
  brand: string | null;
  availability: string;
  stale: boolean;
}

export interface ShownProduct {
  name: string;
  /** Its entry among the search results. */
  card: { best: (ShownPrice & { condition?: string | null })[] };
  best: ShownPrice[];
  lowest30Days: ShownPrice[];
  offers: ShownOffer[];
}

export interface ShownHistory {
  source: string;
  /** A point holds until its `until`, or else until the next one or `seenAt`. */
  prices: (ShownPrice & { since: string; until?: string | null })[];
  seenAt: string;
}

export interface Received {
  phones: Phone[];
  /** What a webhook that takes every event got. */
  events: HookEvent[];
  /** Answers of `/notices`: whole, or narrowed to one followed thing. */
  noticeLists: { at: number; narrowedTo?: string; notices: ShownNotice[] }[];
  operatorLists: { at: number; operators: ShownOperator[] }[];
  /** The figures of lines whose vehicles no feed reports. */
  unmeasuredLines: { name: string; onTimeShare: number | null; neverSeen: number | null }[];
  productLists: { at: number; products: ShownProduct[] }[];
  histories: { name: string; offers: ShownHistory[] }[];
  /** Each request to follow something, and whether the subscription had the topic when it was read back. */
  follows: { topic: string; canFire: boolean; accepted: boolean; kept: boolean }[];
  /** Stores whose owners were told that we had stopped. */
  stops: { source: string; at: number }[];
}

export function nothingReceived(): Received {
  return {
    phones: [],
    events: [],
    noticeLists: [],
    operatorLists: [],
    unmeasuredLines: [],
    productLists: [],
    histories: [],
    follows: [],
    stops: [],
  };
}
