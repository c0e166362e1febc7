import type { Evidence } from './evidence.ts';
import type { Variants } from './price/candidates.ts';
import { type PriceChoice, choosePrice } from './price/choose-price.ts';
import { type StockJudgement, judgeStock } from './stock.ts';
import { orderVariants } from './variants.ts';

export interface ProductJudgement {
  variants: Variants;
  stock: StockJudgement;
  price: PriceChoice;
}

/** The stock and the price, supposing that the page is a product's. */
export function judgeProduct(evidence: Evidence): ProductJudgement {
  const { selected, ...variants } = orderVariants(evidence);
  const stock = judgeStock(variants, selected, evidence);

  return { variants, stock, price: choosePrice(variants, evidence, stock.availability === 'out_of_stock') };
}
