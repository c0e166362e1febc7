import Papa from 'papaparse';

const DELIMITERS = [',', ';', '\t', '|'];

export interface TableHeader<Columns> {
  /** What `recognise` made of its cells. */
  columns: Columns;
  delimiter: string;
  newline: '\n' | '\r';
  /** The line on which it starts, from 1. */
  line: number;
  /** Where in the text the first row after it begins. */
  end: number;
}

/**
 * Finds the header of a CSV or TSV table, and with it the delimiter. It is the first row, within `mostLines`, whose
 * cells `recognise` makes something of. Each line is tried by itself, so a title with a stray quote hides nothing.
 */
export function findHeader<Columns>(
  start: string,
  mostLines: number,
  recognise: (cells: string[]) => Columns | undefined,
): TableHeader<Columns> | undefined {
  const newline = start.slice(0, -1).includes('\n') || !start.includes('\r') ? '\n' : '\r';
  let offset = 0;

  for (const [index, line] of start.split(newline, mostLines).entries()) {
    for (const delimiter of DELIMITERS) {
      const parser = new Papa.Parser({ delimiter, newline, preview: 1, fastMode: false });
      const { data, meta } = parser.parse(start.slice(offset), 0, false) as Papa.ParseResult<string[]>;
      const columns = recognise((data[0] ?? []).map((cell) => cell.trim()));

      if (columns !== undefined)
        return { columns, delimiter, newline, line: index + 1, end: offset + meta.cursor };
    }
    offset += line.length + 1;
  }

  return undefined;
}
