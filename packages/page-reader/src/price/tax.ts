import { parseMachineAmount } from '../offer/index.ts';

/** Rates of VAT that no round discount looks like. A fifth off is the same as 25% tax, so that one is left out. */
const USUAL_RATES = [18, 19, 20, 21, 22, 23, 24, 27];
const ALL_RATES = [...USUAL_RATES, 1, 5, 5.5, 6, 7, 8, 8.1, 9, 9.5, 10, 12, 13, 14, 15, 16, 17, 25, 25.5];

/** Cents that a shop would not choose for a price. */
const ODD_CENTS = /\.(?!9[059]|[245]9|50)/;

/** An amount times a factor, rounded as a till does. */
export const times = (amount: string, factor: number) =>
  parseMachineAmount((Number(amount) * factor).toFixed(2)) ?? amount;

export const withTax = (net: string, rate: number) => times(net, 1 + rate / 100);

const rateAmong = (rates: number[], net: string, gross: string, rounding = 0.012) =>
  rates.find((rate) => Math.abs(Number(net) * (1 + rate / 100) - Number(gross)) < rounding);

/** The rate of tax that leads from one amount to the other, if any does. */
export const taxRateBetween = (net: string, gross: string) => rateAmong(ALL_RATES, net, gross);

/** Whether the step from one amount to the other is tax, and could hardly be anything else. */
export const addsTax = (net: string, gross: string) => !!rateAmong([...USUAL_RATES, 25], net, gross);

/** Whether one amount is another without its tax, at any rate if the page speaks of tax. Odd cents say so in any language. */
export function isUntaxed(
  net: string,
  gross: string,
  page: { speaksOfTax: boolean; inYen: boolean },
): boolean {
  const rates = page.speaksOfTax ? ALL_RATES : ODD_CENTS.test(net) ? USUAL_RATES : [];

  return !!rateAmong(rates, net, gross, page.inYen ? 1 : undefined);
}
