// The embedded database's own process. `attach.ts` starts it in the data folder, and it ends with its last user.
import { chmodSync, existsSync, mkdirSync, writeSync } from 'node:fs';
import { type Socket, createServer } from 'node:net';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { IDLE_IN_TRANSACTION_MS } from '../limits.ts';
import { createBridge } from './bridge.ts';
import { createCluster } from './create-cluster.ts';
import { openEngine } from './engine.ts';
import { FOLDERS } from './folder.ts';
import { answers, listen, tryLock } from './lock.ts';
import { tidy } from './upkeep.ts';

const UPKEEP_EVERY_MS = 10_000;

const attached = new Set<Socket>();

/** Tells whoever is there why, and ends at once. The next start recovers from the log. */
function fail(error: unknown): never {
  const reason = (error as Error | undefined)?.message ?? String(error);
  for (const user of attached) user.write(reason);

  try {
    writeSync(2, reason);
  } finally {
    process.exit(1);
  }
}

process.title = 'mannerly database';
process.on('uncaughtException', fail);
// A service manager signals every process at once, and the workers still need the database to hand work back.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});

process.umask(0o077);
mkdirSync(FOLDERS.sockets, { recursive: true });
chmodSync(FOLDERS.sockets, 0o700);

// The holder is starting, serving or stopping. Only in the last case is there anything to take over.
while (!(await tryLock())) {
  if (await answers('attach')) process.exit(0);
  await delay(20 + Math.random() * 100);
}

if (!existsSync(FOLDERS.cluster))
  createCluster(FOLDERS.cluster, new URL('empty-cluster.json.gz', import.meta.url));

const pglite = await openEngine(resolve(FOLDERS.cluster), fail);
const bridge = createBridge(pglite, IDLE_IN_TRANSACTION_MS);
const clients = new Set<Socket>();
const users = new Set<Readable>();

const sqlDoor = createServer((client) => {
  clients.add(client.on('close', () => clients.delete(client)));
  bridge.accept(client);
});

// Half-open, so that the last user's socket closes only when this process has gone and the folder is free.
const attachDoor = createServer({ allowHalfOpen: true }, (user) => {
  user.write(`${process.pid} ${attached.size} `);
  attached.add(user);
  serveUntilEnd(user);
});

function serveUntilEnd(user: Readable): void {
  function leave() {
    attached.delete(user as Socket);
    if (!users.delete(user)) return;
    if (users.size > 0) return void user.destroy();

    attachDoor.close();
    sqlDoor.close();
    for (const client of clients) client.destroy();
    void bridge.alone(() => pglite.close().then(() => process.exit(0)));
  }

  users.add(user.on('end', leave).on('error', leave).resume());
}

await listen(sqlDoor, 'sql');
await listen(attachDoor, 'attach');

// The process that started this one holds standard input open until it has attached.
serveUntilEnd(process.stdin);
process.stdout.on('error', () => {}).write('ready');

for (;;) {
  await delay(UPKEEP_EVERY_MS);
  await tidy(pglite, bridge);
}
