import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';

const QUICKLY = { level: 1, chunkSize: 2 ** 16 };

export function compress(bytes: Buffer | string): Buffer<ArrayBuffer> {
  return deflateRawSync(bytes, QUICKLY);
}

export function expand(bytes: Uint8Array): Buffer {
  return inflateRawSync(bytes, { chunkSize: 2 ** 19 });
}

/** For data that only a worker reads, and reads whole. Postgres spends far longer on the same value as `jsonb`. */
export function pack(value: unknown): Buffer<ArrayBuffer> {
  return compress(JSON.stringify(value));
}

/** Like `pack`, but compresses on another thread. */
export function packAside(value: unknown): Promise<Buffer> {
  return promisify(deflateRaw)(JSON.stringify(value), QUICKLY);
}

export function unpack<T>(bytes: Uint8Array): T {
  return JSON.parse(expand(bytes).toString()) as T;
}
