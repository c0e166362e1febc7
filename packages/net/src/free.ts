/** Smaller buffers may share their memory with others. */
const WORTH_FREEING_BYTES = 128 * 1024;

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Gives a large buffer's memory back at once and leaves the buffer empty. Left to the collector, tens of megabytes of
 * pages that have been read pile up and force full collections. Node 20 has no `ArrayBuffer.prototype.transfer`.
 */
export function free(bytes: Buffer): void {
  if (bytes.length >= WORTH_FREEING_BYTES) nowhere.postMessage(null, [bytes.buffer as ArrayBuffer]);
}
