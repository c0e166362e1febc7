import type { Offer } from '../offer/index.ts';

/**
 * A small page that was written to show one kind of difficulty, with what must be read from it. Examples are tests,
 * and the scorers are fitted on them too, because the saved pages have too few of most kinds. No figure counts them.
 */
export interface Example {
  name: string;
  html: string;
  /** Part of the main offer. Null if it is no product's page. */
  offer: Partial<Offer> | null;
}

/** A name and some markup. */
export type Row = [name: string, markup: string];

/** Examples that differ only in a piece of markup, and have the same answer. */
export function alike(
  title: string,
  offer: Example['offer'],
  pageWith: (markup: string) => string,
  rows: (Row | string)[],
): Example[] {
  return rows.map((row) => {
    const [name, markup] = typeof row === 'string' ? [row, row] : row;

    return { name: `${title} ${name}`, html: pageWith(markup), offer };
  });
}
