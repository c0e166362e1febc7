import { isThing } from '../source-offer.ts';

/** How many characters the values written back may add, since one long value may be used any number of times. */
const MAX_GROWTH = 3_000_000;

/** Nuxt 3 flattens its state into one list, in which objects hold the positions of their values. */
export function nuxtPayload(value: unknown): unknown[] | undefined {
  if (!Array.isArray(value)) return undefined;

  const entries: unknown[] = value;
  if (!Array.isArray(entries[0]) || !String(entries[0][0]).endsWith('Reactive')) return undefined;

  for (const entry of entries) {
    if (!isThing(entry) && !Array.isArray(entry)) continue;

    const slots = entry as Record<string, unknown>;
    for (const [key, position] of Object.entries(slots))
      if (typeof position === 'number') slots[key] = entries[position];
  }

  return entries;
}

/**
 * Nuxt 2 writes its state as a function whose arguments are the values used more than once.
 * This gives a function that writes those values back into a literal from its body.
 */
export function nuxtArguments(code: string, parse: (text: string) => unknown): (literal: string) => string {
  const names = /^window\.__NUXT__\s*=\s*\(function\(([^)]*)\)/.exec(code)?.[1]?.split(',');
  if (!names) return (literal) => literal;

  const call = code.slice(code.lastIndexOf('}(') + 2).replace(/\)\)?;?$/, '');
  const values = parse(`[${call.replace(/\bvoid 0\b|\bArray\(\d+\)/g, 'null')}]`);
  const byName = new Map(
    names.map((name, i) => [name, JSON.stringify(Array.isArray(values) ? (values[i] ?? null) : null)]),
  );

  let room = MAX_GROWTH;

  return (literal) =>
    literal.replace(
      /"(?:[^"\\]|\\.){0,5000}"|([A-Za-z_$][\w$]*)(:?)/g,
      (token, name?: string, colon?: string) => {
        if (!name) return token;
        if (colon) return `"${name}":`;

        const value = byName.get(name) ?? token;
        return (room -= value.length) > 0 ? value : 'null';
      },
    );
}
