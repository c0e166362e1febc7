import Papa from 'papaparse';

export interface RowFormat {
  delimiter: string;
  newline: '\n' | '\r';
  /** For each wanted cell, its column in the file, or -1. */
  columns: number[];
}

/** Gets a row's wanted cells, trimmed, and the number of line breaks within it. The array is reused. */
type OnRow = (cells: string[], breaks: number, isMisquoted?: boolean) => void;

function quotedRows(text: string, { delimiter, newline, columns }: RowFormat, onRow: OnRow): number {
  const parsed = new Papa.Parser({ delimiter, newline }).parse(text, 0, true) as Papa.ParseResult<string[]>;
  const misquoted = new Set(parsed.errors.map((error) => error.row));

  for (const [at, row] of parsed.data.entries()) {
    const cells = columns.map((column) => (column < 0 ? '' : (row[column]?.trim() ?? '')));
    let breaks = 0;
    for (const cell of row) if (cell.includes('\n')) breaks += cell.split('\n').length - 1;

    onRow(cells, breaks, misquoted.has(at));
  }

  return parsed.meta.cursor;
}

/** Nearly all of a schedule is text with no quotes. There it is enough, and much quicker, to cut out the wanted cells. */
function plainRows(text: string, { delimiter, newline, columns }: RowFormat, onRow: OnRow): number {
  const slots = Array.from({ length: Math.max(...columns) + 1 }, (_, column) => columns.indexOf(column));
  const cells = columns.map(() => '');
  let start = 0;

  for (let end = text.indexOf(newline); end >= 0; end = text.indexOf(newline, (start = end + 1))) {
    for (let column = 0, from = start; column < slots.length; column++) {
      const found = from < end ? text.indexOf(delimiter, from) : -1;
      const to = found < 0 || found > end ? end : found;
      const slot = slots[column]!;

      if (slot >= 0) {
        const cell = text.slice(from, to);
        cells[slot] = text.charCodeAt(from) > 32 && text.charCodeAt(to - 1) > 32 ? cell : cell.trim();
      }
      from = to + 1;
    }

    onRow(cells, 0);
  }

  return start;
}

/** Reads the whole rows at the start of a text, and answers with where the rest begins. */
export function eachRow(text: string, format: RowFormat, onRow: OnRow): number {
  return (text.includes('"') ? quotedRows : plainRows)(text, format, onRow);
}
