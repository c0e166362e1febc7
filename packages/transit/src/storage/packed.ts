import { deflateRawSync, inflateRawSync } from 'node:zlib';

export function compress(bytes: Buffer | string): Buffer {
  return deflateRawSync(bytes, { level: 1, chunkSize: 2 ** 16 });
}

export function expand(bytes: Buffer): Buffer {
  return inflateRawSync(bytes, { chunkSize: 2 ** 19 });
}

/** For data that only a worker reads, and reads whole. Postgres spends far longer on the same value as `jsonb`. */
export function pack(value: unknown): Buffer {
  return compress(JSON.stringify(value));
}

export function unpack<T>(bytes: Buffer): T {
  return JSON.parse(expand(bytes).toString()) as T;
}
