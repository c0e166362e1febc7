import type { JudgedPage } from './judge-page.ts';
import { parseCurrency } from './offer/index.ts';
import { KIND_FEATURES } from './page-kind.ts';
import { PRICE_FEATURES } from './price/features.ts';
import { type Reason, reasonsFor, rounded } from './scoring/scorer.ts';
import { STOCK_FEATURES } from './stock.ts';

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

const MOST_CANDIDATES = 8;

export function explain({ reading, evidence: { weights }, kind, product }: JudgedPage): Explanation {
  const currency = (reading.kind === 'product' && reading.offers[0]?.currency) || null;

  return {
    product: {
      chance: rounded(kind.chance),
      reasons: reasonsFor(kind.features, KIND_FEATURES, weights.kind),
    },
    prices: (product?.price.candidates ?? []).slice(0, MOST_CANDIDATES).map((candidate) => ({
      price: candidate.amount,
      currency: candidate.amount && (parseCurrency(candidate.shown[0]?.sign, currency) ?? currency),
      sources: candidate.sources,
      chance: rounded(candidate.chance),
      chosen: candidate === product?.price.chosen,
      reasons: reasonsFor({ ...candidate.features, ...candidate.view }, PRICE_FEATURES, weights.price),
    })),
    soldOut: product && {
      chance: rounded(product.stock.chance),
      reasons: reasonsFor(product.stock.features, STOCK_FEATURES, weights.stock),
    },
  };
}
