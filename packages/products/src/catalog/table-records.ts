import { InputError } from '@mannerly/platform/errors';
import { isTotalRow } from '@mannerly/text';
import { type TableHeader, findHeader } from '@mannerly/text/table-header';
import Papa from 'papaparse';
import { type RawRecord, type Values, plainPath } from './fields.ts';
import { LIMITS } from './limits.ts';
import { type Mapping, bestMapping } from './mapping.ts';
import { saysWithoutVat } from './prices.ts';

/** A unit after a column's name, as in `Fiyat (TL)`, or the order of its parts, as in `shipping(country:price)`. */
const UNIT = /[([]([^)\]]{0,200})[)\]]\s*$/;

interface Column {
  path: string;
  /** Goes after each of its values. */
  unit?: string | undefined;
  /** An earlier column has the same path under another name, and counts instead. */
  isShadowed: boolean;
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

  const nameOfPath = new Map<string, string>();

  return named.map(({ whole, bare, unit, isNet }) => {
    const isWhole = known.has(whole) || (isNet && hasGrossPrice);
    const path = isWhole ? whole : bare;
    if (!nameOfPath.has(path)) nameOfPath.set(path, whole);

    return {
      path,
      unit: !isWhole && prices.has(bare) ? unit : undefined,
      isShadowed: nameOfPath.get(path) !== whole,
    };
  });
}

function headerOf(start: string, mappings: Mapping[]): TableHeader<Column[]> {
  const header = findHeader(start, LIMITS.titleRows + 1, (cells) => {
    const columns = columnsOf(cells, mappings);

    return bestMapping(mappings, new Set(columns.map(({ path }) => path))) && columns;
  });
  if (header) return header;

  throw new InputError(
    'it is not XML or JSON, and no row near its top names both a title and a price column; name them under "fields" in the catalog\'s settings',
  );
}

function valuesOf(cells: string[], columns: Column[]): Values {
  const values: Values = new Map();

  columns.forEach(({ path, unit, isShadowed }, at) => {
    const cell = cells[at] ?? '';
    if (!isShadowed) values.set(path, [...(values.get(path) ?? []), cell && unit ? `${cell} ${unit}` : cell]);
  });

  return values;
}

/**
 * In `"Classic" kettle` the marks are part of the text, where a parser would take the following rows for more of that
 * cell. This quotes such cells properly. One that is still open at the end of the text is left for the next chunk.
 */
function withStrayQuotesEscaped(text: string, delimiter: string): string {
  const inside = '"[^"]*(?:""[^"]*)*';
  const edge = `[${delimiter}\\n]`;
  const cell = new RegExp(
    `(?<=^|${edge})(?:${inside}(?:" *(?=${edge}|$)|$)|("[^${delimiter}\\n]*)(?=${edge}))`,
    'g',
  );

  return text.replace(cell, (whole, stray?: string) => (stray ? `"${stray.replaceAll('"', '""')}"` : whole));
}

/** A record per row of a CSV or TSV file, a batch per chunk. `start` is the beginning of `text`. */
export async function* tableRecords(
  start: string,
  text: AsyncIterable<string>,
  mappings: Mapping[],
): AsyncGenerator<RawRecord[]> {
  const header = headerOf(withUnixLines(start), mappings);
  const width = header.columns.findLastIndex(({ path }) => path !== '') + 1;
  let row = header.line;
  let beforeRows = header.end;
  let rest = '';

  function parse(input: string, isEnd: boolean, isMended = false): RawRecord[] {
    const parser = new Papa.Parser({ delimiter: header.delimiter, newline: '\n' });
    const { data, errors, meta } = parser.parse(input, 0, !isEnd) as Papa.ParseResult<string[]>;
    if (errors.length > 0 && !isMended)
      return parse(withStrayQuotesEscaped(input, header.delimiter), isEnd, true);

    const misquoted = new Set(errors.map((error) => error.row));
    rest = input.slice(meta.cursor);

    return data.flatMap((cells, at): RawRecord[] => {
      row++;
      if (cells.every((cell) => cell.trim() === '') || isTotalRow(cells)) return [];
      if (misquoted.has(at)) return [{ row, problem: 'a quotation mark is not closed where it should be' }];
      if (isEnd && cells.length < width) return [{ row, problem: 'the file is cut short here' }];
      if (cells.slice(header.columns.length).some((cell) => cell.trim() !== ''))
        return [{ row, problem: `it has ${cells.length} cells, but the header has ${width}` }];

      return [{ row, values: valuesOf(cells, header.columns) }];
    });
  }

  for await (const chunk of text) {
    const input = withUnixLines(rest + chunk);
    // The titles and the header may span chunks.
    if (input.length < beforeRows) rest = input;
    else {
      yield parse(input.slice(beforeRows), false);
      beforeRows = 0;
    }
    if (rest.length > LIMITS.recordLength)
      throw new InputError(`row ${row + 1} is over 4 MB long; a quotation mark may be left open`);
  }

  yield parse(rest.slice(beforeRows).replace(/\r$/, '\n'), true);
}
