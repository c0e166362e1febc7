import type { ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { raw } from '@mannerly/db';
import { type Env, readSettings } from '@mannerly/platform';
import { openPlatform } from '@mannerly/polling';
import { TEST_CONTACT, endProcess, startCli, startPostgres, startRedis, waitFor } from '@mannerly/testing';
import { cpuMsOf, peakMbOf } from './usage.ts';

const FOR_LOADING = [
  "shared_buffers = '4GB'",
  "max_wal_size = '8GB'",
  'full_page_writes = off',
  'synchronous_commit = off',
];

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** A Postgres and a Redis of its own, as installed and with fsync on, and real `mannerly run` processes on them. */
async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const [postgres, redis] = [await startPostgres(), await startRedis()];

  const env: Env = {
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    MANNERLY_CONTACT: TEST_CONTACT,
    MANNERLY_DATA_DIR: folder,
  };
  const platform = await openPlatform(readSettings({ ...env, MANNERLY_LOG_LEVEL: 'error' }));
  const apps: { name: string; child: ChildProcess }[] = [];

  function cpuMs(): Record<string, number> {
    const used: Record<string, number> = { postgres: cpuMsOf(postgres.pid()), redis: cpuMsOf(redis.pid()) };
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
        stop: () => endProcess(child, 'SIGTERM'),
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

    /** Gives Postgres room for loading that is not timed, and afterwards starts it again as installed. */
    async loadQuickly(load: () => Promise<void>) {
      async function restartAfter(changes: string[]) {
        for (const change of changes) await platform.db.query(raw(`ALTER SYSTEM ${change}`));
        await postgres.restart('SIGINT', 0);
      }

      await restartAfter(FOR_LOADING.map((setting) => `SET ${setting}`));
      await load();
      await restartAfter(['RESET ALL']);
    },

    redisBytes() {
      return Number(/used_memory:(\d+)/.exec(redis.ask('info', 'memory'))![1]);
    },

    async close() {
      await Promise.all(apps.map(({ child }) => endProcess(child, 'SIGTERM')));
      await platform.close();
      await Promise.all([postgres.close(), redis.close()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function withRig<T>(use: (rig: Rig) => Promise<T>): Promise<T> {
  const rig = await startRig();

  return use(rig).finally(() => rig.close());
}
