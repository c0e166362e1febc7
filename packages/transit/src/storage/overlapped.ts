import { Readable } from 'node:stream';

/** Enough that the worker prepares one large value while Postgres works on another. */
const AT_ONCE = { concurrency: 3 };

/** Runs a statement for each position from 0 up to `count`, a few at a time, and gives their answers in order. */
export function overlapped<T>(
  count: number,
  run: (position: number) => Promise<T>,
): Readable & AsyncIterable<T> {
  return Readable.from(Array(count).keys()).map(run, AT_ONCE);
}
