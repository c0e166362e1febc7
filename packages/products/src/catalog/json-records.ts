import { InputError } from '@mannerly/platform/errors';
import { TokenParser, Tokenizer } from '@streamparser/json';
import { type RawRecord, type Values, plainPath } from './fields.ts';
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
import { isAmbiguous } from './prices.ts';

/** The list of products is there and has none, as on the page after a listing's last. */
export class EmptyListError extends InputError {}

/** The usual keys of the list of products, where the file is not that list itself. */
const LIST_KEYS = new Set(['products', 'items', 'offers', 'data', 'results', 'urunler', 'produkty']);

/** Keeps a number as it is written, so that a long id loses no digit. A fourth decimal shows that its dot is no grouping. */
class TextNumbers extends Tokenizer {
  protected override parseNumber(written: string): number {
    return (isAmbiguous(written) ? `${written}0` : written) as unknown as number;
  }
}

const isObject = (value: unknown) => typeof value === 'object' && value !== null;

/** A product's rows. A list inside it gives its path several values, as a repeated element does in XML. */
function rowsOf(item: unknown, root: Step, plain: (name: string) => string): Values[] {
  const product: Values = new Map();
  const variants: Values[] = [];

  function gather(value: unknown, step: Step, target: Values): void {
    if (Array.isArray(value)) return value.forEach((each) => gather(each, step, target));
    if (!isObject(value)) return addValue(target, step, value === null ? '' : `${value as string}`);

    const own: Values = step.isVariant ? new Map() : target;
    if (step.isVariant) checkVariantCount(variants.push(own));

    for (const [key, inner] of Object.entries(value)) {
      const next = step.next.get(plain(key));
      if (next) gather(inner, next, own);
    }
  }

  gather(item, root, product);

  return variantRows(product, variants);
}

/** A record per product, or per variant, a batch per chunk. The first list of products met is the only one. */
export async function* jsonRecords(
  text: AsyncIterable<string>,
  mappings: Mapping[],
  listKey: string | undefined,
): AsyncGenerator<RawRecord[]> {
  const [root, plain] = [stepsOf(mappings), rememberingNames()];
  const [tokenizer, parser] = [new TextNumbers(), new TokenParser()];
  const ending = listKey && `/${plainPath(listKey)}`;
  const records: RawRecord[] = [];
  let [row, sinceItem, hasEmptyList] = [0, 0, false];
  let list: { path: string; depth: number } | undefined;

  /** The path that these keys spell, if a list of products may be there. */
  function listPath(keys: unknown[]): string | undefined {
    const names = keys.filter((key) => typeof key === 'string').map(plain);
    const path = `/${names.join('/')}`;
    const isNamed = ending
      ? path.endsWith(ending)
      : names.length === keys.length && LIST_KEYS.has(names.at(-1)!);

    return keys.length === 0 || isNamed ? path : undefined;
  }

  tokenizer.onToken = (token) => {
    parser.write(token);
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (stack.length > LIMITS.depth) throw new InputError(`its values nest more than ${LIMITS.depth} deep`);
    if (!isObject(value) || (list && stack.length !== list.depth)) return;

    const keys = stack.slice(1).map((level) => level.key);
    if (Array.isArray(value)) {
      hasEmptyList ||= value.length === 0 && listPath(parent ? [...keys, key] : []) !== undefined;
      return;
    }

    const path = Array.isArray(parent) && listPath(keys);
    if (!path || (list ??= { path, depth: stack.length }).path !== path) return;

    // The parser would otherwise keep every product until the end of the file.
    parent.pop();
    sinceItem = 0;
    for (const values of rowsOf(value, root, plain)) records.push({ row: ++row, values });
  };

  for await (const chunk of text) {
    sinceItem += chunk.length;

    try {
      tokenizer.write(chunk);
    } catch (error) {
      if (error instanceof InputError) throw error;

      yield [...records, { row: row + 1, problem: 'the file is not valid JSON from here on' }];
      return;
    }

    yield records.splice(0);
    if (sinceItem > LIMITS.recordLength)
      throw new InputError(
        row > 0
          ? `item ${row + 1} is over 4 MB long`
          : 'no product ends in its first 4 MB; name their list as "item" in its settings',
      );
  }

  if (!parser.isEnded) yield [{ row: row + 1, problem: 'the file is cut short here' }];
  else if (row === 0 && hasEmptyList) throw new EmptyListError('it lists no products');
}
