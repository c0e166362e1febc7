import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { type Server, createServer } from 'node:net';
import { type Door, FOLDERS, WINDOWS, knock, pipeName } from './folder.ts';

/** Opens a door. The working directory must be the data folder: a relative path is never too long. */
export async function listen(server: Server, door: Door): Promise<void> {
  const draft = `${FOLDERS.sockets}/new-${randomUUID()}`;

  await once(server.listen(WINDOWS ? pipeName(process.cwd(), door) : draft), 'listening');
  // Under its real name a socket is either listening or dead for good, never about to listen.
  if (!WINDOWS) renameSync(draft, `${FOLDERS.sockets}/${door}`);
}

export async function answers(door: Door): Promise<boolean> {
  const socket = await knock(process.cwd(), door);
  socket?.destroy();

  return socket !== null;
}

/**
 * Tries to take the data folder until this process ends, however it ends.
 *
 * The lock is a listening socket, which the system closes with its process, so there is no stale process id
 * to guess about. Each contender shows its own socket first and looks for the others' afterwards. Of two,
 * at least one therefore sees the other and gives way.
 */
export async function tryLock(): Promise<boolean> {
  const server = createServer((visitor) => visitor.destroy());

  // Windows itself lets only one process create a pipe of a given name.
  if (WINDOWS) {
    return listen(server, 'lock-pipe').then(
      () => true,
      () => false,
    );
  }

  const own: Door = `lock-${randomUUID()}`;
  await listen(server, own);

  for (const name of readdirSync(FOLDERS.sockets)) {
    if (name === own || !name.startsWith('lock-')) continue;

    const taken = await answers(name as Door);
    rmSync(`${FOLDERS.sockets}/${taken ? own : name}`, { force: true });

    if (taken) {
      server.close();
      return false;
    }
  }

  return true;
}
