import { webAddress } from './address.ts';
import type { Evidence } from './evidence.ts';
import { type StoreHabits, habitsIn } from './habits.ts';
import { MAX_DEPTH } from './html/tree.ts';
import { type ProductJudgement, judgeProduct } from './judge-product.ts';
import type { Offer } from './offer/index.ts';
import { offersOf } from './offers.ts';
import { type KindJudgement, judgeKind } from './page-kind.ts';

export type PageReading =
  /** `habits` is what this page shows of its store's ways, for `addHabits`. */
  | { kind: 'product'; offers: Offer[]; habits: StoreHabits; canonical: string | null }
  | { kind: 'not-product'; reason: string };

/** A reading, with the judgements that led to it. */
export interface JudgedPage {
  reading: PageReading;
  evidence: Evidence;
  kind: KindJudgement;
  product: ProductJudgement | null;
}

export function judgePage(evidence: Evidence): JudgedPage {
  const kind = judgeKind(evidence);

  if (kind.whyNot) {
    const { tooDeep } = evidence.visible.layout.tree;
    const reason = tooDeep ? `elements nested more than ${MAX_DEPTH} deep` : kind.whyNot;

    return { reading: { kind: 'not-product', reason }, evidence, kind, product: null };
  }

  const product = judgeProduct(evidence);
  const { chosen } = product.price;

  // Only a price that is seen teaches anything: one that a habit supplied would confirm that habit.
  const habits = chosen?.amount && chosen.view.shown ? habitsIn(product.variants.main, chosen.amount) : {};

  const canonical = webAddress(evidence.tags.canonicalLink, evidence.url)?.href ?? null;
  const offers = offersOf(evidence, product);

  return { reading: { kind: 'product', offers, habits, canonical }, evidence, kind, product };
}
