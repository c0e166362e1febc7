import { VERSION } from '@mannerly/platform/install';
import { Command } from 'commander';
import { addBackupCommands } from './commands/backups.ts';
import { addComparisonCommands } from './commands/comparison.ts';
import { addHostCommands } from './commands/hosts.ts';
import { addKeyCommands } from './commands/keys.ts';
import { addNoticeCommands } from './commands/notices.ts';
import { addRunningCommands } from './commands/running.ts';
import { addSourceCommands } from './commands/sources.ts';
import { addStoreCommands } from './commands/stores.ts';
import { addTransitCommands } from './commands/transit.ts';
import { loadEnvFile } from './env-file.ts';
import { say } from './output.ts';

const program = new Command('mannerly')
  .description('Polite web bots: a price crawler, a transit notice reader and a GTFS collector.')
  .version(VERSION)
  .showHelpAfterError('Add --help to see how to use it.');

addRunningCommands(program);
addSourceCommands(program);
addHostCommands(program);
addKeyCommands(program);
addBackupCommands(program);

const groups = {
  program,
  exporting: program.command('export').description('stream stored data'),
  inspect: program.command('inspect').description('show what the bots would read from a file or URL'),
};

addStoreCommands(groups);
addNoticeCommands(groups);
addComparisonCommands(groups);
addTransitCommands(groups);

// A reader such as `head` may stop listening, which is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await loadEnvFile();
  await program.parseAsync();
} catch (error) {
  const { name, message, stack } = error as Error;

  say(name === 'InputError' ? message : (stack ?? message));
  process.exitCode = 1;
}
