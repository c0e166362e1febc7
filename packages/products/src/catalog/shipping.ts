import { fold } from '@mannerly/text';
import { currencyIn, parseAmount, parseMachineAmount } from '@mannerly/page-reader/offer';
import { type DecimalMark, isAmbiguous, isOneAmount, withoutExponent } from './prices.ts';

/** A row's amounts, such as its shipping costs, each of which may be for one country. */
export interface Amounts {
  amounts: string[];
  /** From XML, in step with the amounts. A table writes them into the cell: `US:CA:Ground:16.00 USD,US:::5 USD`. */
  countries?: string[];
}

export interface Sale {
  price: string | null;
  currency: string | null;
  /** The host of the offer's link. */
  host: string;
  decimal: DecimalMark | undefined;
}

const FREE = /^(?:free|ucretsiz|bedava|gratis|darmow[ay]|kostenlos|versandkostenfrei)\b/;

function amountIn(text: string, { currency, decimal }: Sale): string | null {
  if (FREE.test(fold(text))) return '0';
  if (!isOneAmount(text) || (currencyIn(text, currency) ?? currency) !== currency) return null;
  if (isAmbiguous(text)) return decimal ? parseAmount(text, decimal) : null;

  return parseMachineAmount(text);
}

/** The least amount in the offer's currency, for the shop's own country or else for the first that is named. */
function leastAtHome({ amounts, countries = [] }: Amounts, sale: Sale): string | null {
  const options = amounts.flatMap((cell, at) =>
    withoutExponent(cell.normalize('NFKC'))
      .split(/,\s*(?=[A-Z]{0,2}:)/)
      .flatMap((option) => {
        const parts = option.split(':');
        // Days for handling and transit may follow the price.
        const amount = amountIn(parts.findLast((part) => /\d.*[A-Z]{3}/.test(part)) ?? parts.at(-1)!, sale);
        const named = countries.length === amounts.length ? countries[at] : '';

        return amount === null ? [] : { amount, country: parts.length > 1 ? parts[0] : named };
      }),
  );
  const homes = [sale.host.split('.').at(-1)!.toUpperCase(), sale.currency?.slice(0, 2), options[0]?.country];
  const home = homes.find((code) => options.some(({ country }) => country === code));

  return (
    options.filter(({ country }) => country === home).sort((a, b) => +a.amount - +b.amount)[0]?.amount ?? null
  );
}

/** The cheapest delivery, which is free from a price of `freeFrom`. Null if the row does not say. */
export function readShipping(costs: Amounts, freeFrom: Amounts, sale: Sale): string | null {
  if (costs.amounts.length + freeFrom.amounts.length === 0) return null;

  const threshold = leastAtHome(freeFrom, sale);

  return threshold !== null && Number(sale.price) >= Number(threshold) ? '0' : leastAtHome(costs, sale);
}
