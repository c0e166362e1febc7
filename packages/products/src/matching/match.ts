import type { Evidence } from './evidence.ts';
import { ONE_SIZE_MISSING, titleObjection, variantObjection } from './objections.ts';
import type { Profile } from './profile.ts';
import { SCALES, type Scales } from './scales.ts';

export interface Verdict {
  same: boolean;
  reason: string;
  /** The estimated chance that they are one product. */
  chance: number;
  /** The two cannot be one product, as opposed to not being alike enough. */
  ruledOut: boolean;
}

/** The chance at which two offers count as one product. A wrong match costs more than a missed one. */
const NEEDED = 0.8;
const OUT_OF_THE_QUESTION = 0.05;
/** However alike two titles are, about one pair in four is of two sizes if only one states its size and no model number is shared. */
const SIZE_UNKNOWN = 0.75;

const ruledOut = (reason: string): Verdict => ({ same: false, reason, chance: 0, ruledOut: true });

/** The trees doubt a short title of common words, but two that agree in every word and in size leave nothing to doubt. */
function saySameThing({ words }: Profile, { own, features }: Evidence): boolean {
  return (
    words.length >= 3 &&
    features.bothStateSize === 1 &&
    features.mpnsMissed === 0 &&
    own.every((its) => its.length === 0)
  );
}

/** Why two offers cannot be in one product, whatever else they share. */
export function conflictOf(a: Profile, b: Profile): string | null {
  return a.barcode && b.barcode && a.barcode !== b.barcode ? 'different barcodes' : variantObjection(a, b);
}

/** For two offers that have no conflict. Barcodes decide if both have one; then model numbers and titles. */
export function weigh(a: Profile, b: Profile, scales: Scales): Verdict {
  if (a.barcode && b.barcode) return { same: true, reason: 'same barcode', chance: 1, ruledOut: false };

  const { evidence, likelihood } = scales(a, b);
  const objection = titleObjection(a, b, evidence);
  if (objection) return ruledOut(objection);

  const { model, features } = evidence;
  const chance = Math.max(likelihood(), saySameThing(a, evidence) ? NEEDED : 0);
  if (chance < NEEDED)
    return { same: false, reason: 'not alike enough', chance, ruledOut: chance < OUT_OF_THE_QUESTION };

  if (features.oneStatesSize && !model)
    return { same: false, reason: ONE_SIZE_MISSING, chance: SIZE_UNKNOWN, ruledOut: false };

  const reason = model ? `same model number (${model.toUpperCase()})` : 'similar titles';

  return { same: true, reason, chance, ruledOut: false };
}

export function compare(a: Profile, b: Profile, scales = SCALES): Verdict {
  const conflict = conflictOf(a, b);

  return conflict ? ruledOut(conflict) : weigh(a, b, scales);
}
