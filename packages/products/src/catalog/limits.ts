import { MINUTE } from '@mannerly/platform/clock';

export const LIMITS = {
  /** After decompression. */
  bytes: 4 * 2 ** 30,
  /** One table row or XML element, in characters. */
  recordLength: 4 * 2 ** 20,
  /** Each unclosed <br> in a description counts as a level. */
  depth: 1000,
  pages: 10_000,
  variants: 10_000,
  valuesPerField: 50,
  valueLength: 2000,
  /** Rows above a table's header. */
  titleRows: 20,
};

export const CATALOG_DOWNLOAD = { maxBytes: LIMITS.bytes, timeoutMs: 30 * MINUTE, spool: true };
