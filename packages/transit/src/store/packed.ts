import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** For data that only a worker reads, and reads whole. Postgres spends far longer on the same value as `jsonb`. */
export function pack(value: unknown): Buffer {
  return deflateRawSync(JSON.stringify(value), { level: 1 });
}

export function unpack<T>(bytes: Buffer): T {
  return JSON.parse(inflateRawSync(bytes, { chunkSize: 2 ** 18 }).toString()) as T;
}
