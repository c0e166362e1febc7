import { Argument, type Command, Option } from 'commander';
import { APPS, type AppName } from '../running/apps.ts';

export function addRunningCommands(program: Command): void {
  program
    .command('init')
    .description('write a commented sources.yaml and .env in this folder')
    .action(async () => (await import('../running/init.ts')).init());

  program
    .command('start')
    .description('run every app in one process')
    .option('--sources <file>', 'apply this file first (default: ./sources.yaml, if there is one)')
    .addOption(
      new Option('--demo', 'run against a simulated web on loopback, in a throw-away data folder').conflicts(
        'sources',
      ),
    )
    .action(async (options: { sources?: string; demo?: boolean }) =>
      options.demo
        ? (await import('../demo/demo.ts')).demo()
        : (await import('../running/start.ts')).start(options.sources),
    );

  program
    .command('run')
    .description('run one app, as part of a fleet')
    .addArgument(new Argument('<app>').choices(Object.keys(APPS)))
    .action(async (app: AppName) => (await import('../running/start.ts')).run(app));

  program
    .command('doctor')
    .description(
      'check the settings, database, queue, public address and push channels, and say how to mend each',
    )
    .action(async () => (await import('../doctor/doctor.ts')).doctor());

  program
    .command('token')
    .description('print the admin token')
    .action(async () => (await import('../running/token.ts')).showToken());
}
