import { InputError } from '@mannerly/platform/errors';
import { Parser } from 'htmlparser2';
import type { RawRecord, Values } from './fields.ts';
import {
  type Step,
  addValue,
  checkVariantCount,
  rememberingNames,
  stepsOf,
  variantRows,
} from './item-paths.ts';
import { LIMITS } from './limits.ts';
import type { Mapping } from './mapping.ts';

function itemReader(mappings: Mapping[], emit: (values: Values) => void) {
  const root = stepsOf(mappings);
  const plain = rememberingNames();
  let itemNames = mappings.flatMap((mapping) => mapping.items);

  /** The open elements, from the item inward. */
  const open: { step: Step | undefined; text: string; hasFields?: boolean }[] = [];
  let product: Values = new Map();
  let variants: Values[] = [];
  let target = product;

  const add = (step: Step | undefined, value: string) => addValue(target, step, value);

  return {
    onopentag(tag: string, attributes: Record<string, string>) {
      const name = plain(tag);
      const parent = open.at(-1);
      if (!parent && !itemNames.includes(name)) return;

      const label = attributes.name && parent?.step?.next.get(`${name}[${plain(attributes.name)}]`);
      const step = parent ? label || parent.step?.next.get(name) : root;

      if (!parent) [itemNames, product, variants] = [[name], (target = new Map()), []];
      if (step?.isVariant) checkVariantCount(variants.push((target = new Map())));

      if (parent && step) parent.hasFields = true;
      open.push({ step, text: '' });
      if (step?.next.size)
        for (const key in attributes) add(step.next.get(`@${plain(key)}`), attributes[key]!);
    },

    ontext(text: string) {
      // Markup inside a value, such as <b> in a title, is part of that value.
      const holder = open.findLast(({ step }) => step);
      if (holder?.step?.isWanted && holder.text.length < LIMITS.valueLength) holder.text += text;
    },

    onclosetag() {
      const closed = open.pop();
      if (!closed) return;

      // A group such as <shipping> has no value of its own.
      if (!closed.hasFields) add(closed.step, closed.text);
      if (closed.step?.isVariant) target = product;
      if (open.length === 0) variantRows(product, variants).forEach(emit);
    },
  };
}

/** A record per item, or per variant, a batch per chunk. The first item element met names all the items. */
export async function* xmlRecords(
  text: AsyncIterable<string>,
  mappings: Mapping[],
): AsyncGenerator<RawRecord[]> {
  const records: RawRecord[] = [];
  let [row, depth, sinceTag] = [0, 0, 0];

  const reader = itemReader(mappings, (values) => records.push({ row: ++row, values }));
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > LIMITS.depth) throw new InputError(`its elements nest more than ${LIMITS.depth} deep`);
        reader.onopentag(tag, attributes);
      },
      ontext: (part) => reader.ontext(part),
      onclosetag() {
        depth--;
        sinceTag = 0;
        reader.onclosetag();
      },
    },
    { xmlMode: true },
  );

  // The parser is never ended, because it would close the open elements and make half an item look whole.
  for await (const chunk of text) {
    sinceTag += chunk.length;
    parser.write(chunk);
    if (sinceTag > LIMITS.recordLength) throw new InputError(`item ${row + 1} has an element of over 4 MB`);

    yield records.splice(0);
  }

  if (depth > 0) yield [{ row: row + 1, problem: 'the file is cut short here' }];
}
