import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Env, readSettings } from '@mannerly/config';
import { openPlatform } from '@mannerly/sources';
import { TEST_CONTACT, startCli, waitFor } from '@mannerly/testing';
import { cpuMsOf, peakMbOf } from './usage.ts';

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');

  return port;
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

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit');
}

/** A Postgres and a Redis of its own, as installed and with fsync on, and real `mannerly run` processes on them. */
async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const user = postgresUser();
  const [postgresPort, redisPort] = [await freePort(), await freePort()];

  if (user.uid) chownSync(folder, user.uid, user.gid!);
  const asPostgres = { ...user, cwd: folder, stdio: 'ignore' as const };
  execFileSync(
    postgresProgram('initdb'),
    ['-D', 'db', '-U', 'bench', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8'],
    asPostgres,
  );

  const postgres = spawn(
    postgresProgram('postgres'),
    ['-D', 'db', '-p', `${postgresPort}`, '-k', folder],
    asPostgres,
  );
  const redis = spawn('redis-server', ['--port', `${redisPort}`, '--bind', '127.0.0.1', '--save', ''], {
    stdio: 'ignore',
  });

  const env: Env = {
    DATABASE_URL: `postgres://bench@127.0.0.1:${postgresPort}/postgres`,
    REDIS_URL: `redis://127.0.0.1:${redisPort}`,
    MANNERLY_CONTACT: TEST_CONTACT,
    MANNERLY_DATA_DIR: folder,
  };
  const platform = await waitFor(() =>
    openPlatform(readSettings({ ...env, MANNERLY_LOG_LEVEL: 'error' })).catch(() => null),
  );
  const apps: { name: string; child: ChildProcess }[] = [];

  function cpuMs(): Record<string, number> {
    const used: Record<string, number> = { postgres: cpuMsOf(postgres.pid!), redis: cpuMsOf(redis.pid!) };
    for (const { name, child } of apps) used[name] = (used[name] ?? 0) + cpuMsOf(child.pid!);

    return used;
  }

  return {
    env,
    platform,

    async run(name: string, settings: Env = {}) {
      const { child, output } = startCli(['run', name], {
        ...env,
        NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS,
        ...settings,
      });
      apps.push({ name, child });
      await waitFor(() => output.stderr.includes('"running"'));

      return {
        output,
        pid: child.pid!,
        peakMb: () => peakMbOf(child.pid!),
        stop: () => end(child, 'SIGTERM'),
      };
    },

    /** The CPU that everything in the rig uses while `work` runs, in all and by part. */
    async measure(work: () => Promise<unknown>) {
      const [before, startedAt] = [cpuMs(), performance.now()];
      await work();
      const parts = Object.fromEntries(
        Object.entries(cpuMs()).map(([name, ms]) => [name, ms - (before[name] ?? 0)]),
      );

      return {
        parts,
        cpuMs: Object.values(parts).reduce((sum, ms) => sum + ms),
        wallMs: performance.now() - startedAt,
      };
    },

    redisBytes() {
      const info = execFileSync('redis-cli', ['-p', `${redisPort}`, 'info', 'memory'], { encoding: 'utf8' });

      return Number(/used_memory:(\d+)/.exec(info)![1]);
    },

    async close() {
      await Promise.all(apps.map(({ child }) => end(child, 'SIGTERM')));
      await platform.close();
      await Promise.all([end(postgres, 'SIGINT'), end(redis, 'SIGTERM')]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function withRig<T>(use: (rig: Rig) => Promise<T>): Promise<T> {
  const rig = await startRig();

  return use(rig).finally(() => rig.close());
}
