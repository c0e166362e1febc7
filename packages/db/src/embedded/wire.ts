/** The little of Postgres's wire protocol that the bridge reads: a type byte, then a length that counts itself. */

const HEADER_BYTES = 5;

export function typeOf(message: Buffer): string {
  return String.fromCharCode(message.readUInt8(0));
}

export function bodyOf(message: Buffer): Buffer {
  return message.subarray(HEADER_BYTES);
}

export function frame(type: string, body: string): Buffer {
  const message = Buffer.from(`${type}\0\0\0\0${body}`);
  message.writeUInt32BE(message.length - 1, 1);

  return message;
}

/** Cuts a stream into messages. A long one is joined once, when all of it has come. */
export function messageReader(onMessage: (message: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;

  return (chunk) => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) return;

    let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks);

    for (;;) {
      needed = rest.length < HEADER_BYTES ? HEADER_BYTES : 1 + rest.readUInt32BE(1);
      if (rest.length < needed) break;

      onMessage(rest.subarray(0, needed));
      rest = rest.subarray(needed);
    }

    chunks = rest.length > 0 ? [rest] : [];
    held = rest.length;
  };
}
