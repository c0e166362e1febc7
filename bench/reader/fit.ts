import {
  type FeatureTable,
  type Features,
  type Weights,
  chancesOf,
  rounded,
} from '../../packages/page-reader/src/scoring/scorer.ts';
import { KIND_FEATURES } from '../../packages/page-reader/src/page-kind.ts';
import { PRICE_FEATURES } from '../../packages/page-reader/src/price/features.ts';
import { STOCK_FEATURES } from '../../packages/page-reader/src/stock.ts';

/** One question about one page. An answer scores as the best of its views does. */
export interface Question {
  scorer: keyof Weights;
  /** Null for a written example. */
  shop: string | null;
  /** How much it counts, beside a saved page as it is. */
  trust: number;
  answers: { views: Features[]; right: boolean }[];
}

/** How far a weight is expected to lie from its first guess, in log odds. */
const SPREAD = 1.5;
const STEPS = 200;

const TABLES: Record<keyof Weights, FeatureTable> = {
  price: PRICE_FEATURES,
  stock: STOCK_FEATURES,
  kind: KIND_FEATURES,
};

function eachScorer(
  weightsOf: (table: FeatureTable, scorer: keyof Weights) => Record<string, number>,
): Weights {
  const of = (scorer: keyof Weights) => weightsOf(TABLES[scorer], scorer);

  return { price: of('price'), stock: of('stock'), kind: of('kind') };
}

export const GUESSES = eachScorer((table) =>
  Object.fromEntries(Object.entries(table).map(([name, [guess]]) => [name, guess])),
);

/** A view's features, as the places of their weights and their values. */
type Terms = [place: number, value: number][];

/** Adds the slope of one question's log loss to `slopes`. */
function addSlopes(
  answers: { views: Terms[]; right: boolean }[],
  trust: number,
  weights: number[],
  slopes: number[],
) {
  const best = answers.map(({ views }) =>
    views
      .map((terms) => ({
        terms,
        score: terms.reduce((sum, [place, value]) => sum + weights[place]! * value, 0),
      }))
      .reduce((a, b) => (b.score > a.score ? b : a)),
  );
  const chances = chancesOf(best.map(({ score }) => score));
  const wanted = chancesOf(best.map(({ score }, i) => (answers[i]!.right ? score : -Infinity)));

  best.forEach(({ terms }, i) => {
    const error = trust * (chances[i]! - wanted[i]!);
    if (Math.abs(error) > 1e-6) for (const [place, value] of terms) slopes[place]! += error * value;
  });
}

/**
 * The weights under which the right answers are likeliest, with a penalty for leaving the first guesses. A weight
 * may shrink to 0 but keeps its guess's sign, so that "struck out" can never speak for a price. The steps are Adam's,
 * and nothing in them is random.
 */
function fitScorer(table: FeatureTable, questions: Question[]): Record<string, number> {
  const names = Object.keys(table);
  const guesses = Object.values(table).map(([guess]) => guess);
  const termsOf = (view: Features): Terms =>
    Object.entries(view).flatMap(([name, value]): Terms =>
      value ? [[names.indexOf(name), Number(value)]] : [],
    );
  const prepared = questions.map(({ trust, answers }) => ({
    trust,
    answers: answers.map(({ views, right }) => ({ views: views.map(termsOf), right })),
  }));

  const weights = [...guesses];
  const [mean, square] = [guesses.map(() => 0), guesses.map(() => 0)];

  for (let step = 1; step <= STEPS; step++) {
    const slopes = weights.map((weight, i) => (weight - guesses[i]!) / SPREAD ** 2);
    for (const { answers, trust } of prepared) addSlopes(answers, trust, weights, slopes);

    slopes.forEach((slope, i) => {
      mean[i] = 0.8 * mean[i]! + 0.2 * slope;
      square[i] = 0.95 * square[i]! + 0.05 * slope ** 2;

      const moved = weights[i]! - (0.15 * (1 - step / STEPS) * mean[i]) / (Math.sqrt(square[i]) + 1e-6);
      weights[i] = moved * guesses[i]! < 0 ? 0 : moved;
    });
  }

  return Object.fromEntries(names.map((name, i) => [name, rounded(weights[i]!)]));
}

export const fit = (questions: Question[]): Weights =>
  eachScorer((table, scorer) =>
    fitScorer(
      table,
      questions.filter((question) => question.scorer === scorer),
    ),
  );
