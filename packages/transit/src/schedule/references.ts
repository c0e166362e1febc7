import type { TableReader } from './table.ts';

/** An id without what people and spreadsheets change: its letter case, and how a number is written. */
export function looseId(id: string): string {
  return id.toLowerCase().replace(/^0*(\d+?)(?:\.0)?$/, '$1');
}

/** The ids that are not their own loose form, by that form. Null if two ids differ only in that way. */
function byLooseId(known: ReadonlyMap<string, unknown>): Map<string, string> | null {
  const ids = new Map<string, string>();

  for (const id of known.keys()) {
    const loose = looseId(id);
    if (loose === id) continue;
    if (ids.has(loose) || known.has(loose)) return null;

    ids.set(loose, id);
  }

  return ids;
}

/**
 * Gives the id that a reference means, as its own file spells it, or undefined if that file lacks it.
 * Another spelling counts unless the file itself tells ids apart by spelling. `known` must be complete.
 */
export function idFinder(reader: TableReader, column: string, known: ReadonlyMap<string, unknown>) {
  let respelt: Map<string, string> | null | undefined;

  return (written: string): string | undefined => {
    if (known.has(written)) return written;
    if (respelt === undefined) respelt = byLooseId(known);

    const loose = looseId(written);
    const id = respelt?.get(loose) ?? loose;
    if (!respelt || !known.has(id)) return undefined;

    reader.warn(`a ${column} was taken for one that differs only in letter case or zeros`, written);

    return id;
  };
}
