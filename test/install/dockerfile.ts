// Follows the Dockerfile with no container engine. A folder stands for each stage's /app.
import { mkdirSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installPath } from '@mannerly/platform';
import { run } from './checkout.ts';

const linesOf = (file) => readFileSync(installPath(file), 'utf8').split('\n');
/** Docker's own, whatever the clone was made under. */
const inDocker = (stage, command) => run(stage, ['sh', '-c', `umask 022 && ${command}`]);

/** Hard links where the file system allows them. Both keep modes, as COPY does. */
function linkOrCopy(stage, from, to) {
  return run(stage, ['sh', '-c', 'cp -al "$0" "$1" || { rm -rf "$1" && cp -a "$0" "$1"; }', from, to]);
}

/**
 * The build's packages are this checkout's, so it lends them, and npm checks only that the stage has what it needs to
 * install. The test of a fresh clone installs them with no scripts, as this step does.
 */
async function borrowPackages(stage, install) {
  await inDocker(stage, `${install} --dry-run`);

  const { packages } = JSON.parse(readFileSync(installPath('package-lock.json'), 'utf8'));
  const folders = Object.keys(packages).flatMap((path) => /^.*?node_modules/.exec(path) ?? []);
  for (const folder of new Set(folders)) await linkOrCopy(stage, installPath(folder), folder);
}

async function copy(stage, args, { root, context }) {
  const from = args[0].startsWith('--from=') ? join(root, args.shift().split('=')[1]) : context;
  const target = args.pop();

  await inDocker(stage, `mkdir -p "$(dirname ${target})"`);
  for (const source of args.map((path) => path.replace(/^\/app\//, ''))) {
    if (source === 'node_modules') await linkOrCopy(stage, join(from, source), target);
    else await run(stage, ['cp', '-a', `${from}/${source}`, target]);
  }
}

/** Makes the stages in `root` from the clone at `context`, and answers with the last one's folder. */
export async function replayDockerfile(root, context) {
  const sent = linesOf('.dockerignore').flatMap((line) => (line.startsWith('!') ? [line.slice(1)] : []));
  for (const name of readdirSync(context))
    if (!sent.includes(name)) rmSync(join(context, name), { recursive: true });

  let stage;

  for (const [instruction, ...args] of linesOf('Dockerfile').map((line) => line.split(' '))) {
    const command = args.join(' ');

    if (instruction === 'FROM') {
      stage = join(root, args[2] ?? 'image');
      mkdirSync(stage, { mode: 0o755 });
    } else if (instruction === 'COPY') {
      await copy(stage, args, { root, context });
    } else if (instruction === 'RUN') {
      // A step that names a path outside /app would change this machine.
      if (args.some((arg) => arg.startsWith('/'))) continue;

      if (/^npm ci (?!.*--omit=dev)/.test(command)) await borrowPackages(stage, command);
      else await inDocker(stage, command);
    }
  }

  return stage;
}
