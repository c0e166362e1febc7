import { fold } from './words.ts';

/** What spreadsheets and people call a row of sums, in English, Turkish, Polish and German. */
const TOTAL =
  /^(?:(?:grand |sub ?)?totals?(?: result)?|sum|(?:genel |ara )?toplam|suma(?: koncowa)?|razem|lacznie|ogolem|(?:gesamt)?(?:summe|ergebnis)|gesamt):?$/;
/** With a currency at most. */
const AMOUNT = /^(?:\p{Sc} ?)?-?\d[\d.,'’\s]*(?:E\+\d+|\p{Sc}|\p{L}{2,3})?$/u;

function isText(cell: string): boolean {
  const text = cell.trim();

  return text !== '' && !AMOUNT.test(text);
}

/** Whether a table's row holds such a label and nothing else but numbers. */
export function isTotalRow(cells: string[]): boolean {
  const at = cells.findIndex(isText);

  return at >= 0 && at === cells.findLastIndex(isText) && TOTAL.test(fold(cells[at]!.trim()));
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}
