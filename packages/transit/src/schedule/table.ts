import { InputError } from '@mannerly/platform/errors';
import { isTotalRow } from '@mannerly/text';
import { findHeader } from '@mannerly/text/table-header';
import type { Archive } from './archive.ts';
import { type RowFormat, eachRow } from './rows.ts';

const MAX_ROW_CHARACTERS = 2 ** 20;
const MAX_TITLE_ROWS = 10;
/** A file of shorter rows than this holds next to nothing, so it is cheap to read up to its limit. */
const SHORTEST_ROW_BYTES = 5;

export interface Table {
  file: string;
  /** The header must have these. */
  required: string[];
  /** Their cells come after the required ones, and are empty if the header lacks them. */
  optional?: string[];
  mayBeMissing?: boolean;
  maxRows: number;
}

/** Reads the schedule's files, and gathers what was wrong with them. */
export interface TableReader {
  /** `cells` is trimmed, in the order that `table` names them, and reused for the next row. */
  read(table: Table, onRow: (cells: string[]) => void): Promise<void>;
  /** Refuses the archive because of the present row. */
  fail(problem: string): never;
  /** Notes a fault. Those with the same `problem` are reported once, with a count and the first example. */
  warn(problem: string, example: string): void;
  warnings(): string[];
}

/** A cell is a view of its whole chunk of the file, and would keep all of that in memory. */
export function detached(cell: string): string {
  return Buffer.from(cell).toString();
}

export function quoted(cell: string): string {
  return JSON.stringify(cell.slice(0, 80));
}

async function* decode(bytes: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });

  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield `${decoder.decode()}\n`;
}

async function hasMoreLines(bytes: AsyncIterable<Buffer>, most: number): Promise<boolean> {
  let lines = 0;

  for await (const chunk of bytes) {
    for (let at = chunk.indexOf(0x0a); at >= 0; at = chunk.indexOf(0x0a, at + 1)) lines++;
    if (lines > most) return true;
  }

  return false;
}

function headerOf(text: string, table: Table): RowFormat & { line: number } {
  const wanted = [...table.required, ...(table.optional ?? [])];
  // With no column required, only the others can tell the header from a title.
  const needed = table.required.length > 0 ? table.required : wanted;
  let missing = needed;

  const header = findHeader(text, MAX_TITLE_ROWS, (cells) => {
    const names = cells.map((cell) => cell.toLowerCase().replaceAll('"', '').replace(/[ -]/g, '_'));
    const lacks = needed.filter((name) => !names.includes(name));
    if (lacks.length < missing.length) missing = lacks;

    return lacks.length === 0 ? wanted.map((name) => names.indexOf(name)) : undefined;
  });
  if (header) return header;
  if (table.required.length === 0)
    return { columns: wanted.map(() => -1), line: 1, delimiter: ',', newline: '\n' };

  throw new InputError(`${table.file} line 1: the header has no column ${missing.join(', ')}.`);
}

export function tableReader(archive: Archive, encoding = 'utf-8', stopping?: AbortSignal): TableReader {
  const faults = new Map<string, { first: string; count: number }>();
  let file = '';
  let line = 0;
  let row: string[] = [];

  const place = () => (line > 0 ? `${file} line ${line}` : file);

  function fail(problem: string): never {
    throw new InputError(`${place()}: ${problem}.`);
  }

  function warn(problem: string, example: string): void {
    if (isTotalRow(row)) return;

    const fault = faults.get(file + problem);

    if (fault) fault.count++;
    else faults.set(file + problem, { first: `${place()}: ${problem} (${quoted(example)})`, count: 1 });
  }

  function refuseRows({ maxRows }: Table): never {
    line = maxRows + 1;
    fail(`more rows than the limit of ${maxRows.toLocaleString('en')}`);
  }

  async function readRows(table: Table, chunks: AsyncIterable<string>, onRow: (cells: string[]) => void) {
    let header: ReturnType<typeof headerOf> | undefined;
    let rest = '';

    // "SUM" may be the summer's service. So where a record has several parts, only a faulty one is taken for totals.
    function takeUnlessTotals(cells: string[]) {
      if (table.required.length === 1 && isTotalRow(cells)) return;

      try {
        onRow((row = cells));
      } catch (error) {
        if (!isTotalRow(cells)) throw error;
      }
    }

    function take(cells: string[], breaks: number, isMisquoted = false) {
      if (++line > table.maxRows) refuseRows(table);
      if (isMisquoted && breaks > 0)
        fail('a quotation mark is out of place, which joins the next lines to this one');
      if (isMisquoted)
        warn(
          'a quotation mark inside a cell was taken as text',
          cells.find((cell) => cell.includes('"')) ?? '',
        );
      if (line > header!.line && (cells[0] !== '' || cells.some(Boolean))) takeUnlessTotals(cells);
      line += breaks;
    }

    for await (const chunk of chunks) {
      stopping?.throwIfAborted();

      // Unlike `+`, joining makes one flat string, which is quicker to cut up.
      rest = [rest, chunk.replaceAll('\0', '')].join('');
      if (!header && !/[\r\n]/.test(rest.trimStart()) && rest.length < MAX_ROW_CHARACTERS) continue;

      header ??= headerOf(rest, table);
      if (header.newline === '\r') rest = rest.replaceAll('\n', '\r');
      rest = eachRow(rest, header, take);
      if (rest.length > MAX_ROW_CHARACTERS) break;
    }

    line++;
    if (rest.trim()) fail('a quotation mark is never closed, or the row is longer than 1 MB');
  }

  return {
    fail,
    warn,

    async read(table, onRow) {
      const found = archive(table.file);
      file = table.file;
      if (!found && table.mayBeMissing) return;
      if (!found) throw new InputError(`The archive has no ${table.file}.`);

      try {
        // Counting first spares a file that will be refused the time and memory of its rows.
        const mayBeTooLong = found.size > table.maxRows * SHORTEST_ROW_BYTES;
        if (mayBeTooLong && (await hasMoreLines(found.bytes(), table.maxRows))) refuseRows(table);

        await readRows(table, decode(found.bytes(), encoding), onRow);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;

        throw new InputError(
          `${file} is not ${encoding.toUpperCase()} text. Name its encoding, such as windows-1250, ` +
            "in the source's `encoding` setting (or with --encoding for a local file).",
        );
      } finally {
        line = 0;
        row = [];
      }
    },

    warnings: () =>
      [...faults.values()].map(({ first, count }) => (count > 1 ? `${first}, and ${count - 1} more` : first)),
  };
}
