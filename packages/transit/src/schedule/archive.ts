import { posix } from 'node:path';
import { Readable, pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type ZlibOptions, crc32, createInflateRaw } from 'node:zlib';
import { InputError, messageOf } from '@mannerly/platform/errors';
import { type Body, TooLargeError, spool, unpack } from '@mannerly/net/body';
import yauzl from 'yauzl';
import { ARCHIVE_DOWNLOAD } from '../downloads.ts';

/** These are kept as numbers. The text of any other file stays in memory. */
const LARGE_FILES = new Set(['stop_times.txt', 'shapes.txt']);
const MAX_LARGE_FILE_BYTES = 4096 * 2 ** 20;
const MAX_FILE_BYTES = 512 * 2 ** 20;
/** Filler packs about a thousand to one, and would take minutes to read. */
const MAX_PACKING = { ratio: 250, fromBytes: 64 * 2 ** 20 };
const MAX_ENTRIES = 1000;

const DEFLATE = 8;
const INFLATED_BYTES = 2 ** 20;
/** Few enough rows that they die young, which costs the garbage collector nothing. */
const PARSED_BYTES = 2 ** 15;

/** One of the schedule's files, or null if the archive lacks it. */
export type Archive = (file: string) => { size: number; bytes(): AsyncIterable<Buffer> } | null;

const END_RECORD = { signature: 'PK\x05\x06', bytesBeforeComment: 20, longest: 22 + 0xffff };

/** Shows the archive without its comment. Agencies' tools get the comment's length wrong, which yauzl refuses. */
class BodyReader extends yauzl.RandomAccessReader {
  constructor(
    private readonly body: Body,
    private readonly commentAt: number,
  ) {
    super();
  }

  private async *bytes(start: number, end: number) {
    yield* this.body.stream(start, Math.min(end, this.commentAt));
    if (end > this.commentAt) yield Buffer.alloc(end - Math.max(start, this.commentAt));
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.bytes(start, end), { objectMode: false });
  }
}

async function listEntries(body: Body): Promise<{ zip: yauzl.ZipFile; entries: yauzl.Entry[] }> {
  const tailAt = Math.max(0, body.size - END_RECORD.longest);
  const recordAt = (await buffer(body.stream(tailAt))).lastIndexOf(END_RECORD.signature);
  if (recordAt < 0) throw new Error('it is cut short, or another kind of file.');

  const commentAt = tailAt + recordAt + END_RECORD.bytesBeforeComment;
  const zip = await yauzl.fromRandomAccessReaderPromise(new BodyReader(body, commentAt), commentAt + 2, {
    autoClose: false,
  });
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it holds more than ${MAX_ENTRIES} files`);

  const entries: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);

  return { zip, entries };
}

async function contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<AsyncIterable<Buffer>> {
  if (entry.compressionMethod !== DEFLATE || entry.isEncrypted()) return zip.openReadStreamPromise(entry);

  // yauzl's own inflater goes to the thread pool for every 16 KB.
  const packed = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  const inflater = createInflateRaw({
    chunkSize: INFLATED_BYTES,
    highWaterMark: 2 * INFLATED_BYTES,
  } as ZlibOptions);

  // A failure reaches the reader through the last stream, so the callback has nothing to do.
  return pipeline(packed, inflater, () => {});
}

function refuseOversized({ uncompressedSize, compressedSize }: yauzl.Entry, file: string): void {
  const maxBytes = LARGE_FILES.has(file) ? MAX_LARGE_FILE_BYTES : MAX_FILE_BYTES;
  if (uncompressedSize > maxBytes) throw new InputError(`${file} is ${new TooLargeError(maxBytes).message}.`);

  if (uncompressedSize > Math.max(MAX_PACKING.fromBytes, compressedSize * MAX_PACKING.ratio))
    throw new InputError(
      `${file} unpacks to over ${MAX_PACKING.ratio} times its size, which no schedule does.`,
    );
}

async function* unzip(zip: yauzl.ZipFile, entry: yauzl.Entry, file: string): AsyncGenerator<Buffer> {
  refuseOversized(entry, file);

  let checksum = 0;
  let size = 0;

  try {
    for await (const chunk of await contentOf(zip, entry)) {
      checksum = crc32(chunk, checksum);
      if ((size += chunk.length) > entry.uncompressedSize)
        throw new Error('it is larger than the archive says');

      for (let at = 0; at < chunk.length; at += PARSED_BYTES) yield chunk.subarray(at, at + PARSED_BYTES);
      await letOthersRun();
    }
  } catch (error) {
    throw new InputError(`${file} cannot be unpacked: ${messageOf(error)}.`);
  }

  if (checksum !== entry.crc32) throw new InputError(`${file} is damaged: its checksum is wrong.`);
}

async function openArchive(body: Body): Promise<Archive> {
  if (body.size > ARCHIVE_DOWNLOAD.limits.maxBytes)
    throw new InputError('The archive is over the limit of 1 GB.');

  const { zip, entries } = await listEntries(body).catch((error: unknown) => {
    throw new InputError(`This is not a readable zip archive: ${messageOf(error)}`);
  });
  const byPath = new Map(entries.map((entry) => [entry.fileName.toLowerCase(), entry]));

  // People zip the folder as often as its files.
  const folders = [...byPath.keys()].filter((path) => posix.basename(path) === 'stop_times.txt');
  if (folders.length > 1 && !byPath.has('stop_times.txt'))
    throw new InputError(`The archive holds several schedules (${folders.join(', ')}); it must hold one.`);

  const folder = byPath.has('stop_times.txt') ? '' : posix.dirname(folders[0] ?? '');

  return (file) => {
    const entry = byPath.get(posix.join(folder, file));

    return entry ? { size: entry.uncompressedSize, bytes: () => unzip(zip, entry, file) } : null;
  };
}

/** Opens a zip, or a gzipped one. */
export async function withArchive<T>(body: Body, use: (archive: Archive) => Promise<T>): Promise<T> {
  const isGzip = (await buffer(body.stream(0, Math.min(2, body.size)))).equals(Buffer.from([0x1f, 0x8b]));
  if (!isGzip) return use(await openArchive(body));

  // A zip is read from its end, so it must be whole on disk first.
  const plain = (await spool(unpack(body, ARCHIVE_DOWNLOAD.limits.maxBytes))).body;

  return openArchive(plain)
    .then(use)
    .finally(() => plain.close());
}
