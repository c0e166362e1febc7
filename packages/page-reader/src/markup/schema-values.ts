import { type Thing, isThing, listOf } from '../source-offer.ts';
import { tidy } from '../html/tree.ts';

/** Whether a thing's type, without its vocabulary, matches. */
export function isA(thing: Thing, type: RegExp): boolean {
  return listOf(thing['@type']).some(
    (written) =>
      typeof written === 'string' &&
      written.split(' ', 5).some((one) => type.test(one.replace(/\/$/, '').replace(/^.*[:/#]/, ''))),
  );
}

export const firstOf = (value: unknown): unknown => listOf(value).find((one) => one != null && one !== '');

const NO_VALUE = /^(?:|null|undefined|none|n\/a|-|0|\[object Object])$/i;
/** A template's variable that was never filled in, as in `{{ brand }}`, `${brand}`, `$brand` and `%brand%`. */
const UNFILLED = /^(?:\{\{.*}}|\$\{.*}|\$[a-z_][\w.]{2,}|%[A-Za-z_]+%)$/;

/** A text, whether written plainly, in a list or as a thing with one of `keys`. */
export function textValue(value: unknown, keys = ['name', '@value']): string | null {
  const first = firstOf(value);
  const plain = isThing(first) ? keys.map((key) => firstOf(first[key])).find(Boolean) : first;
  if (typeof plain !== 'string' && typeof plain !== 'number') return null;

  // Templates often escape a name that was escaped already.
  const text = tidy(tidy(String(plain).slice(0, 2000)));
  return NO_VALUE.test(text) || UNFILLED.test(text) ? null : text;
}

/** An address as written. Entities are left alone, because `&copy=1` is a parameter. */
export function addressValue(value: unknown): string | null {
  const first = firstOf(value);
  const address = isThing(first)
    ? firstOf(first.url ?? first.contentUrl ?? first.src ?? first['@id'])
    : first;

  return typeof address === 'string' ? address.trim().replaceAll('&amp;', '&') : null;
}
