import type { ShownPrice } from './prices.ts';

/** Rates of VAT that no round discount looks like. A fifth off is the same as 25% tax, so that one is left out. */
const USUAL_RATES = [18, 19, 20, 21, 22, 23, 24, 27];
const ALL_RATES = [...USUAL_RATES, 5, 5.5, 6, 7, 8, 8.1, 9, 9.5, 10, 12, 13, 14, 15, 16, 17, 25.5];

/** Cents that a shop would not choose for a price. */
const ODD_CENTS = /\.(?!9[059]|[245]9|50)/;

const differByRate = (net: string, gross: string, rates: number[], rounding = 0.012) =>
  rates.some((rate) => Math.abs(Number(net) * (1 + rate / 100) - Number(gross)) < rounding);

/** Whether an amount that a page shows is markup's with tax added. */
export const addsTax = (net: string, gross: string) => differByRate(net, gross, [...USUAL_RATES, 25]);

/** Whether one amount is another without its tax. Odd cents and a usual rate say so in any language. */
export function isUntaxed(net: ShownPrice, gross: ShownPrice): boolean {
  if (net.taxed || !(gross.taxed || ODD_CENTS.test(net.amount))) return false;

  const rounding = /[円¥￥]/.test(gross.sign ?? '') ? 1 : 0.012;
  return differByRate(
    net.amount,
    gross.amount,
    net.role === 'net' || gross.taxed ? ALL_RATES : USUAL_RATES,
    rounding,
  );
}
