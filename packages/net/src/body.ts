import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32, createGunzip } from 'node:zlib';
import { InputError } from '@mannerly/platform/errors';

/** Bytes that can be read more than once, whether they sit in memory or on disk. */
export interface Body {
  size: number;
  /** Bytes from `start` up to, not including, `end`. */
  stream(start?: number, end?: number): AsyncIterable<Buffer>;
  bytes(): Promise<Buffer>;
  close(): Promise<void>;
}

export class TooLargeError extends InputError {
  constructor(maxBytes: number) {
    const [unit, name] = maxBytes >= 2 ** 30 ? [2 ** 30, 'GB'] : [2 ** 20, 'MB'];

    super(`larger than the limit of ${Number((maxBytes / unit).toPrecision(3))} ${name}`);
  }
}

const CHUNK_BYTES = 256 * 1024;

export function bodyOf(content: Buffer | string): Body {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;

  return {
    size: bytes.length,
    async *stream(start = 0, end = bytes.length) {
      for (let at = start; at < end; at += CHUNK_BYTES)
        yield bytes.subarray(at, Math.min(at + CHUNK_BYTES, end));
    },
    bytes: async () => bytes,
    close: async () => {},
  };
}

function handleBody(file: FileHandle, size: number): Body {
  async function* stream(start = 0, end = size) {
    for (let at = start; at < end;) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - at));
      const { bytesRead } = await file.read(chunk, 0, chunk.length, at);
      if (bytesRead === 0) return;

      at += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
  }

  return { size, stream, bytes: () => buffer(stream()), close: () => file.close() };
}

export async function fileBody(path: string): Promise<Body> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot read ${path}: ${error.code === 'ENOENT' ? 'no such file' : error.code}.`);
  });
  const stats = await file.stat();
  if (stats.isFile()) return handleBody(file, stats.size);

  try {
    if (stats.isDirectory()) throw new InputError(`Cannot read ${path}: it is a folder.`);

    // A pipe, such as /dev/stdin, can be read only once.
    return (await spool(file.createReadStream({ autoClose: false }))).body;
  } finally {
    await file.close();
  }
}

/**
 * Tells a body from the one before it at the same address. That guards against nobody, and a CRC costs a
 * seventh of a digest: it misses no small edit, and one other change in four thousand million.
 */
export function bodyHash(size: number, crc: number): string {
  return `${size.toString(36)}-${crc.toString(36)}`;
}

/** Writes to a file that has no name, so a killed process leaves nothing behind. */
export async function spool(chunks: AsyncIterable<Buffer>): Promise<{ body: Body; hash: string }> {
  const path = join(tmpdir(), `mannerly-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  let crc = 0;
  let size = 0;

  try {
    await unlink(path);
    for await (const chunk of chunks) {
      crc = crc32(chunk, crc);
      size += chunk.length;
      await file.appendFile(chunk);
    }
  } catch (error) {
    await file.close();
    throw error;
  }

  return { body: handleBody(file, size), hash: bodyHash(size, crc) };
}

export async function* capped(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;

  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw new TooLargeError(maxBytes);
    yield chunk;
  }
}

export async function* gunzipped(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    const isZlib = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
    throw isZlib ? new InputError('its gzip data is damaged or cut short') : error;
  }
}

async function isGzip(body: Body): Promise<boolean> {
  for await (const [first, second] of body.stream(0, Math.min(2, body.size)))
    return first === 0x1f && second === 0x8b;

  return false;
}

/**
 * Where the gzip data ends. Caches and PHP append line breaks or an HTML comment, which zlib takes for damage.
 * The data's own last byte is the top one of its size, so below 150 MB it is under 9 and no text.
 */
async function gzipEnd(body: Body): Promise<number> {
  let tail = '';
  for await (const chunk of body.stream(Math.max(0, body.size - 4096), body.size))
    tail += chunk.toString('latin1');

  return body.size - (/(?<=[^\t-\xff])[\t\n\r ]*(<[\t-\xff]*>[\t\n\r ]*)?$/.exec(tail)?.[0].length ?? 0);
}

/** A file's content, gunzipped if its first bytes say so, whatever its name. */
export async function* unpack(body: Body, maxBytes: number): AsyncGenerator<Buffer> {
  const isPacked = await isGzip(body);
  if (!isPacked && body.size > maxBytes) throw new TooLargeError(maxBytes);

  yield* isPacked ? capped(gunzipped(body.stream(0, await gzipEnd(body))), maxBytes) : body.stream();
}

export async function unpackBytes(body: Body, maxBytes: number): Promise<Buffer> {
  if (body.size <= maxBytes && !(await isGzip(body))) return body.bytes();

  const chunks: Buffer[] = [];
  for await (const chunk of unpack(body, maxBytes)) chunks.push(chunk);

  return Buffer.concat(chunks);
}
