import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from '@mannerly/platform';
import * as z from 'zod';

/**
 * A backup is gzipped JSON Lines: a header, batches of rows, and an end mark. It holds no schema, only the
 * names of the migrations that make it, so it loads into any Postgres. A row is Postgres's own text for it.
 */
export const FORMAT = 'mannerly-backup';

const header = z.object({
  format: z.literal(FORMAT),
  migrations: z.array(z.string()).min(1),
  tables: z.array(z.string()).min(1),
  /** Made while running, so the migrations do not bring them back. */
  partitions: z.array(
    z.object({
      name: z.string(),
      parent: z.string(),
      bounds: z.string().regex(/^(DEFAULT|FOR VALUES [\w ',:()+.-]+)$/),
    }),
  ),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});

const batch = z.object({ table: z.string(), rows: z.array(z.string()) });

export type Header = z.infer<typeof header>;
export type Batch = z.infer<typeof batch>;

export const END = 'end';

/** Batches aim at a few megabytes; one outsize row makes a longer line. */
const LONGEST_LINE = 256 * 2 ** 20;

async function* readLines(path: string): AsyncGenerator {
  const text = pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 20 }), () => {}).setEncoding(
    'utf8',
  );
  let unfinished = '';

  for await (const chunk of text as AsyncIterable<string>) {
    const pieces = chunk.split('\n');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? '';
    if (unfinished.length > LONGEST_LINE) throw new Error('a line is longer than 256 MB');

    for (const line of pieces) yield JSON.parse(line);
  }
}

function unreadable(path: string, error: unknown): InputError {
  // A parser's message would quote the file, and a backup holds secrets.
  const malformed = error instanceof SyntaxError || error instanceof z.ZodError;

  return new InputError(
    `${path} is not a whole Mannerly backup: ${malformed ? 'it holds something else' : messageOf(error)}.`,
  );
}

export async function readHeader(path: string): Promise<Header> {
  try {
    for await (const line of readLines(path)) return header.parse(line);
    throw new Error('it is empty');
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Throws, at the latest after the last batch, if the file is cut short or damaged. */
export async function* readBatches(path: string): AsyncGenerator<Batch> {
  let last: unknown;

  try {
    for await (const line of readLines(path)) {
      if (last !== undefined && line !== END) yield batch.parse(line);
      last = line;
    }
    if (last !== END) throw new Error('its end is missing');
  } catch (error) {
    throw unreadable(path, error);
  }
}
