import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { setImmediate as nextLap } from 'node:timers/promises';
import { crc32, gunzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { type Body, TooLargeError, bodyHash, bodyOf, capped, gunzipped, spool } from './body.ts';
import { free } from './free.ts';
import { NetError } from './net-error.ts';

/** Limits count bytes after decompression. Past one, reading stops and `TooLargeError` is thrown. */
export interface BodyReader {
  read(maxBytes: number): Promise<{ body: Body; hash: string }>;
  /** Like `read`, but into a temporary file. The caller closes the body. */
  spool(maxBytes: number): Promise<{ body: Body; hash: string }>;
  /** Reads as much as fits and drops the rest. */
  readStart(maxBytes: number): Promise<Buffer>;
  discard(): Promise<void>;
}

/** Reading a short unwanted body to its end keeps the connection usable. */
const WORTH_DRAINING_BYTES = 512 * 1024;

/**
 * Lets one whole body through per lap of the event loop. Dozens that were read in one lap would hold up every
 * database round trip, and every other answer's status line, until the last was done.
 */
export function oneEachLap(): () => Promise<void> {
  const oneAtATime = pLimit(1);

  return () => oneAtATime(() => nextLap());
}

function gunzipWhole(packed: Buffer, maxBytes: number): Buffer {
  // The trailer states the unpacked size. Trusted only as a hint, it saves joining chunks.
  const statedSize = packed.length >= 4 ? packed.readUInt32LE(packed.length - 4) : 0;

  try {
    return gunzipSync(packed, {
      maxOutputLength: maxBytes,
      chunkSize: Math.min(statedSize, maxBytes) + 1024,
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw new TooLargeError(maxBytes);
    throw new NetError('broken', 'its gzip data is damaged or cut short');
  }
}

export function bodyReader(
  stream: Readable,
  headers: IncomingHttpHeaders,
  explain: (error: unknown) => Error,
  ownLap: () => Promise<void>,
): BodyReader {
  const isGzip = /gzip/i.test(headers['content-encoding'] ?? '');
  const decoded = (): AsyncIterable<Buffer> => (isGzip ? gunzipped(stream) : stream);

  async function finishing<T>(reading: () => Promise<T>): Promise<T> {
    try {
      return await reading();
    } catch (error) {
      throw explain(error);
    } finally {
      stream.destroy();
    }
  }

  async function collect(maxBytes: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of capped(stream, maxBytes)) chunks.push(chunk);

    return Buffer.concat(chunks);
  }

  return {
    read: (maxBytes) =>
      finishing(async () => {
        const received = await collect(maxBytes);
        await ownLap();

        const bytes = isGzip && received.length > 0 ? gunzipWhole(received, maxBytes) : received;
        if (bytes !== received) free(received);

        return { body: bodyOf(bytes), hash: bodyHash(bytes.length, crc32(bytes)) };
      }),

    spool: (maxBytes) =>
      finishing(async () => {
        if (Number(headers['content-length']) > maxBytes) throw new TooLargeError(maxBytes);

        return spool(capped(decoded(), maxBytes));
      }),

    readStart: (maxBytes) =>
      finishing(async () => {
        const chunks: Buffer[] = [];
        let size = 0;

        for await (const chunk of decoded()) {
          chunks.push(chunk);
          size += chunk.length;
          if (size >= maxBytes) break;
        }

        return Buffer.concat(chunks, Math.min(size, maxBytes));
      }),

    async discard() {
      await finishing(() => collect(WORTH_DRAINING_BYTES)).catch(() => {});
    },
  };
}
