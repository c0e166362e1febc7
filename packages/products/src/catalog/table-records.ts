import { InputError } from '@mannerly/config/errors';
import Papa from 'papaparse';
import { type RawRecord, type Values, plainPath } from './fields.ts';
import { LIMITS } from './limits.ts';
import { type Mapping, bestMapping } from './mapping.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** A unit after a column's name, as in `Fiyat (TL)`. */
const UNIT = /[([]([^)\]]{0,20})[)\]]\s*$/;

interface Header {
  delimiter: string;
  row: number;
  columns: string[];
  units: (string | undefined)[];
}

const withUnixLines = (text: string) => text.replace(/\r\n?/g, '\n');

function findHeader(start: string, mappings: Mapping[]): Header {
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: LIMITS.titleRows + 1 });

    for (const [index, cells] of data.entries()) {
      const columns = cells.map((cell) => plainPath(cell.replace(UNIT, '')));
      const units = cells.map((cell) => UNIT.exec(cell)?.[1]);
      if (bestMapping(mappings, new Set(columns))) return { delimiter, row: index + 1, columns, units };
    }
  }

  throw new InputError(
    'it is not XML, and no row near its top names both a title and a price column; name them under "fields" in the catalog\'s settings',
  );
}

function valuesOf(cells: string[], { columns, units }: Header, prices: Set<string>): Values {
  const values: Values = new Map();

  columns.forEach((column, at) => {
    const cell = cells[at] ?? '';
    const value = cell && units[at] && prices.has(column) ? `${cell} ${units[at]}` : cell;
    if (!values.has(column)) values.set(column, [value]);
  });

  return values;
}

/** A record per row of a CSV or TSV file, a batch per chunk. `start` is the beginning of `text`. */
export async function* tableRecords(
  start: string,
  text: AsyncIterable<string>,
  mappings: Mapping[],
): AsyncGenerator<RawRecord[]> {
  const header = findHeader(withUnixLines(start), mappings);
  const width = header.columns.findLastIndex(Boolean) + 1;
  const prices = new Set(mappings.flatMap(({ paths }) => [...paths.price, ...paths.netPrice]));
  let row = 0;
  let rest = '';

  function parse(input: string, isEnd: boolean): RawRecord[] {
    const parser = new Papa.Parser({ delimiter: header.delimiter, newline: '\n' });
    const { data, errors, meta } = parser.parse(input, 0, !isEnd) as Papa.ParseResult<string[]>;
    const misquoted = new Set(errors.map((error) => error.row));
    rest = input.slice(meta.cursor);

    return data.flatMap((cells, at): RawRecord[] => {
      if (++row <= header.row || cells.every((cell) => cell.trim() === '')) return [];
      if (misquoted.has(at)) return [{ row, problem: 'a quotation mark is not closed where it should be' }];
      if (isEnd && cells.length < width) return [{ row, problem: 'the file is cut short here' }];
      if (cells.slice(header.columns.length).some((cell) => cell.trim() !== ''))
        return [{ row, problem: `it has ${cells.length} cells, but the header has ${width}` }];

      return [{ row, values: valuesOf(cells, header, prices) }];
    });
  }

  for await (const chunk of text) {
    yield parse(rest + withUnixLines(chunk), false);
    if (rest.length > LIMITS.recordLength)
      throw new InputError(`row ${row + 1} is over 4 MB long; a quotation mark may be left open`);
  }

  yield parse(rest, true);
}
