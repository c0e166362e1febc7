import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';

export interface Layout<Row> {
  /** What a table on a terminal shows. */
  columns: (keyof Row & string)[];
  /** Instead of a table or JSON Lines. */
  format?: 'jsonl' | 'csv';
  /** A CSV file's columns, which it has even when it has no rows. */
  fields?: string[];
}

const ROWS_PER_WRITE = 1000;
const NARROWEST_COLUMN = 12;

/** Outside text must not be able to steer the terminal. */
function forTerminal(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n]/gu, ' ');
}

/** For people: it goes to standard error, so that standard output holds only data. */
export function say(text: string): void {
  process.stderr.write(`${forTerminal(text)}\n`);
}

function cell(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return value.toISOString();

  return typeof value === 'string' ? value : JSON.stringify(value);
}

async function table(rows: Record<string, unknown>[], columns: string[]): Promise<string> {
  const { default: Table } = await import('cli-table3');
  const cells = rows.map((row) => columns.map((column) => forTerminal(cell(row[column]))));
  const widths = columns.map(
    (name, index) => Math.max(name.length, ...cells.map((row) => row[index]!.length)) + 2,
  );

  // The widest column gives way, and wraps, until the table fits.
  const room = (process.stdout.columns || 120) - columns.length - 1;
  for (let excess = widths.reduce((sum, width) => sum + width) - room; excess > 0; excess--) {
    const widest = Math.max(...widths);
    if (widest > NARROWEST_COLUMN) widths[widths.indexOf(widest)] = widest - 1;
  }

  const drawn = new Table({
    head: columns,
    colWidths: widths,
    wordWrap: true,
    style: { head: ['bold'], compact: true },
  });
  // The library would cut a word that is too long for its column, such as a URL, so such a cell breaks anywhere.
  const wrapped = (content: string, index: number) => ({
    content,
    wrapOnWordBoundary: content.split(/\s/).every((word) => word.length <= widths[index]! - 2),
  });
  drawn.push(...cells.map((row) => row.map(wrapped)));

  return `${drawn.toString()}\n`;
}

async function csv(rows: unknown[][]): Promise<string> {
  const { default: Papa } = await import('papaparse');
  const cells = rows.map((row) => row.map((value) => (typeof value === 'number' ? value : cell(value))));

  // Text that starts like a formula gets a leading quote mark, so that a spreadsheet shows it instead of running it.
  return `${Papa.unparse(cells, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`;
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints records, given singly or in batches, as they come. Answers with how many there were. */
export async function print<Row extends object>(
  records: Iterable<Row> | AsyncIterable<Row | Row[]>,
  { columns, format, fields = columns }: Layout<Row>,
): Promise<number> {
  let pending: Row[] = [];
  let count = 0;

  async function flush() {
    const rows = pending as Record<string, unknown>[];
    pending = [];
    count += rows.length;
    if (rows.length === 0) return;

    if (format === 'csv') await write(await csv(rows.map((row) => fields.map((field) => row[field]))));
    else if (!format && process.stdout.isTTY) await write(await table(rows, columns));
    else await write(rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  }

  if (format === 'csv') await write(await csv([fields]));

  try {
    for await (const next of records) {
      if (Array.isArray(next)) pending = pending.concat(next);
      else pending.push(next);
      if (pending.length >= ROWS_PER_WRITE) await flush();
    }
  } finally {
    // What was read before a fault is still worth having.
    await flush();
  }

  return count;
}
