import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { installPath } from '@mannerly/platform';
import { note } from './row.ts';

/**
 * Runs a script of bench/peers/NAME in a process of its own, installing that folder's packages on first use.
 * It gets `input` as JSON on standard input, and prints its result as JSON.
 */
export async function runPeer<Result>(name: string, script: string, input: unknown): Promise<Result> {
  const cwd = installPath('bench/peers', name);

  if (existsSync(`${cwd}/package.json`) && !existsSync(`${cwd}/node_modules`)) {
    note(`installing ${name}`);
    execFileSync('npm', ['install', '--no-package-lock'], { cwd, stdio: ['ignore', 2, 2] });
  }

  const child = spawn(process.execPath, [script], { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end(JSON.stringify(input));

  return JSON.parse(await text(child.stdout)) as Result;
}
