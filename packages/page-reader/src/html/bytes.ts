/**
 * A byte string holds UTF-8 bytes, one to a character. Searching, parsing and hashing a page in this form
 * costs a fraction of decoding it, so only the pieces that a reading uses become text.
 */
export const decoded = (bytes: string) =>
  /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;

/** Just past the next `mark`, or the end. */
export function after(source: string, mark: string, from: number): number {
  const found = source.indexOf(mark, from);

  return found < 0 ? source.length : found + mark.length;
}

/** A text of no-break spaces would part a price from its sign or its label. */
const SPACER = /^(?:&(?:nbsp|#160|#xa0);\s*)+$/i;

/** Most texts are blank. The end is trimmed only after decoding, because the byte of a no-break space may end a letter. */
export function trimmedText(bytes: string): string {
  const start = bytes.trimStart();

  return start && !SPACER.test(start) ? decoded(start).trim() : '';
}
