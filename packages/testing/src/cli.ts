import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Env, installPath } from '@mannerly/platform';

const NO_RESOLVER = ['--import', pathToFileURL(installPath('packages/testing/src/no-resolver.js')).href];

/** A test is one client that stands in for all visitors, and on a busy machine its requests would be made to wait. */
export const NO_WORK_LIMIT: Env = { MANNERLY_WORK_SECONDS_PER_MINUTE: '1000' };

export interface CliRun {
  child: ChildProcess;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  /** `records` are the JSON lines of standard output. */
  exited: Promise<{ code: number | null; stdout: string; stderr: string; records: unknown[] }>;
}

/**
 * Starts the built `mannerly` command with these settings and no work limit. It reads `.env` where it runs, so with no
 * folder given it gets an empty one for as long as it lives.
 */
export function startCli(args: string[], env: Env = {}, folder = env.MANNERLY_DATA_DIR): CliRun {
  const cwd = folder ?? mkdtempSync(join(tmpdir(), 'mannerly-cwd-'));
  const child = spawn(process.execPath, [...NO_RESOLVER, installPath('bin/mannerly.js'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...NO_WORK_LIMIT, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (!folder) child.once('close', () => void rm(cwd, { recursive: true, force: true, maxRetries: 5 }));

  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));

  const exited = once(child, 'close').then(() => ({
    code: child.exitCode,
    ...output,
    records: output.stdout
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line): unknown => JSON.parse(line)),
  }));

  return { child, output, exited };
}

export function runCli(...args: Parameters<typeof startCli>): CliRun['exited'] {
  return startCli(...args).exited;
}
