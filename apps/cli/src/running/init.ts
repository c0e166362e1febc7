import { constants, copyFileSync, chmodSync, existsSync } from 'node:fs';
import { installPath } from '@mannerly/platform/install';
import { say } from '../output.ts';

const FILES = [
  { name: 'sources.yaml', template: 'examples/sources.yaml', mode: 0o644 },
  { name: '.env', template: 'examples/settings.env', mode: 0o600 },
];

export function init(): void {
  for (const { name, template, mode } of FILES) {
    if (existsSync(name)) {
      say(`Kept ${name}, which is already here.`);
      continue;
    }

    copyFileSync(installPath(template), name, constants.COPYFILE_EXCL);
    chmodSync(name, mode);
    say(`Wrote ${name}.`);
  }

  say('Next: set MANNERLY_CONTACT in .env, list your sources in sources.yaml, and run `mannerly start`.');
}
