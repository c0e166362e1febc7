// Under compose, the folder with sources.yaml and .env is mounted in the scheduler, and belongs to another user.
import { accessSync, constants, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Env, InputError } from '@mannerly/platform';
import type { Platform } from '@mannerly/polling';
import { type SourcesFile, applySourcesFile } from '@mannerly/sources';
import { say } from '../output.ts';
import { readSourcesFile } from '../sources/apply.ts';

/** Null if there is no such file. One that is out of this user's reach is an error. */
export async function readSourcesIfAny(path: string): Promise<SourcesFile | null> {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return null;

    if (code === 'EACCES') {
      throw new InputError(
        `This user may not read ${path}. In its folder (under compose, on the host), run \`chmod o+x . && chmod o+r sources.yaml\`.`,
      );
    }
  }

  return readSourcesFile(path);
}

/** A container restarts with nobody watching, so a faulty file must not stop the sources already stored. */
export async function applyMountedSources(platform: Platform): Promise<void> {
  const path = platform.settings.env.MANNERLY_SOURCES_FILE;
  if (!path) return;

  try {
    const file = await readSourcesIfAny(path);

    if (file) await applySourcesFile(platform, file);
    else platform.log.info({ path }, 'there is no sources file to apply');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    say(`${error.message}\n${path} was not applied. The stored sources keep running.`);
  }
}

function textIfReadable(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Each setting in .env that compose changes: outside single quotes, `$name` is a variable to it. */
export function composeProblems(env: Env): { problem: string; mend: string }[] {
  const text = textIfReadable(join(dirname(env.MANNERLY_SOURCES_FILE || '.'), '.env'));
  const settings = text.matchAll(/^\s*(?:export )?(\w+) *= *(?![ '])(.*?)(?: #.*)?$/gm);

  return [...settings]
    .filter(([, , value]) => /\$[a-z_{]/i.test(value!.replaceAll('$$', '')))
    .map(([, name]) => ({
      problem: `${name} holds a $, which docker compose takes for the start of a variable.`,
      mend: 'In .env, put the value in single quotes.',
    }));
}
