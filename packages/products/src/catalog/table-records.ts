import { InputError } from '@mannerly/platform/errors';
import { isTotalRow } from '@mannerly/text';
import Papa from 'papaparse';
import { type RawRecord, type Values, plainPath } from './fields.ts';
import { LIMITS } from './limits.ts';
import { type Mapping, bestMapping } from './mapping.ts';
import { saysWithoutVat } from './prices.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** A unit after a column's name, as in `Fiyat (TL)`. */
const UNIT = /[([]([^)\]]{0,20})[)\]]\s*$/;

interface Column {
  path: string;
  /** Goes after each of its values. */
  unit?: string | undefined;
}

interface Header {
  delimiter: string;
  row: number;
  columns: Column[];
}

/** A last `\r` stays, since its `\n` may come with the next chunk. */
const withUnixLines = (text: string) => text.replace(/\r\n|\r(?!$)/g, '\n');

function columnsOf(cells: string[], mappings: Mapping[]): Column[] {
  const known = new Set(mappings.flatMap(({ paths }) => Object.values(paths).flat()));
  const prices = new Set(mappings.flatMap(({ paths }) => [...paths.price, ...paths.netPrice]));

  const named = cells.map((cell) => {
    const [whole, bare, unit] = [plainPath(cell), plainPath(cell.replace(UNIT, '')), UNIT.exec(cell)?.[1]];

    return { whole, bare, unit, isNet: saysWithoutVat(unit ?? '') };
  });
  const hasGrossPrice = named.some(({ bare, isNet }) => prices.has(bare) && !isNet);

  return named.map(({ whole, bare, unit, isNet }) => {
    if (known.has(whole) || (isNet && hasGrossPrice)) return { path: whole };

    return { path: bare, unit: prices.has(bare) ? unit : undefined };
  });
}

function findHeader(start: string, mappings: Mapping[]): Header {
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: LIMITS.titleRows + 1 });

    for (const [index, cells] of data.entries()) {
      const columns = columnsOf(cells, mappings);
      if (bestMapping(mappings, new Set(columns.map(({ path }) => path))))
        return { delimiter, row: index + 1, columns };
    }
  }

  throw new InputError(
    'it is not XML, and no row near its top names both a title and a price column; name them under "fields" in the catalog\'s settings',
  );
}

function valuesOf(cells: string[], { columns }: Header): Values {
  const values: Values = new Map();

  columns.forEach(({ path, unit }, at) => {
    const cell = cells[at] ?? '';
    if (!values.has(path)) values.set(path, [cell && unit ? `${cell} ${unit}` : cell]);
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
  const width = header.columns.findLastIndex(({ path }) => path !== '') + 1;
  let row = 0;
  let rest = '';

  function parse(input: string, isEnd: boolean): RawRecord[] {
    const parser = new Papa.Parser({ delimiter: header.delimiter, newline: '\n' });
    const { data, errors, meta } = parser.parse(input, 0, !isEnd) as Papa.ParseResult<string[]>;
    const misquoted = new Set(errors.map((error) => error.row));
    rest = input.slice(meta.cursor);

    return data.flatMap((cells, at): RawRecord[] => {
      if (++row <= header.row || cells.every((cell) => cell.trim() === '')) return [];
      if (isTotalRow(cells)) return [];
      if (misquoted.has(at)) return [{ row, problem: 'a quotation mark is not closed where it should be' }];
      if (isEnd && cells.length < width) return [{ row, problem: 'the file is cut short here' }];
      if (cells.slice(header.columns.length).some((cell) => cell.trim() !== ''))
        return [{ row, problem: `it has ${cells.length} cells, but the header has ${width}` }];

      return [{ row, values: valuesOf(cells, header) }];
    });
  }

  for await (const chunk of text) {
    yield parse(withUnixLines(rest + chunk), false);
    if (rest.length > LIMITS.recordLength)
      throw new InputError(`row ${row + 1} is over 4 MB long; a quotation mark may be left open`);
  }

  yield parse(rest.replace(/\r$/, '\n'), true);
}
