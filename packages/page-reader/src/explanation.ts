/** One thing that was noticed, and how far it counts for (above 0) or against. */
export interface Reason {
  text: string;
  weight: number;
}

/** How likely something is, from 0 to 1, with the weightiest reasons first. */
export interface Judgement {
  chance: number;
  reasons: Reason[];
}

export interface ExplainedPrice extends Judgement {
  /** Null stands for "the page gives no price for its product". */
  price: string | null;
  currency: string | null;
  /** Where the amount was found, named as in `priceSource`. */
  sources: string[];
  /** It is the main offer's price. None is, if the reader is unsure. */
  chosen: boolean;
}

/** Why a page was read as it was. */
export interface Explanation {
  /** That it is one product's page. */
  product: Judgement;
  /** The likeliest candidates for the price, best first. */
  prices: ExplainedPrice[];
  /** That the product is sold out. Null if it is no product's page. */
  soldOut: Judgement | null;
}
