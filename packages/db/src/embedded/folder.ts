import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';

/** What the embedded database keeps in the data folder. */
export const FOLDERS = { cluster: 'postgres', sockets: 'run' };

/** A process stays on `attach` for as long as it needs the database, and queries it on `sql`. */
export type Door = 'attach' | 'sql' | `lock-${string}`;

/** The system silently cuts a socket's path at about this many bytes. */
const LONGEST_SOCKET_PATH = 100;

export const WINDOWS = process.platform === 'win32';

export function pipeName(dataDir: string, door: Door): string {
  return `\\\\.\\pipe\\mannerly-${createHash('sha256').update(dataDir.toLowerCase()).digest('hex')}-${door}`;
}

/** Starts connecting `socket` to a door of the database in `dataDir`, however long that path is. */
export function dial(socket: Socket, dataDir: string, door: Door): void {
  const connect = (path: string) => Socket.prototype.connect.call(socket, path);
  const path = WINDOWS ? pipeName(dataDir, door) : join(dataDir, FOLDERS.sockets, door);

  if (WINDOWS || Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return void connect(path);

  // Node makes the system call at once, so the link is needed for no longer than this.
  const shortcut = `/tmp/mannerly-${randomUUID()}`;
  symlinkSync(path, shortcut);
  connect(shortcut);
  rmSync(shortcut);
}

/** Connects, or gives null when no process is behind that door. */
export async function knock(dataDir: string, door: Door): Promise<Socket | null> {
  const socket = new Socket();
  dial(socket, dataDir, door);

  try {
    await once(socket, 'connect');
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ECONNREFUSED', 'ECONNRESET'].includes(code)) return null;
    throw error;
  }

  // A `close` event follows every error, and that is what callers act on.
  return socket.on('error', () => {});
}
