import { Readable, pipeline } from 'node:stream';
import { MIMEType } from 'node:util';
import { DecodeStream, decodeBuffer } from 'encoding-sniffer';

function sniffing(contentType: string | null | undefined) {
  let charset: string | undefined;
  try {
    charset = new MIMEType(contentType ?? '').params.get('charset') ?? undefined;
  } catch {
    // A malformed Content-Type declares nothing.
  }

  // Shops put their meta tag well past the 1 KB that the HTML standard looks at.
  return { defaultEncoding: 'utf-8', maxBytes: 16_384, transportLayerEncodingLabel: charset };
}

/** Decodes by byte-order mark, then the Content-Type header, then the document's own declaration, else as UTF-8. */
export function decodeText(bytes: Buffer, contentType?: string | null): string {
  return decodeBuffer(bytes, sniffing(contentType));
}

export function decodeTextStream(
  bytes: AsyncIterable<Buffer>,
  contentType?: string | null,
): AsyncIterable<string> {
  // A failure reaches the reader through the last stream, so the callback has nothing to do.
  return pipeline(Readable.from(bytes), new DecodeStream(sniffing(contentType)), () => {});
}
