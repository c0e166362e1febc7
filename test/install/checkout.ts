import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { installPath } from '@mannerly/platform';
import { waitFor } from '@mannerly/testing';

/** A newcomer's shell has neither Mannerly's settings nor what the npm running these tests adds. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(?!config_(registry|cache|userconfig))|MANNERLY_|NODE_ENV|DATABASE_URL|REDIS_URL)/.test(name),
  ),
);
SHELL.PATH = SHELL.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');

// These change how long npm takes, not what it installs.
Object.assign(SHELL, {
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
});

const running = new Set();

/** Starts a command in a process group of its own, as a terminal does. */
export function start(cwd, [command, ...args], env = {}, user = {}) {
  const child = spawn(command, args, {
    ...user,
    cwd,
    env: { ...SHELL, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };

  running.add(child);
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));

  return {
    child,
    output,
    closed: once(child, 'close').then(() => (running.delete(child), child.exitCode)),

    /** Waits for this on standard error, and gives the match. */
    says: (pattern) =>
      waitFor(() => {
        if (child.exitCode !== null) throw new Error(`${command} ended early:\n${output.stderr}`);

        return pattern.exec(output.stderr);
      }, 600_000),
  };
}

export async function run(cwd, command, env = {}) {
  const { closed, output } = start(cwd, command, env);
  if ((await closed) !== 0) throw new Error(`${command.join(' ')} failed:\n${output.stdout}${output.stderr}`);

  return output.stdout;
}

export function killLeftovers() {
  for (const child of running) process.kill(-child.pid, 'SIGKILL');
}

/** A repository of the working tree as it is now, uncommitted edits included, with nothing installed or built. */
export async function freshRepository(folder) {
  const files = await run(installPath(), [
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);

  mkdirSync(folder);
  for (const file of files.split('\0')) {
    if (file && existsSync(installPath(file))) cpSync(installPath(file), join(folder, file));
  }

  await run(folder, ['git', 'init', '--quiet']);
  await run(folder, ['git', 'add', '--all']);
  await run(folder, [
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.org',
    'commit',
    '-qm',
    'Test',
  ]);

  return folder;
}
