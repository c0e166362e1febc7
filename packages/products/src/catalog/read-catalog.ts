import { InputError } from '@mannerly/platform/errors';
import { type Body, unpack } from '@mannerly/net/body';
import { decodeTextStream } from '@mannerly/net/text';
import type { RawRecord, Values } from './fields.ts';
import { jsonRecords } from './json-records.ts';
import { LIMITS } from './limits.ts';
import { type Mapping, bestMapping, mappingsFor } from './mapping.ts';
import { decimalMarkIn } from './prices.ts';
import { type RowRules, allOf } from './row.ts';
import type { CatalogSettings } from './settings.ts';
import { tableRecords } from './table-records.ts';
import { type CatalogItem, toItem } from './to-offer.ts';
import { xmlRecords } from './xml-records.ts';

export interface CatalogOptions extends CatalogSettings {
  /** What relative links and slugs are resolved against. */
  storeUrl?: string;
  contentType?: string | null;
  now: Date;
  explainSkipped?: RowRules['explainSkipped'];
}

export type CatalogEntry = { row: number } & (CatalogItem | { problem: string });

/** The format and the decimal mark are judged from this many records. */
const SAMPLE = 500;
const START_LENGTH = 32 * 1024;

function textOf(body: Body, { encoding, contentType }: CatalogOptions): AsyncIterable<string> {
  return decodeTextStream(
    unpack(body, LIMITS.bytes),
    encoding ? `text/plain; charset=${encoding}` : contentType,
  );
}

async function* recordsOf(
  body: Body,
  options: CatalogOptions,
  mappings: Mapping[],
): AsyncGenerator<RawRecord[]> {
  let start = '';
  for await (const chunk of textOf(body, options)) if ((start += chunk).length >= START_LENGTH) break;

  if (start.trim() === '') throw new InputError('it is empty');
  if (/^\s*<(?:!doctype )?html/i.test(start)) throw new InputError('it is a web page, not a catalog');
  if (start.startsWith('PK\x03\x04'))
    throw new InputError('it is a zip or Excel file; save it as CSV or XML');

  const text = textOf(body, options);
  if (/^\s*</.test(start)) yield* xmlRecords(text, mappings);
  else if (/^\s*(?:\{\s*["}]|\[\s*[{\]])/.test(start)) yield* jsonRecords(text, mappings, options.item);
  else yield* tableRecords(start, text, mappings);
}

async function chooseRules(body: Body, options: CatalogOptions, mappings: Mapping[]): Promise<RowRules> {
  const sample: Values[] = [];
  let problem: string | undefined;

  for await (const records of recordsOf(body, options, mappings)) {
    for (const record of records) {
      if ('values' in record) sample.push(record.values);
      else problem ??= `row ${record.row}: ${record.problem}`;
    }
    if (sample.length >= SAMPLE) break;
  }

  if (sample.length === 0)
    throw new InputError(
      problem ?? 'it lists no products; if it does, name their element or list as "item" in its settings',
    );

  const mapping = bestMapping(mappings, new Set(sample.flatMap((values) => [...values.keys()])));
  if (!mapping)
    throw new InputError('its items have no name and price that are known; map them under "fields"');

  const prices = sample.flatMap((values) =>
    allOf(values, [...mapping.paths.price, ...mapping.paths.netPrice]),
  );

  return { ...options, mapping, decimal: options.decimal ?? decimalMarkIn(prices) ?? mapping.decimal };
}

function entriesOf(record: RawRecord, rules: RowRules): CatalogEntry[] {
  if ('problem' in record) return [record];

  try {
    const item = toItem(record.values, rules);

    return item ? [{ row: record.row, ...item }] : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;

    return [{ row: record.row, problem: error.message }];
  }
}

/** Streams a catalog in batches. A bad row is an entry with a `problem`; a file that is no catalog throws. */
export async function* readCatalog(body: Body, options: CatalogOptions): AsyncGenerator<CatalogEntry[]> {
  const mappings = mappingsFor(options);
  const rules = await chooseRules(body, options, mappings);
  // A file may have one format's fields in another's element.
  const items = mappings.flatMap((mapping) => mapping.items);

  for await (const records of recordsOf(body, options, [{ ...rules.mapping, items }]))
    yield records.flatMap((record) => entriesOf(record, rules));
}
