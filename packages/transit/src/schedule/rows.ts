import Papa from 'papaparse';

export interface RowFormat {
  delimiter: string;
  newline: '\n' | '\r';
  /** For each wanted cell, its column in the file, or -1. */
  columns: number[];
}

/** Gets a row's wanted cells, trimmed, and the number of line breaks within it. The array is reused. */
type OnRow = (cells: string[], breaks: number, isMisquoted?: boolean) => void;

function parse(text: string, { delimiter, newline }: RowFormat) {
  return new Papa.Parser({ delimiter, newline }).parse(text, 0, true) as Papa.ParseResult<string[]>;
}

const hasPairedQuotes = (text: string) => text.split('"').length % 2 === 1;

/**
 * Some exports do not double the quotation marks inside a cell, as in `"Szpital "Bródnowski""`, and a parser then runs
 * on into the next lines. This writes such a line properly, and answers null for any other.
 */
function requoted(line: string, format: RowFormat): string | null {
  const { delimiter, newline } = format;
  if (!hasPairedQuotes(line) || parse(line + newline, format).errors.length === 0) return null;

  const cells: string[][] = [];
  let [isQuoted, isOpen] = [false, false];

  for (const piece of line.trimEnd().split(delimiter)) {
    const isInside: boolean = isOpen || isQuoted;
    if (isInside) cells.at(-1)!.push(piece);
    else cells.push([piece]);

    if (!hasPairedQuotes(piece)) isQuoted = !isQuoted;
    // A mark after a space opens an inner quotation, which may hold the delimiter.
    if (piece.includes('"')) isOpen = (isInside || piece.startsWith('"')) && / "[^"]+$/.test(piece);
  }

  const texts = cells.map((pieces) => pieces.join(delimiter).replace(/^"(.*)"$/, '$1'));

  return Papa.unparse([texts], { delimiter });
}

function quotedRows(text: string, format: RowFormat, onRow: OnRow): string {
  let parsed = parse(text, format);
  let mended: (string | null)[] = [];

  if (parsed.errors.length > 0) {
    const lines = text.split(format.newline);
    mended = lines.slice(0, -1).map((line) => requoted(line, format));
    text = lines.map((line, at) => mended[at] ?? line).join(format.newline);
    parsed = parse(text, format);
  }

  const misquoted = new Set(parsed.errors.map((error) => error.row));
  let line = 0;

  for (const [at, row] of parsed.data.entries()) {
    const cells = format.columns.map((column) => (column < 0 ? '' : (row[column]?.trim() ?? '')));
    let breaks = 0;
    for (const cell of row) if (cell.includes('\n')) breaks += cell.split('\n').length - 1;

    onRow(cells, breaks, misquoted.has(at) || Boolean(mended[line]));
    line += 1 + breaks;
  }

  return text.slice(parsed.meta.cursor);
}

/** Nearly all of a schedule is text with no quotes. There it is enough, and much quicker, to cut out the wanted cells. */
function plainRows(text: string, { delimiter, newline, columns }: RowFormat, onRow: OnRow): string {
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

  return text.slice(start);
}

/** Reads the whole rows at the start of a text, and answers with the rest. */
export function eachRow(text: string, format: RowFormat, onRow: OnRow): string {
  return (text.includes('"') ? quotedRows : plainRows)(text, format, onRow);
}
