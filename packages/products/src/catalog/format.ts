import type { Availability } from '@mannerly/page-reader/offer';
import type { Field } from './fields.ts';
import type { DecimalMark } from './prices.ts';

/** A row's first value for a field, or for one of its format's `inputs`. */
export type ReadInput = (name: string) => string | null;

export interface RowAmounts {
  read: ReadInput;
  /** Null for an empty value or zero. */
  amount: ReadInput;
  /** Adds the row's VAT, unless its prices have it already. */
  plusVat: (net: string | null) => string | null;
}

export interface Format {
  name: string;
  /** The XML elements that hold one product. A table's rows need none. */
  items: string[];
  /** The path, inside a product, of each of its variants. Every variant is an offer. */
  variants?: string;
  /** Paths, or column names, separated by `|`. The first that has a value counts. `~` is the variant. */
  fields: Partial<Record<Field, string>>;
  /** A file is in this format if, and only if, it has one of these paths. */
  knownBy?: string;
  currency?: string;
  /** The mark that it writes, where a file's prices leave that in doubt. */
  decimal?: DecimalMark;
  /** Where its slugs lead. */
  link?: string;
  /** Left out where the format does not settle it. */
  pricesIncludeVat?: boolean;
  availabilityCodes?: Record<string, Availability>;
  /** Further paths, by the names under which `derived` and `prices` read them. */
  inputs?: Record<string, string>;
  /** Fields that are worked out, not just found. */
  derived?: Partial<Record<Field, (read: ReadInput) => string | null>>;
  /** A row's prices with VAT, where they are worked out. */
  prices?: (row: RowAmounts) => { regular: string | null; sale: string | null };
}
