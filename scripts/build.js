// Installs what the lockfile names and builds, each only if something has changed. It needs only Node.
// Standard output belongs to whatever runs next, so everything here goes to standard error.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

const root = resolve(import.meta.dirname, '..');
const turbo = `${root}/node_modules/turbo/bin/turbo`;

function changedAt(path) {
  return statSync(`${root}/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function run(args, output) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    stdio: ['ignore', output, output],
    encoding: 'utf8',
  });
  if (status === 0) return;

  process.stderr.write(`${stdout ?? ''}${stderr ?? ''}`);
  process.exit(status ?? 1);
}

const { npm_execpath: npm, npm_lifecycle_event: script } = process.env;
// As `prepare`, this runs inside an install, which has not yet written its record.
const outdated =
  script !== 'prepare' && changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');

if (outdated || !existsSync(turbo)) {
  // For a git URL, npm hands --global on to its install in the clone, which then overwrites the real target.
  if (process.env.npm_config_global === 'true' && root.includes('git-clone')) {
    console.error(
      'npm cannot install this globally from a git URL. Run `npm pack URL`, then `npm install -g FILE`.',
    );
    process.exit(1);
  }

  console.error('Installing the dependencies, which can take a few minutes…');
  // As the `prepare` of `npm install --global .`, this inherits a setting that must not apply to this folder.
  const here = ['--global=false', '--location=project', '--prefix', root];
  // Its warnings are of packages that ask for a newer Node than the parts used here need.
  const quietly = ['--no-audit', '--no-fund', '--loglevel=error'];
  run([npm, 'install', ...here, ...quietly, '--no-save', '--include=dev', '--ignore-scripts'], 2);
}

if (!existsSync(`${root}/dist/node`)) console.error('Building…');
run([turbo, 'run', '//#bundle', '@mannerly/web#build', '--output-logs=errors-only'], 'pipe');
