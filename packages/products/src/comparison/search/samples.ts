// A broad search is counted on a random sample of the products, so that it costs the same in a catalog of any size.
import { hash } from 'node:crypto';
import { MOST_COUNTED } from '../../storage/comparison/search.ts';

/** A sample is named by its step: it holds one product in so many. Each holds all of those with a larger step. */
const STEPS = [1024, 256, 64, 16, 4];

/** Enough to show every brand, store and category that has a hundredth of the matches. */
const ENOUGH_MATCHES = 700;

/** A sample of fewer matches seldom proves that they are too many, so they would all be read after it anyway. */
const WORTH_SAMPLING = 1.2 * MOST_COUNTED;

/** The steps of the samples that hold this product. */
export function samplesWith(productId: number): number[] {
  const lot = Number.parseInt(hash('md5', String(productId)).slice(0, 4), 16);

  return STEPS.filter((step) => lot % step === 0);
}

/** The step of the smallest sample that will do for a search. Null if its matches seem few enough to count. */
export async function chooseStep(
  matchesInSample: (step: number, most: number) => Promise<number>,
): Promise<number | null> {
  const estimateBy = async (step: number) => step * (await matchesInSample(step, ENOUGH_MATCHES));
  // Near the limit, the smallest sample has too few matches to go by. Far past it, a larger one is dear to count.
  const close = await estimateBy(64);
  const expected = close < 64 * ENOUGH_MATCHES ? close : Math.max(close, await estimateBy(1024));

  return expected > WORTH_SAMPLING ? STEPS.find((step) => expected / step >= ENOUGH_MATCHES)! : null;
}

/** Whether a sample's matches prove that there are more than we count. The margin is six standard deviations. */
export function provesTooMany(sampled: number, step: number): boolean {
  const atLimit = MOST_COUNTED / step;

  return sampled > atLimit + 6 * Math.sqrt(atLimit);
}
