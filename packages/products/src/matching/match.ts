import { evidenceFor, likelihood } from './evidence.ts';
import { titleObjection, variantObjection } from './objections.ts';
import type { Profile } from './profile.ts';
import { WEIGHTS } from './weights.ts';

export interface Verdict {
  same: boolean;
  reason: string;
  /** Orders several matches: the estimated chance, plus 1 for a barcode. */
  strength: number;
  /** The two cannot be one product, as opposed to not being alike enough. */
  ruledOut: boolean;
}

/** The estimated chance at which two offers count as one product. A wrong match costs more than a missed one. */
const NEEDED = 0.8;

const ruledOut = (reason: string): Verdict => ({ same: false, reason, strength: 0, ruledOut: true });

/** Barcodes decide if both offers have one; then model numbers; then titles. */
export function compare(a: Profile, b: Profile): Verdict {
  if (a.barcode && b.barcode && a.barcode !== b.barcode) return ruledOut('different barcodes');

  const variant = variantObjection(a, b);
  if (variant) return ruledOut(variant);

  const evidence = evidenceFor(a, b);
  const strength = likelihood(evidence, WEIGHTS);
  if (a.barcode && b.barcode)
    return { same: true, reason: 'same barcode', strength: 1 + strength, ruledOut: false };

  const objection = titleObjection(a, b, evidence);
  if (objection) return ruledOut(objection);

  const same = strength >= NEEDED;
  const likeness = evidence.model ? `same model number (${evidence.model.toUpperCase()})` : 'similar titles';

  return { same, reason: same ? likeness : 'not alike enough', strength, ruledOut: false };
}
