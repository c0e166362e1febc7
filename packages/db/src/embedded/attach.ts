import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { InputError, type Log, SECOND, installPath, messageOf } from '@mannerly/platform';
import type pg from 'pg';
import { dial, knock } from './folder.ts';

export interface EmbeddedDatabase {
  connection: pg.PoolConfig;
  /** The database's process, and how many others were using it when this one attached. */
  attachment(): Promise<{ pid: number; others: number }>;
  /** If no other process uses the database, this resolves once it has shut down. */
  detach(): Promise<void>;
}

interface Attachment {
  socket: Socket;
  pid: number;
  others: number;
}

const ATTEMPTS = 5;

/** A live database greets at once, unless it is in a long statement. */
const GREETING_TIMEOUT_MS = 120 * SECOND;

/** A checkpoint that takes longer finishes by itself, and must not hold up an exit. */
const SHUTDOWN_WAIT_MS = 3 * SECOND;

async function tryAttach(dataDir: string): Promise<Attachment | null> {
  const socket = await knock(dataDir, 'attach');
  if (!socket) return null;

  return new Promise((resolve, reject) => {
    socket.setEncoding('utf8').setTimeout(GREETING_TIMEOUT_MS, () => {
      reject(new Error('its process ("mannerly database") is running but does not answer'));
      socket.destroy();
    });
    socket.once('close', () => resolve(null));
    socket.once('data', (greeting: string) => {
      const [pid = 0, others = 0] = greeting.split(' ').map(Number);
      resolve({ socket: socket.setTimeout(0), pid, others });
    });
  });
}

async function launchAndAttach(dataDir: string): Promise<Attachment | null> {
  // Detached, so that Ctrl-C in the terminal reaches only the workers, which then hand their work back.
  const child = spawn(process.execPath, [installPath('dist/database/main.js')], {
    cwd: dataDir,
    env: {},
    detached: true,
    windowsHide: true,
  });
  const complaint = text(child.stderr).catch(() => '');

  try {
    await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
    if (child.exitCode) throw new Error(await complaint);

    return await tryAttach(dataDir);
  } finally {
    for (const pipe of child.stdio) pipe?.destroy();
    child.unref();
  }
}

async function attach(folder: string): Promise<Attachment> {
  // A database that is just shutting down drops its visitors, and the next attempt starts a new one.
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const attachment = (await tryAttach(folder)) ?? (await launchAndAttach(folder));
    if (attachment) return attachment;
  }

  throw new Error('its process keeps being killed, perhaps for want of memory');
}

/** Joins the database process of this data folder, and starts one if there is none, now or later. */
export async function attachEmbedded(dataDir: string, log: Log): Promise<EmbeddedDatabase> {
  let current: Promise<Attachment> | null = null;
  let detached = false;
  let folder = dataDir;

  async function open(): Promise<Attachment> {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    folder = realpathSync(dataDir);

    const attachment = await attach(folder);
    let reason = 'it was killed';

    attachment.socket.on('data', (said: string) => (reason = said));
    attachment.socket.on('close', () => {
      current = null;
      if (!detached) log.error({ reason }, 'the embedded database stopped; starting it again');
    });

    return attachment;
  }

  function attached(): Promise<Attachment> {
    if (detached) return Promise.reject(new Error('The database has been closed.'));

    return (current ??= open().catch((error: unknown) => {
      current = null;
      throw new InputError(`Cannot open the embedded database in ${dataDir}: ${messageOf(error)}`);
    }));
  }

  /** Every new connection first makes sure of the database, so pools heal without knowing about it. */
  function stream(): Socket {
    const socket = new Socket();

    socket.connect = () => {
      attached()
        .then(() => socket.destroyed || dial(socket, folder, 'sql'))
        // Later than the first start, this is an outage, and no fault in what anyone typed.
        .catch(({ message }: Error) =>
          socket.destroy(Object.assign(new Error(message), { code: 'ECONNREFUSED' })),
        );

      return socket;
    };

    return socket;
  }

  await attached();

  return {
    // Spelled out, so that PGSSLMODE and the like, meant for some server, do not apply.
    connection: { stream, user: 'postgres', database: 'postgres', ssl: false },
    attachment: attached,

    async detach() {
      detached = true;
      const attachment = await current?.catch(() => null);
      if (!attachment) return;

      const { socket } = attachment;
      socket.setTimeout(SHUTDOWN_WAIT_MS).on('timeout', () => socket.destroy());
      await new Promise((resolve) => socket.end().on('close', resolve));
    },
  };
}
