import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAmount } from '../../packages/page-reader/src/offer/index.ts';
import { type Figure, share } from './figure.ts';

interface PriceString {
  text: string | null;
  decimalSeparator: string | null;
  expectedAmount: string | null;
  libraryFails: boolean;
}

function readsRight({ text, decimalSeparator, expectedAmount }: PriceString): boolean {
  const amount = parseAmount(text ?? '', decimalSeparator ?? undefined);

  return amount === null || expectedAmount === null
    ? amount === expectedAmount
    : Number(amount) === Number(expectedAmount);
}

export function priceStrings(folder: string): Figure[] {
  const lines = readFileSync(join(folder, 'price-strings/prices.jsonl'), 'utf8').trim().split('\n');
  const cases = lines.map((line) => JSON.parse(line) as PriceString);

  return [
    share('amounts that price-parser reads right', cases.filter((c) => !c.libraryFails).map(readsRight)),
    share('amounts that price-parser reads wrong', cases.filter((c) => c.libraryFails).map(readsRight)),
  ];
}
