import type { Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import pLimit from 'p-limit';
import { FOR_VISITORS, createLine } from './line.ts';
import { bodyOf, frame, messageReader, typeOf } from './wire.ts';

export interface Bridge {
  /** Serves a Postgres client. */
  accept(client: Socket): void;
  /** Gives `work` the session between two clients' transactions. */
  alone<T>(work: () => Promise<T>): Promise<T>;
}

/** AuthenticationOk and ReadyForQuery. Only the folder's owner can reach the socket, so nobody logs in. */
const WELCOME = Buffer.concat([frame('R', '\0\0\0\0'), frame('Z', 'I')]);

const ROLLBACK = frame('Q', 'ROLLBACK\0');

/** Query and Sync: after either, a client waits for the answer. */
const BATCH_ENDS = ['Q', 'S'];

/**
 * Lets many Postgres clients share PGlite's one session. Each takes it for a batch of messages, or for a
 * whole transaction, and loses it by falling silent in one for `patienceMs`.
 */
export function createBridge(pglite: PGlite, patienceMs: number): Bridge {
  const listeners = new Set<Socket>();
  const takeSession = createLine();

  /** Says whether the batch left a transaction open. */
  async function execute(client: Socket, batch: Buffer): Promise<boolean> {
    const answer: Buffer[] = [];
    let ready: Buffer | undefined;

    const read = messageReader((message) => {
      const type = typeOf(message);

      if (type === 'Z') ready = message;
      else if (type === 'A') for (const listener of listeners) listener.write(message);
      else answer.push(message);

      if (type === 'C' && bodyOf(message).toString() === 'LISTEN\0') listeners.add(client);
    });
    // The bytes are a view of Postgres's own memory, so they are copied.
    await pglite.execProtocolRawStream(batch, {
      syncToFs: false,
      onRawData: (bytes) => read(Buffer.from(bytes)),
    });

    // PGlite swallows a crash of Postgres, and this is the only sign of it.
    if (!ready) throw new Error('Postgres stopped answering');
    client.write(Buffer.concat([...answer, ready]));

    return bodyOf(ready).toString() !== 'I';
  }

  function accept(client: Socket): void {
    let welcomed = false;
    let isVisitor = false;
    let unfinished: Buffer[] = [];
    const inOrder = pLimit(1);
    let handOn: (() => void) | null = null;
    let silence: NodeJS.Timeout | undefined;

    async function run(batch: Buffer) {
      handOn ??= await takeSession(isVisitor && !batch.subarray(0, 16).includes('BEGIN'));
      clearTimeout(silence);

      if (await execute(client, batch)) {
        silence = setTimeout(() => client.destroy(), patienceMs);
      } else {
        handOn();
        handOn = null;
      }
    }

    const read = messageReader((message) => {
      if (!welcomed) {
        welcomed = true;
        isVisitor = message.includes(FOR_VISITORS);
        client.write(WELCOME);
      } else if (typeOf(message) === 'X') {
        client.end();
      } else {
        unfinished.push(message);
        if (!BATCH_ENDS.includes(typeOf(message))) return;

        const batch = Buffer.concat(unfinished);
        unfinished = [];
        void inOrder(() => run(batch));
      }
    });

    // A client's first message has no type byte. Lending it one lets a single reader cut them all.
    read(Buffer.alloc(1));
    client.on('data', read);
    client.on('error', () => {});
    client.on('close', () => {
      void inOrder(async () => {
        if (handOn) await run(ROLLBACK);
        listeners.delete(client);
      });
    });
  }

  async function alone<T>(work: () => Promise<T>): Promise<T> {
    const handOn = await takeSession(false);

    return work().finally(handOn);
  }

  return { accept, alone };
}
