import type { Evidence } from '../evidence.ts';
import { type Weights, chancesOf, scoreOf } from '../scoring/scorer.ts';
import { type Candidate, type ScriptUse, type Variants, candidatesFor, viewsOf } from './candidates.ts';
import type { PriceFeatures } from './features.ts';
import { addsTax } from './tax.ts';

/** Under this confidence no price is given. A wrong price costs a shopper more than a missing one. */
export const LEAST_CONFIDENCE = 0.6;

/** From these confidences on, the page's scripts are left unread, or are only searched for the amount. */
const BEYOND_DOUBT = 0.97;
const LIKELY = 0.9;

/** Among more amounts than this, some are markup's with tax by chance. */
const FEW = 60;

export interface WeighedCandidate extends Candidate {
  /** The features of the view that speaks best for it. */
  view: PriceFeatures;
  chance: number;
}

export interface PriceChoice {
  /** The likeliest first. */
  candidates: WeighedCandidate[];
  /** Null if the page has no price, or leaves it in doubt. */
  chosen: WeighedCandidate | null;
  /** The chance of the likeliest amount. Null if the page is taken to have no price. */
  confidence: number | null;
}

function weigh(candidates: Candidate[], weights: Weights['price']): WeighedCandidate[] {
  const best = candidates.map((candidate) =>
    viewsOf(candidate)
      .map((view) => ({ view, score: scoreOf(view, weights) + scoreOf(candidate.features, weights) }))
      .reduce((a, b) => (b.score > a.score ? b : a)),
  );
  const chances = chancesOf(best.map(({ score }) => score));

  return candidates
    .map((candidate, i) => ({ ...candidate, view: best[i]!.view, chance: chances[i]! }))
    .sort((a, b) => b.chance - a.chance);
}

/** Scripts are dear to read, so each step is taken only if the one before leaves doubt. */
function weighInSteps(variants: Variants, evidence: Evidence, soldOut: boolean): WeighedCandidate[] {
  const weighed = (scripts: ScriptUse) =>
    weigh(candidatesFor(variants, evidence, { soldOut, scripts }), evidence.weights.price);
  if (evidence.thorough) return weighed('product');

  const unscripted = weighed('none');
  if (unscripted[0]!.view.shown && unscripted[0]!.chance >= BEYOND_DOUBT) return unscripted;

  const searched = weighed('amounts');
  const { amount, chance, view, features } = searched[0]!;
  const others = evidence.scriptPrices();
  const mayLackTax = () =>
    others.size <= FEW && [...others].some((other) => addsTax(amount ?? '', String(other)));
  const isSettled = view.shown ? features.inScripts : features.markup && !mayLackTax();

  return chance >= LIKELY && isSettled ? searched : weighed('product');
}

/** The price that a shopper pays for the main variant. */
export function choosePrice(variants: Variants, evidence: Evidence, soldOut: boolean): PriceChoice {
  const candidates = weighInSteps(variants, evidence, soldOut);

  const [best] = candidates;
  if (!best?.amount) return { candidates, chosen: null, confidence: null };

  return { candidates, chosen: best.chance >= LEAST_CONFIDENCE ? best : null, confidence: best.chance };
}
