import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { installPath } from '@mannerly/platform';
import { note } from './row.ts';

/** A peer is a process of its own. It gets `input` as JSON on standard input, and prints its result as JSON. */
async function resultOf<Result>(
  command: string,
  args: string[],
  cwd: string,
  input: unknown,
): Promise<Result> {
  const child = spawn(command, args, { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end(JSON.stringify(input));

  return (await json(child.stdout)) as Result;
}

/** Runs a script of bench/peers/NAME, installing that folder's packages on first use. */
export function runPeer<Result>(name: string, script: string, input: unknown): Promise<Result> {
  const cwd = installPath('bench/peers', name);

  if (existsSync(`${cwd}/package.json`) && !existsSync(`${cwd}/node_modules`)) {
    note(`installing ${name}`);
    execFileSync('npm', ['install', '--no-package-lock'], { cwd, stdio: ['ignore', 2, 2] });
  }

  return resultOf(process.execPath, [script], cwd, input);
}

/** Runs the Scrapy spider. Null if there is no `scrapy` on the PATH. */
export async function runScrapy<Result>(input: unknown): Promise<Result | null> {
  if (spawnSync('scrapy', ['version']).error) return null;

  return resultOf(
    'scrapy',
    ['runspider', '--loglevel=ERROR', 'crawl.py'],
    installPath('bench/peers/scrapy'),
    input,
  );
}
