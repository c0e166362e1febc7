import { type ChildProcess, type SpawnOptions, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { waitFor } from './wait-for.ts';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');

  return port;
}

export async function endProcess(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit');
}

/** Runs a server until it prints that it is ready. */
async function startServer(program: string, args: string[], ready: string, options: SpawnOptions = {}) {
  let child: ChildProcess;

  async function start() {
    let printed = '';
    child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout!, child.stderr!]) stream.on('data', (text) => (printed += text));

    await once(child, 'spawn');
    await waitFor(() => printed.includes(ready) || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`${program} did not start:\n${printed}`);
  }

  await start();

  return {
    pid: () => child.pid!,
    end: (signal: NodeJS.Signals) => endProcess(child, signal),

    async restart(signal: NodeJS.Signals, awayMs: number) {
      await endProcess(child, signal);
      await delay(awayMs);
      await start();
    },
  };
}

/** A Redis of the caller's own, which it may empty or restart without harming anyone else's. */
export async function startRedis() {
  const port = String(await freePort());
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', tmpdir()];
  const server = await startServer('redis-server', args, 'Ready to accept connections');
  const ask = (...words: string[]) => execFileSync('redis-cli', ['-p', port, ...words], { encoding: 'utf8' });

  return {
    ...server,
    url: `redis://127.0.0.1:${port}`,
    ask,
    flush: () => ask('flushall'),
    close: () => server.end('SIGTERM'),
  };
}

/** Debian keeps the server's programs off the PATH. */
function postgresProgram(name: string): string {
  const root = '/usr/lib/postgresql';

  return existsSync(root) ? join(root, readdirSync(root).toSorted().at(-1)!, 'bin', name) : name;
}

/** Postgres refuses to run as root. */
function postgresUser(): { uid?: number; gid?: number } {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));

  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

/** A folder, and the options that run a program in it as its owner. */
function serverFolder() {
  const owner = { ...postgresUser(), cwd: mkdtempSync(join(tmpdir(), 'mannerly-postgres-')) };
  if (owner.uid) chownSync(owner.cwd, owner.uid, owner.gid!);

  return { folder: owner.cwd, owner };
}

/** Lets the superuser in as before, and others only with TLS and a password. */
const TLS_ONLY = 'host all mannerly 127.0.0.1/32 trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n';
const SELF_SIGNED =
  'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout db/server.key -out db/server.crt'.split(' ');

/** A Postgres of the caller's own, as installed and with fsync on. With `tls`, it signs a certificate for localhost. */
export async function startPostgres({ tls = false } = {}) {
  const { folder, owner } = serverFolder();
  const port = String(await freePort());

  execFileSync(
    postgresProgram('initdb'),
    ['-D', 'db', '-U', 'mannerly', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync'],
    { ...owner, stdio: 'ignore' },
  );

  if (tls) {
    execFileSync('openssl', SELF_SIGNED, { ...owner, stdio: 'ignore' });
    writeFileSync(join(folder, 'db/pg_hba.conf'), TLS_ONLY);
  }

  const args = ['-D', 'db', '-p', port, '-k', folder, '-c', `ssl=${tls}`];
  const server = await startServer(postgresProgram('postgres'), args, 'ready to accept connections', owner);

  return {
    ...server,
    url: `postgres://mannerly@127.0.0.1:${port}/postgres`,
    certificate: join(folder, 'db/server.crt'),

    async close() {
      await server.end('SIGINT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** A PgBouncer with its default settings, in front of the Postgres that this address names. */
export async function startPgBouncer(postgresUrl: string, mode: 'session' | 'transaction') {
  const { folder, owner } = serverFolder();
  const url = new URL(postgresUrl);
  const port = String(await freePort());
  const settings = `
    [databases]
    * = host=${url.hostname} port=${url.port}
    [pgbouncer]
    listen_addr = 127.0.0.1
    listen_port = ${port}
    unix_socket_dir =
    auth_type = trust
    auth_file = users.txt
    admin_users = ${url.username}
    pool_mode = ${mode}`;

  writeFileSync(join(folder, 'pgbouncer.ini'), settings.replace(/^ +/gm, ''), { mode: 0o644 });
  writeFileSync(join(folder, 'users.txt'), `"${url.username}" ""`, { mode: 0o644 });
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const server = await startServer('pgbouncer', ['pgbouncer.ini'], 'process up', { ...owner, env });
  url.port = port;

  return {
    url: url.href,
    /** Closes each of its sessions as soon as no client holds it. */
    reconnect: () => execFileSync('psql', [new URL('pgbouncer', url).href, '-c', 'RECONNECT']),

    async close() {
      await server.end('SIGQUIT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
