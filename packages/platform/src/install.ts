import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from its workspace in tests and from a bundle otherwise, at different depths.
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin/mannerly.js'))) return folder;
  if (dirname(folder) === folder)
    throw new Error('The installation is incomplete: bin/mannerly.js is missing.');

  return findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A path inside the checkout or the installed package. */
export function installPath(...parts: string[]): string {
  return join(root, ...parts);
}

export const VERSION = (JSON.parse(readFileSync(installPath('package.json'), 'utf8')) as { version: string })
  .version;
